#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>

#include <rocprim/device/device_scan.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class Input, class Output, class Kind, class T = typename Kind::value_type>
TANDEM_PER_BUILD hipError_t scan_sums(void* storage, std::size_t& bytes, Input first, index_t size, Output out,
                                      [[maybe_unused]] Kind kind, hipStream_t stream) {
  if constexpr (Kind::is_exclusive) {
    return ::rocprim::exclusive_scan(storage, bytes, first, out, kind.init, size, ::rocprim::plus<T>{}, stream);
  } else {
    return ::rocprim::inclusive_scan(storage, bytes, first, out, size, ::rocprim::plus<T>{}, stream);
  }
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
