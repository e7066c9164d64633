#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>

#include <rocprim/device/device_scan.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class Input, class Output, class Kind, class Op, class T = typename Kind::value_type>
TANDEM_PER_BUILD hipError_t scan(void* storage, std::size_t& bytes, Input first, index_t size, Output out,
                                 [[maybe_unused]] Kind kind, Op, hipStream_t stream) {
  const auto op = vendor::operator_on<T, Op>();
  const auto count = static_cast<std::size_t>(size);
  if constexpr (Kind::is_exclusive) {
    return ::rocprim::exclusive_scan(storage, bytes, first, out, kind.init, count, op, stream);
  } else if constexpr (std::is_same_v<Kind, inclusive_from<T>>) {
    return ::rocprim::inclusive_scan(storage, bytes, first, out, kind.init, count, op, stream);
  } else {
    return ::rocprim::inclusive_scan(storage, bytes, first, out, count, op, stream);
  }
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
