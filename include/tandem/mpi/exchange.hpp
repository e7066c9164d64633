// Moves a part of each rank's items to each other rank.
#pragma once

#include <tandem/mpi/call.hpp>
#if TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(mpi.hpp)
#endif

TANDEM_NAMESPACE_BEGIN
namespace detail::distributed {

template <class Policy>
class exchange {
 public:
  explicit exchange(call<Policy>& call) : call_(call) {
#if TANDEM_HAS_GPU
    if constexpr (is_gpu_system<Policy>) is_staged_ = !vendor::mpi_reaches_device_memory();
#endif
  }

  /// Room that MPI may get. Between GPUs it maps the other rank's allocation, which a stream-ordered pool forbids.
  template <class T>
  T* room_for(index_t count) {
    if (!is_gpu_system<Policy> || is_staged_ || has_own_scratch<Policy>) return call_.template scratch<T>(count);
    return call_.template allocate<T>(count, memory_kind::device);
  }

  /// Plans that `from[sent[r] .. sent[r + 1])` goes to each rank r, and that what r sends goes to `to + received[r]`.
  /// This rank's own part is copied at once.
  template <class T>
  void plan(T* from, const std::vector<index_t>& sent, T* to, const std::vector<index_t>& received) {
    const int own = call_.rank();
    tandem::copy(call_.local, from + sent[own], from + sent[own + 1], to + received[own]);
    for (int step = 1; step < call_.ranks(); ++step) {
      add(sends_, from, sent, (own + step) % call_.ranks());
      add(receives_, to, received, (own + call_.ranks() - step) % call_.ranks());
    }
  }

  /// Collective. Throws before any message if a rank has failed, and after the last if one fails meanwhile.
  void run() {
    call_.together([&] {
      if (is_staged_) pinned_ = call_.template allocate<char>(lanes * longest_, memory_kind::pinned);
    });
    own_comm apart;  // So that no message matches one of the user's.
    call_.check(MPI_Comm_dup(call_.comm(), &apart.handle));

    // All ranks post in the order of the steps, so the earliest unfinished message is always posted at both its ends.
    MPI_Request requests[lanes];
    message in_flight[lanes] = {};
    const auto post_next = [&](int lane) {
      queue& waiting = is_sending(lane) ? sends_ : receives_;
      requests[lane] = MPI_REQUEST_NULL;
      if (waiting.posted == waiting.messages.size()) return;
      const auto [peer, bytes, start] = in_flight[lane] = waiting.messages[waiting.posted++];
      char* const buffer = is_staged_ ? pinned_ + lane * longest_ : start;
      if (is_sending(lane)) {
        if (is_staged_) stage(buffer, start, bytes);
        call_.check(MPI_Isend(buffer, bytes, MPI_BYTE, peer, 0, apart.handle, &requests[lane]));
      } else {
        call_.check(MPI_Irecv(buffer, bytes, MPI_BYTE, peer, 0, apart.handle, &requests[lane]));
      }
    };
    for (int lane = 0; lane < lanes; ++lane) post_next(lane);
    for (std::size_t left = sends_.messages.size() + receives_.messages.size(); left > 0; --left) {
      int lane = 0;
      call_.check(MPI_Waitany(lanes, requests, &lane, MPI_STATUS_IGNORE));
      if (is_staged_ && !is_sending(lane))
        stage(in_flight[lane].start, pinned_ + lane * longest_, in_flight[lane].bytes);
      post_next(lane);
    }
    call_.agree();
  }

 private:
  /// Each holds one message in flight: two each way, so that the network works while a buffer is copied.
  static constexpr int lanes = 4;
  static constexpr bool is_sending(int lane) { return lane >= lanes / 2; }

  struct message {
    int peer;
    int bytes;
    char* start;
  };

  struct queue {
    std::vector<message> messages;
    std::size_t posted = 0;
  };

  template <class T>
  void add(queue& waiting, T* items, const std::vector<index_t>& offsets, int peer) {
    const index_t end = offsets[peer + 1] * sizeof(T);
    for (index_t at = offsets[peer] * sizeof(T); at < end; at += message_bytes) {
      const index_t bytes = std::min(message_bytes, end - at);
      waiting.messages.push_back({peer, static_cast<int>(bytes), reinterpret_cast<char*>(items) + at});
      longest_ = std::max(longest_, bytes);
    }
  }

  void stage(void* to, const void* from, int bytes) {
    call_.attempt([&] { call_.copy_bytes(to, from, bytes); });
  }

  call<Policy>& call_;
  bool is_staged_ = false;
  queue sends_;
  queue receives_;
  index_t longest_ = 0;
  char* pinned_ = nullptr;
};

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
