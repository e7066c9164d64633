#pragma once

#include <tandem/backends/hip_rocprim/library.hpp>

#include <rocprim/device/device_reduce.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

template <class Input, class Output, class T, class Op>
TANDEM_PER_BUILD hipError_t reduce(void* storage, std::size_t& bytes, Input first, index_t size, Output out, T init, Op,
                                   hipStream_t stream) {
  return ::rocprim::reduce(storage, bytes, first, out, init, size, vendor::operator_on<T, Op>(), stream);
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
