// The stride of a counting or strided iterator.
#pragma once

#include <tandem/utility/error.hpp>

TANDEM_NAMESPACE_BEGIN

/// A stride that the iterator stores.
template <class T>
struct runtime_value {
  T value;
};

/// A stride that is part of the iterator's type.
template <auto Value>
struct compile_time_value {
  static constexpr decltype(Value) value = Value;
};

namespace detail {

[[noreturn]] inline void throw_zero_stride() {
  throw std::invalid_argument(error_message("iterators whose stride is zero have no distance"));
}

/// A loop would step over such an end.
inline void refuse_part_of_stride(index_t remainder) {
  if (remainder != 0)
    throw std::invalid_argument(error_message("two iterators are not a whole number of strides apart"));
}

/// The number of strides that make up `gap`.
template <class Gap, class Stride>
TANDEM_HOST_DEVICE index_t strides_in(Gap gap, Stride stride) {
  if (stride == 0) TANDEM_HOST_OR_KERNEL(detail::throw_zero_stride(), TANDEM_TRAP());
  if constexpr (std::is_floating_point_v<Gap>) {
    // Ten strides of 0.1 may fall just short of 1.
    const double strides = static_cast<double>(gap) / static_cast<double>(stride);
    return static_cast<index_t>(strides < 0 ? strides - 0.5 : strides + 0.5);
  } else {
    TANDEM_HOST_OR_KERNEL(detail::refuse_part_of_stride(static_cast<index_t>(gap) % static_cast<index_t>(stride)),
                          void());
    return static_cast<index_t>(gap) / static_cast<index_t>(stride);
  }
}

}  // namespace detail
TANDEM_NAMESPACE_END
