#pragma once

#include <tandem/utility/adaptors.hpp>

TANDEM_NAMESPACE_BEGIN

/// Lets a function of several arguments take a tuple of them, such as a zip iterator yields.
template <class Function>
class zip_function {
 public:
  template <template <class> class Map>
  using with_parts = zip_function<Map<Function>>;

  zip_function() = default;
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE zip_function(Function function) : function_(std::move(function)) {}

  TANDEM_ANY_SPACE
  template <class Tuple>
  TANDEM_HOST_DEVICE decltype(auto) operator()(Tuple&& arguments) const {
    return call(std::forward<Tuple>(arguments), detail::indices_of<Tuple>{});
  }

  TANDEM_HOST_DEVICE Function& underlying_function() const { return function_; }

 private:
  /// An argument may be converted for the function, so the result is owned.
  TANDEM_ANY_SPACE
  template <class Tuple, std::size_t... I>
  TANDEM_HOST_DEVICE decltype(auto) call([[maybe_unused]] Tuple&& arguments, std::index_sequence<I...>) const {
    using detail::get;
    using result = detail::owned_t<decltype(function_(get<I>(std::forward<Tuple>(arguments))...))>;
    return static_cast<result>(function_(get<I>(std::forward<Tuple>(arguments))...));
  }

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
