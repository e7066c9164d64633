#pragma once

#include <tandem/utility/adaptors.hpp>

TANDEM_NAMESPACE_BEGIN

/// Lets a function of several arguments take a tuple of them, such as a zip iterator yields.
template <class Function>
class zip_function {
 public:
  zip_function() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE zip_function(Function function) : function_(std::move(function)) {}

  TANDEM_ANY_SPACE
  template <class Tuple>
  TANDEM_HOST_DEVICE decltype(auto) operator()(Tuple&& arguments) const {
    return tandem::apply(function_, std::forward<Tuple>(arguments));
  }

  TANDEM_HOST_DEVICE Function& underlying_function() const { return function_; }

 private:
  mutable Function function_;
};

template <class Function>
inline constexpr bool detail::ignores_addresses<zip_function<Function>> = detail::accepts_copies<Function>;

TANDEM_ANY_SPACE
template <class Function>
TANDEM_HOST_DEVICE zip_function<Function> make_zip_function(Function function) {
  return {std::move(function)};
}

TANDEM_NAMESPACE_END
