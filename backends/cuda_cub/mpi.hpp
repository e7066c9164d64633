// Only <tandem/mpi.hpp> includes this.
#pragma once

#include <tandem/config.hpp>

#include <mpi.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {

/// Whether MPI says that it takes pointers to device memory. The standard has no way to ask, so MPICH and Open MPI each
/// have their own.
inline bool mpi_reaches_device_memory() {
#if defined(MPIX_GPU_SUPPORT_CUDA)
  int is_supported = 0;
  return MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &is_supported) == MPI_SUCCESS && is_supported != 0;
#elif defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
  return MPIX_Query_cuda_support() != 0;
#else
  return false;
#endif
}

}  // namespace detail::vendor
TANDEM_NAMESPACE_END
