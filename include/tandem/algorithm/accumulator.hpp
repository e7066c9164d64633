#pragma once

#include <tandem/iterator/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class Op, class Init, class Item, bool MixesTypes = is_valid<result_t, Op, Init&, Item&>>
struct accumulator {
  using type = result_t<Op, Init&, Item&>;
};

// Adding a half to a float is ambiguous, so such an item is converted first.
template <class Op, class Init, class Item>
struct accumulator<Op, Init, Item, false> {
  using type = result_t<Op, Init&, Init&>;
};

/// What `Op` makes of an `Init` and an item of `Input`.
template <class Op, class Input, class Init = iterator_value_t<Input>>
using accumulator_t = typename accumulator<Op, Init, iterator_value_t<Input>>::type;

}  // namespace detail
TANDEM_NAMESPACE_END
