// Copies between the host and a GPU. A long one of pageable memory goes through pinned buffers, which threads fill.
#pragma once

#include <tandem/backends/gpu/runtime/copying_threads.hpp>
#include <tandem/backends/gpu/runtime/device.hpp>

#include TANDEM_VENDOR_HEADER(tuning.hpp)

TANDEM_NAMESPACE_BEGIN
namespace detail::device {

/// A copy in chunks through two buffers: the GPU moves one chunk while the host moves its neighbour.
class TANDEM_PER_BUILD staged_copy {
 public:
  staged_copy(void* to, const void* from, std::size_t bytes, stream_handle stream)
      : to_(static_cast<char*>(to)), from_(static_cast<const char*>(from)), bytes_(bytes), stream_(stream) {}
  staged_copy(const staged_copy&) = delete;
  staged_copy& operator=(const staged_copy&) = delete;
  ~staged_copy() {
    if (buffers_ == nullptr) return;
    device::wait_without_throwing(stream_);  // After an exception, the GPU may still be using a buffer.
    state_.keep_staging(std::move(buffers_));
  }

  bool has_buffers() const { return buffers_ != nullptr; }

  void upload() {
    overlap([&](std::size_t chunk, copying_threads& host) {
      if (chunk > 0) device::copy_bytes(to_ + start(chunk - 1), buffer(chunk - 1), size(chunk - 1), stream_);
      if (chunk < chunks_) host.copy(buffer(chunk), from_ + start(chunk), size(chunk));
    });
  }

  void download() {
    overlap([&](std::size_t chunk, copying_threads& host) {
      if (chunk < chunks_) device::copy_bytes(buffer(chunk), from_ + start(chunk), size(chunk), stream_);
      if (chunk > 0) host.copy(to_ + start(chunk - 1), buffer(chunk - 1), size(chunk - 1));
    });
  }

 private:
  /// `step` begins a chunk's first move, and the second move of the chunk before.
  template <class Step>
  void overlap(Step step) {
    // Earlier work may write the host's items, and the threads would spin while it runs.
    device::wait(stream_);
    copying_threads host(tuning::staging_threads / (is_short_ ? 2 : 1));
    for (std::size_t chunk = 0; chunk <= chunks_; ++chunk) {
      step(chunk, host);
      device::wait(stream_);
    }
  }

  std::size_t start(std::size_t chunk) const { return chunk * chunk_bytes_; }
  std::size_t size(std::size_t chunk) const { return std::min(chunk_bytes_, bytes_ - start(chunk)); }
  char* buffer(std::size_t chunk) const { return static_cast<char*>(buffers_.get()) + start(chunk % 2); }

  char* to_;
  const char* from_;
  std::size_t bytes_;
  stream_handle stream_;
  // Nothing hides the first move, the last or the threads' start, so a short copy takes half the room and threads.
  bool is_short_ = bytes_ < 2 * tuning::staging_bytes;
  std::size_t chunk_bytes_ = tuning::staging_bytes / (is_short_ ? 4 : 2);
  std::size_t chunks_ = (bytes_ - 1) / chunk_bytes_ + 1;
  device_state& state_ = device_state::current();
  owned_block buffers_ = state_.take_staging(tuning::staging_bytes);
};

/// Whether the GPU moves pageable memory as fast as pinned.
inline bool shares_page_tables() {
  int answer = 0;
  const int id = device::current_id();
  device::ask("query the GPU",
              [&] { return TANDEM_RUNTIME(DeviceGetAttribute)(&answer, vendor::shares_page_tables, id); });
  return answer != 0;
}

/// As `copy_and_wait`, where one end is known to be the host's.
[[gnu::noinline]] TANDEM_PER_BUILD inline void transfer(void* to, const void* from, std::size_t bytes,
                                                        stream_handle stream, bool is_upload) {
  const auto is_pageable = [&] { return !device::allocation_at(is_upload ? from : to); };
  if (!is_upload && bytes <= workspace::result_bytes && is_pageable())
    return device::read_back(to, from, bytes, stream);
  if (bytes >= tuning::least_staged_bytes && is_pageable() && !device::shares_page_tables()) {
    device::refuse_capture(stream);
    staged_copy copy(to, from, bytes, stream);
    if (copy.has_buffers()) return is_upload ? copy.upload() : copy.download();
  }
  device::copy_and_wait(to, from, bytes, stream);
}

}  // namespace detail::device
TANDEM_NAMESPACE_END
