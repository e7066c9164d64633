// The bridge to libcu++. It declares the few templates that it needs, because their headers take seconds to compile,
// and so it works whichever library is included first.
#pragma once

#include <tandem/iterator/traits.hpp>
#include <tandem/utility/functional.hpp>
#include <tandem/utility/tuple.hpp>

#include <cuda/std/version>

// clang-format off
#define TANDEM_STD_FUNCTIONS(X)                                                                  \
  X(plus) X(minus) X(multiplies) X(divides) X(modulus) X(negate)                                 \
  X(equal_to) X(not_equal_to) X(less) X(greater) X(less_equal) X(greater_equal)                  \
  X(logical_and) X(logical_or) X(logical_not) X(bit_and) X(bit_or) X(bit_xor) X(bit_not)
#define TANDEM_DECLARE(name) template <class> struct name;

namespace cuda {
inline namespace _LIBCUDACXX_ABI_NAMESPACE {
TANDEM_DECLARE(minimum) TANDEM_DECLARE(maximum)
template <class, class> struct proclaims_copyable_arguments;
}
namespace std {
inline namespace _LIBCUDACXX_ABI_NAMESPACE {
TANDEM_STD_FUNCTIONS(TANDEM_DECLARE)
template <class...> class tuple;
template <class, class> struct pair;
template <class> struct tuple_size;
template <::std::size_t, class> struct tuple_element;
template <class...> struct common_type;
}
}  // namespace std
}  // namespace cuda
#undef TANDEM_DECLARE
// clang-format on

TANDEM_NAMESPACE_BEGIN
namespace detail {

// Function objects.

TANDEM_NAME_OPERATIONS(::cuda::std)

#define TANDEM_IGNORES_ADDRESSES(name) \
  template <class T>                   \
  inline constexpr bool ignores_addresses<::cuda::std::name<T>> = true;
TANDEM_STD_FUNCTIONS(TANDEM_IGNORES_ADDRESSES)
template <class T>
inline constexpr bool ignores_addresses<::cuda::minimum<T>> = true;
template <class T>
inline constexpr bool ignores_addresses<::cuda::maximum<T>> = true;
#undef TANDEM_IGNORES_ADDRESSES
#undef TANDEM_STD_FUNCTIONS

template <class Function>
inline constexpr bool
    proclaims_copies<Function, std::enable_if_t<::cuda::proclaims_copyable_arguments<Function, void>::value>> = true;

#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
template <class Function>
inline constexpr bool
    hides_signature<Function, std::enable_if_t<__nv_is_extended_device_lambda_closure_type(Function)>> = true;
#endif

// Iterators. Their template parameters change between releases, so they are known by their namespace.

template <template <class...> class Template>
struct template_tag;

/// Argument-dependent lookup finds this function, through libcu++'s namespaces, for what is declared there.
namespace probe {
void declared_by_libcudacxx(const void*);
}  // namespace probe

}  // namespace detail
TANDEM_NAMESPACE_END

namespace cuda {
using ::tandem::detail::probe::declared_by_libcudacxx;
namespace std {
using ::tandem::detail::probe::declared_by_libcudacxx;
}  // namespace std
}  // namespace cuda

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T>
using libcudacxx_t = decltype(declared_by_libcudacxx(std::declval<T*>()));

template <class T, bool IsIterator = is_iterator<T>>
struct system_if_iterator : std::enable_if<true, any_system_tag> {};
template <class T>
struct system_if_iterator<T, true> : iterator_system<T> {};

/// The system of one of libcu++'s iterators; no `type` for any other. One that is not a template of types counts or
/// discards.
template <class Iterator>
struct libcudacxx_system
    : std::enable_if<is_valid<libcudacxx_t, Iterator> && !std::is_reference_v<iterator_reference_t<Iterator>>,
                     any_system_tag> {};

template <class Iterator>
struct libcudacxx_system<const Iterator> : libcudacxx_system<Iterator> {};

/// The others reach the memory of the iterators that they adapt. A constant iterator's `First` is only a value.
template <template <class...> class Template, class First, class... Rest>
struct libcudacxx_system<Template<First, Rest...>>
    : std::enable_if<
          is_valid<libcudacxx_t, template_tag<Template>>,
          common_system_t<typename system_if_iterator<std::conditional_t<
                              std::is_same_v<First, iterator_value_t<Template<First, Rest...>>>, nothing, First>>::type,
                          typename system_if_iterator<Rest>::type...>> {};

template <class Iterator>
struct system_of_iterator<Iterator, std::void_t<libcudacxx_t<Iterator>, random_access_t<Iterator>,
                                                typename libcudacxx_system<Iterator>::type>>
    : libcudacxx_system<Iterator> {};

// Tuples and pairs.

template <class T>
inline constexpr bool is_libcudacxx_tuple = false;
template <class... Ts>
inline constexpr bool is_libcudacxx_tuple<::cuda::std::tuple<Ts...>> = true;
template <class First, class Second>
inline constexpr bool is_libcudacxx_tuple<::cuda::std::pair<First, Second>> = true;

}  // namespace detail

template <class... Ts>
struct proclaim_trivially_relocatable<::cuda::std::tuple<Ts...>> : proclaim_trivially_relocatable<tuple<Ts...>> {};
template <class First, class Second>
struct proclaim_trivially_relocatable<::cuda::std::pair<First, Second>>
    : proclaim_trivially_relocatable<tuple<First, Second>> {};

TANDEM_NAMESPACE_END

namespace cuda::std {

// Some releases name the inline namespace in their own calls, such as `apply`'s.
inline namespace _LIBCUDACXX_ABI_NAMESPACE {
using ::tandem::get;
}  // namespace _LIBCUDACXX_ABI_NAMESPACE

template <class... Ts>
struct tuple_size<::tandem::tuple<Ts...>> : ::std::tuple_size<::tandem::tuple<Ts...>> {};
template <class First, class Second>
struct tuple_size<::tandem::pair<First, Second>> : ::std::tuple_size<::tandem::tuple<First, Second>> {};

template <::std::size_t I, class... Ts>
struct tuple_element<I, ::tandem::tuple<Ts...>> : ::std::tuple_element<I, ::tandem::tuple<Ts...>> {};
template <::std::size_t I, class First, class Second>
struct tuple_element<I, ::tandem::pair<First, Second>> : ::std::tuple_element<I, ::tandem::tuple<First, Second>> {};

template <class... Ts, class... Us>
struct common_type<::tandem::tuple<Ts...>, ::tandem::tuple<Us...>>
    : ::std::common_type<::tandem::tuple<Ts...>, ::tandem::tuple<Us...>> {};

}  // namespace cuda::std

TANDEM_NAMESPACE_BEGIN

/// Element I of one of libcu++'s tuples or pairs.
template <std::size_t I, class Tuple, detail::require<detail::is_libcudacxx_tuple<remove_cvref_t<Tuple>>> = 0>
TANDEM_HOST_DEVICE constexpr decltype(auto) get(Tuple&& elements) noexcept {
  return get<I>(std::forward<Tuple>(elements));  // Finds libcu++'s own, which is more specialised.
}

TANDEM_NAMESPACE_END
