// Copies and fills, which are checked against the allocations.
#include <cstring>

#include "memory.hpp"
#include "streams.hpp"

using namespace hip_simulator::detail;

namespace {

/// Whether the call is one that returns with its work done, unless that stays within device memory.
enum class Form { asynchronous, synchronous };

bool direction_matches(hipMemcpyKind kind, Place to, Place from) {
  switch (kind) {
    case hipMemcpyHostToHost:
      return from.is_reachable_from_host() && to.is_reachable_from_host();
    case hipMemcpyHostToDevice:
      return from.is_reachable_from_host() && to.is_reachable_from_device();
    case hipMemcpyDeviceToHost:
      return from.is_reachable_from_device() && to.is_reachable_from_host();
    case hipMemcpyDeviceToDevice:
      return from.is_reachable_from_device() && to.is_reachable_from_device();
    case hipMemcpyDefault:
      return true;
  }
  return false;
}

/// Pageable memory is read before the call returns, and written before it returns, which takes a wait.
hipError_t copy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind, hipStream_t handle, Form form) {
  return stream_call(handle, [&](Stream& stream) {
    if (bytes == 0) return hipSuccess;
    if (to == nullptr || from == nullptr) return hipErrorInvalidValue;
    const Place target = locate(to);
    const Place source = locate(from);
    if (!direction_matches(kind, target, source)) return hipErrorInvalidMemcpyDirection;
    if (form == Form::synchronous && spoil_capture(&stream)) return hipErrorStreamCaptureUnsupported;

    const bool is_live = stream.capture == nullptr;
    const bool stays_on_device = target.is_in(Space::device) && source.is_in(Space::device);
    const bool waits = is_live && (target.is_pageable() || (form == Form::synchronous && !stays_on_device));
    const bool is_staged = is_live && !waits && source.is_pageable();
    if ((waits || is_staged) && spoil_strict_captures()) return hipErrorStreamCaptureUnsupported;
    if (bytes > target.bytes_left || bytes > source.bytes_left) return hipErrorInvalidValue;

    if (is_staged) {
      const std::shared_ptr<char[]> staged(new char[bytes]);
      std::memcpy(staged.get(), from, bytes);
      submit(stream, [=] { std::memcpy(to, staged.get(), bytes); });
    } else {
      // Overlap is undefined on a GPU too, and AddressSanitizer reports it here.
      submit(stream, [=] { std::memcpy(to, from, bytes); });
    }
    if (waits) finish(ends_of(stream.queue));
    return hipSuccess;
  });
}

hipError_t fill(void* to, int value, std::size_t bytes, hipStream_t handle, Form form) {
  return stream_call(handle, [&](Stream& stream) {
    if (bytes == 0) return hipSuccess;
    const Place target = locate(to);
    if (!target.is_reachable_from_device() || bytes > target.bytes_left) return hipErrorInvalidValue;
    submit(stream, [=] { std::memset(to, value, bytes); });
    if (form == Form::synchronous && !target.is_in(Space::device)) finish(ends_of(stream.queue));
    return hipSuccess;
  });
}

}  // namespace

hipError_t hipMemcpyAsync(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return copy(to, from, bytes, kind, stream, Form::asynchronous);
}

hipError_t hipMemcpyWithStream(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return copy(to, from, bytes, kind, stream, Form::synchronous);
}

hipError_t hipMemcpy(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  return copy(to, from, bytes, kind, nullptr, Form::synchronous);
}

hipError_t hipMemsetAsync(void* to, int value, std::size_t bytes, hipStream_t stream) {
  return fill(to, value, bytes, stream, Form::asynchronous);
}

hipError_t hipMemset(void* to, int value, std::size_t bytes) {
  return fill(to, value, bytes, nullptr, Form::synchronous);
}
