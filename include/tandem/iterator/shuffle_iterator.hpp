#pragma once

#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/random/bijection.hpp>

TANDEM_NAMESPACE_BEGIN

/// Yields each index below a size once, in random order, from no memory. Its first k items are a sample without
/// replacement. `Bijection` is a function object that permutes the indices.
template <class Index, class Bijection = tandem::detail::random_bijection<Index>>
class shuffle_iterator : public iterator_adaptor<shuffle_iterator<Index, Bijection>, counting_iterator<Index>> {
  friend class iterator_core_access;

 public:
  shuffle_iterator() = default;
  TANDEM_HOST_DEVICE shuffle_iterator(Bijection bijection) : bijection_(std::move(bijection)) {}

  /// The order is the one that `shuffle` gives `size` items with the same engine.
  template <class Engine, detail::require<std::is_constructible_v<Bijection, Index, Engine>> = 0>
  TANDEM_HOST_DEVICE shuffle_iterator(Index size, Engine&& engine) : bijection_(size, std::forward<Engine>(engine)) {}

 private:
  TANDEM_HOST_DEVICE Index dereference() const { return static_cast<Index>(bijection_(*this->base())); }

  Bijection bijection_;
};

template <class Index, class Engine>
TANDEM_HOST_DEVICE shuffle_iterator<Index> make_shuffle_iterator(Index size, Engine&& engine) {
  return {size, std::forward<Engine>(engine)};
}

TANDEM_NAMESPACE_END
