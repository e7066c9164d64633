// Where our iterators and function objects meet libcu++. It declares the few templates that it needs, because their
// headers take seconds to compile. The drop-in headers use it on any backend that finds libcu++.
#pragma once

#include <tandem/iterator/pointer.hpp>
#include <tandem/iterator/reverse_iterator.hpp>
#include <tandem/utility/functional.hpp>
#ifndef TANDEM_VENDOR_VALUES
#include <tandem/backends/cuda_cub/beside_own_values.hpp>
#endif

#include <cuda/std/__iterator/iterator_traits.h>
#include <cuda/std/__memory/pointer_traits.h>

#include <cuda/std/version>

// clang-format off
namespace cuda {
inline namespace _LIBCUDACXX_ABI_NAMESPACE {
template <class> struct minimum;
template <class> struct maximum;
template <class, class> struct proclaims_copyable_arguments;
}
namespace std {
inline namespace _LIBCUDACXX_ABI_NAMESPACE {
template <class> class complex;
#if CCCL_VERSION >= 3001000  // Its namespace depends on the compiler.
_LIBCUDACXX_BEGIN_HIDDEN_FRIEND_NAMESPACE
template <class> class reverse_iterator;
_LIBCUDACXX_END_HIDDEN_FRIEND_NAMESPACE(reverse_iterator)
#else
template <class> class reverse_iterator;
#endif
}
}  // namespace std
}  // namespace cuda
// clang-format on

TANDEM_DESCRIBE_ZIP_REFERENCE(cuda::std)

template <class T, class System, class Reference>
struct cuda::std::pointer_traits<::tandem::pointer<T, System, Reference>>
    : ::std::pointer_traits<::tandem::pointer<T, System, Reference>> {
  using raw_pointer = T*;
};

TANDEM_NAMESPACE_BEGIN
namespace detail {

template <class T>
inline constexpr bool is_vendor_complex<::cuda::std::complex<T>> = true;
template <class Iterator>
inline constexpr bool is_foreign_reverse<::cuda::std::reverse_iterator<Iterator>> = true;

// Function objects.

template <class T>
inline constexpr bool ignores_addresses<::cuda::minimum<T>> = true;
template <class T>
inline constexpr bool ignores_addresses<::cuda::maximum<T>> = true;

template <class Function>
inline constexpr bool
    proclaims_copies<Function, std::enable_if_t<::cuda::proclaims_copyable_arguments<Function, void>::value>> = true;

#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
template <class Function>
inline constexpr bool
    hides_signature<Function, std::enable_if_t<__nv_is_extended_device_lambda_closure_type(Function)>> = true;
#endif

// Iterators and pointers that only libcu++'s traits describe, as some of its own are.

template <class T>
using standard_category_t = typename std::iterator_traits<T>::iterator_category;
template <class T>
using element_type_t = typename T::element_type;

template <class Iterator>
struct known_iterator_traits<
    Iterator, std::enable_if_t<!is_valid<standard_category_t, Iterator>,
                               decltype(void(*std::declval<Iterator&>()), void(++std::declval<Iterator&>()))>>
    : ::cuda::std::iterator_traits<Iterator> {};

template <class Pointer>
struct known_pointer_traits<
    Pointer, std::enable_if_t<std::is_class_v<Pointer> && !is_valid<element_type_t, std::pointer_traits<Pointer>>>>
    : ::cuda::std::pointer_traits<Pointer> {};

// Its iterators. Their template parameters change between releases, so they are known by their namespace.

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

/// Whether an argument of type T makes an unqualified call look in libcu++.
template <class T>
inline constexpr bool leads_to_vendor = is_valid<libcudacxx_t, T>;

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

}  // namespace detail
TANDEM_NAMESPACE_END
