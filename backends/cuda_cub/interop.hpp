// Where our tuples, iterators and function objects meet the vendor's standard library.
#pragma once

// A plain .cpp file may have the CUDA runtime on its include path, and not libcu++.
#if __has_include(<cuda/std/version>)
#include <tandem/backends/cuda_cub/libcudacxx.hpp>
#endif
