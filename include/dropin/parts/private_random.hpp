// Thrust's private names for the limits of engines and for permutations.
#pragma once

#include <tandem/random/bijection.hpp>
#include <tandem/random/random.hpp>

TANDEM_NAMESPACE_BEGIN
namespace random::detail {

using namespace tandem::detail;

template <class Engine>
struct urng_traits {
  using result_type = typename Engine::result_type;
  TANDEM_HOST_DEVICE static constexpr result_type min() { return engine_limits<Engine>::low; }
  TANDEM_HOST_DEVICE static constexpr result_type max() { return engine_limits<Engine>::high; }
};

/// Rounded down.
template <class Word>
TANDEM_HOST_DEVICE constexpr Word log2(Word word) {
  return word > 1 ? 1 + detail::log2<Word>(word >> 1) : 0;
}

}  // namespace random::detail

namespace detail {

/// Permutes the indices below the first power of two, from 256 on, that is at least `size`.
struct feistel_bijection : random_bijection<std::uint64_t> {
  template <class Engine>
  TANDEM_HOST_DEVICE feistel_bijection(std::uint64_t size, Engine&& engine)
      : random_bijection(size <= 256 ? 256 : std::uint64_t{2} << random::detail::log2(size - 1), engine) {}
};

}  // namespace detail
TANDEM_NAMESPACE_END
