// The short vectors that rocPRIM names.
#pragma once

template <class T, unsigned Rank>
struct HIP_vector_type;

template <class T>
struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
  T x, y;
};

template <class T>
struct alignas(4 * sizeof(T)) HIP_vector_type<T, 4> {
  T x, y, z, w;
};

using uint2 = HIP_vector_type<unsigned, 2>;
using uint4 = HIP_vector_type<unsigned, 4>;

inline uint2 operator+(uint2 a, uint2 b) { return {a.x + b.x, a.y + b.y}; }
