// Programs for Thrust 3 use its tuples, pairs and function objects and those of libcu++ as the same types. So they are.
#pragma once

#include <tandem/config.hpp>

#if !__has_include(<cuda/std/version>)
#error "Tandem: the cuda_cub backend needs libcu++. CUDA 13 keeps it apart: pass -isystem CUDA_FOLDER/include/cccl."
#endif

#include <cuda/std/version>

// Before 2.8, CUB's selection narrows its size to 32 bits.
#if !defined(CCCL_VERSION) || CCCL_VERSION < 2008000
#error "Tandem needs CCCL 2.8 or newer. Use CUDA 12.9 or newer, or put a newer CCCL on the include path."
#endif

// All of <cuda/std/functional> takes nvcc seconds.
#include <cuda/std/__functional/operations.h>

#include <cuda/std/tuple>

TANDEM_NAMESPACE_BEGIN

using ::cuda::std::get, ::cuda::std::make_pair, ::cuda::std::make_tuple, ::cuda::std::pair, ::cuda::std::tie,
    ::cuda::std::tuple;
using ::cuda::std::tuple_element, ::cuda::std::tuple_element_t, ::cuda::std::tuple_size, ::cuda::std::tuple_size_v;

namespace detail {

namespace vendor_std = ::cuda::std;
using tandem::get;

/// What libcu++'s function objects have, and a user's specialization of one has not.
template <class Function>
using vendor_mark_t = typename Function::__result_type;

}  // namespace detail
TANDEM_NAMESPACE_END
