// Writes to outputs that may be inputs too, or raw memory.
#pragma once

#include <tandem/backends/common/options.hpp>
#include <tandem/iterator/constructing_iterator.hpp>
#include <tandem/utility/try.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

template <class A, class B, bool AreTuples = is_tuple<A>&& is_tuple<B>>
inline constexpr bool are_equally_long_tuples = false;
template <class A, class B>
inline constexpr bool are_equally_long_tuples<A, B, true> = std::tuple_size_v<A> == std::tuple_size_v<B>;

/// Assigns, but never an item to itself, which many an `operator=` does not survive. It sees through a zip's tuples.
struct assign_unless_same {
  TANDEM_ANY_SPACE
  template <class Target, class Source>
  TANDEM_HOST_DEVICE void operator()(Target&& target, Source&& source) const {
    using T = remove_cvref_t<Target>;
    if constexpr (are_equally_long_tuples<Target, remove_cvref_t<Source>>) {
      each(target, std::forward<Source>(source), indices_of<T>{});
    } else {
      if constexpr (std::is_same_v<T, remove_cvref_t<Source>> && !std::is_trivially_copyable_v<T>) {
        if (tandem::addressof(target) == tandem::addressof(source)) return;
      }
      std::forward<Target>(target) = std::forward<Source>(source);
    }
  }

  TANDEM_ANY_SPACE
  template <class Targets, class Sources, std::size_t... I>
  TANDEM_HOST_DEVICE void each(Targets& targets, Sources&& sources, std::index_sequence<I...>) const {
    (..., (*this)(get<I>(targets), get<I>(std::forward<Sources>(sources))));
  }
};

/// Assigns `source` to the item at `out`, unless it is that item.
TANDEM_ANY_SPACE
template <class Output, class Source>
TANDEM_HOST_DEVICE void assign_at(Output&& out, Source&& source) {
  assign_unless_same{}(detail::item(out), std::forward<Source>(source));
}

/// For a call that throws: destroys whatever it has constructed by writing from `first` to `last`.
TANDEM_ANY_SPACE
template <class Output>
TANDEM_HOST_DEVICE void abandon([[maybe_unused]] const Output& first, [[maybe_unused]] const Output& last) {
  if constexpr (constructs_items<Output>) first.destroy_up_to(last);
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
