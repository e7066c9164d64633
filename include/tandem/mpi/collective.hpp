// The ranks that make one call, and how a failure on one of them becomes an exception on all.
//
// A rank that threw at once would leave the others waiting. So whatever may throw runs in an `attempt`, and the rank
// goes on through the same collectives as the others, until one of those tells them all.
#pragma once

#include <tandem/execution/runtime.hpp>
#include <tandem/utility/error.hpp>

#include <mpi.h>

#include <algorithm>
#include <exception>
#include <string_view>

/// The most bytes in one message. It keeps MPI's counts within an `int`, and the pinned buffers small.
#ifndef TANDEM_MPI_MESSAGE_BYTES
#define TANDEM_MPI_MESSAGE_BYTES (4 << 20)
#endif

TANDEM_NAMESPACE_BEGIN
// Functions that kernels run stay outside this namespace, whose name HIP's two passes may disagree on.
namespace detail {
inline namespace TANDEM_BUILD {
namespace distributed {}
}  // namespace TANDEM_BUILD
}  // namespace detail

namespace detail::distributed {

inline constexpr index_t message_bytes = TANDEM_MPI_MESSAGE_BYTES;
static_assert(message_bytes >= 8 && message_bytes <= INT32_MAX);

/// An exception, in a form that can be sent.
class failure_report {
 public:
  failure_report() = default;

  explicit failure_report(const std::exception_ptr& failure) {
    try {
      std::rethrow_exception(failure);
    } catch (const std::bad_alloc& error) {
      describe(kind::memory, error.what());
    } catch (const std::invalid_argument& error) {
      describe(kind::argument, error.what());
    } catch (const system_error& error) {
      const std::string_view message = error.what();
      code_ = error.code().value();
      if (error.code().category() == device::runtime_category()) {
        describe(kind::runtime, message.substr(0, message.rfind(": ")));  // The code's own text follows.
      } else {
        describe(kind::other, message);
      }
    } catch (const std::exception& error) {
      describe(kind::other, error.what());
    } catch (...) {
      describe(kind::other, "an exception that is no std::exception");
    }
  }

  /// Whether the library threw it, and not a user's function or allocator.
  bool is_ours() const { return is_ours_; }

  [[noreturn]] void raise(const char* algorithm, int rank) const {
    const struct naming {
      const char* outer;
      ~naming() { current_algorithm = outer; }
    } named{std::exchange(current_algorithm, algorithm)};
    const std::string cause = "on rank " + std::to_string(rank) + ", " + cause_;
    if (kind_ == kind::memory) throw out_of_memory(cause);
    const std::string message = detail::error_message(cause);
    if (kind_ == kind::argument) throw std::invalid_argument(message);
    if (kind_ == kind::runtime) throw system_error(code_, device::runtime_category(), message);
    throw std::runtime_error(message);
  }

 private:
  enum class kind { memory, argument, runtime, other };

  /// The library's messages begin with the name of a local step, which gives way to that of the whole call.
  void describe(kind what, std::string_view message) {
    const std::size_t name_end = message.find(": ");
    is_ours_ = message.substr(0, 6) == "tandem" && name_end != std::string_view::npos;
    if (is_ours_) message.remove_prefix(name_end + 2);
    kind_ = what;
    message.copy(cause_, sizeof(cause_) - 1);
  }

  kind kind_ = kind::other;
  bool is_ours_ = false;
  int code_ = 0;
  char cause_[400] = {};
};

class collective {
 public:
  collective(MPI_Comm comm, const char* algorithm) : comm_(comm), algorithm_(algorithm) {
    int has_begun = 0;
    int has_ended = 0;
    int joins_two_groups = 0;
    MPI_Initialized(&has_begun);
    MPI_Finalized(&has_ended);
    if (has_begun == 0) refuse<std::logic_error>("MPI_Init has not been called");
    if (has_ended != 0) refuse<std::logic_error>("MPI_Finalize has been called");
    if (comm == MPI_COMM_NULL) refuse<std::invalid_argument>("the communicator is MPI_COMM_NULL");
    check(MPI_Comm_test_inter(comm, &joins_two_groups));
    if (joins_two_groups != 0) refuse<std::invalid_argument>("the communicator is an intercommunicator");
    check(MPI_Comm_rank(comm, &rank_));
    check(MPI_Comm_size(comm, &ranks_));
  }

  MPI_Comm comm() const { return comm_; }
  int rank() const { return rank_; }
  int ranks() const { return ranks_; }

  /// MPI returns an error only if the communicator's handler lets it.
  void check(int status) const {
    if (status == MPI_SUCCESS) return;
    char text[MPI_MAX_ERROR_STRING] = {};
    int length = 0;
    MPI_Error_string(status, text, &length);
    refuse<std::runtime_error>(std::string("MPI failed: ") + text);
  }

  /// Runs `work` unless this rank has failed, and keeps what it throws.
  template <class Work>
  void attempt(Work work) {
    try {
      if (!failure_) work();
    } catch (...) {
      failure_ = std::current_exception();
    }
  }

  /// Collective. Throws if any rank has failed, and else returns the sum of each rank's `number`.
  index_t agree(index_t number = 0) {
    index_t numbers[2] = {number};
    combine(numbers, 1, MPI_INT64_T, MPI_SUM);
    return numbers[0];
  }

  /// Collective. The same, and combines each of `count` integers over the ranks. One more must follow, for the news.
  template <class T>
  void combine(T* numbers, index_t count, MPI_Datatype type, MPI_Op op) {
    numbers[count] = failure_ ? 1 : 0;
    constexpr index_t most = message_bytes / sizeof(T);
    for (index_t done = 0; done <= count; done += most) {
      const auto part = static_cast<int>(std::min(most, count + 1 - done));
      check(MPI_Allreduce(MPI_IN_PLACE, numbers + done, part, type, op, comm_));
    }
    if (numbers[count] != 0) throw_first_failure();
  }

  /// Collective. Sends each rank its `count` numbers of 8 bytes.
  template <class T>
  void all_to_all(const T* sent, T* received, int count) const {
    static_assert(sizeof(T) == sizeof(std::int64_t));
    // Among one rank, MPICH 4.0 hands the message to a receive that the user has posted for any tag, and hangs.
    if (ranks_ == 1) {
      std::copy_n(sent, count, received);
    } else {
      check(MPI_Alltoall(sent, count, MPI_INT64_T, received, count, MPI_INT64_T, comm_));
    }
  }

 private:
  template <class Error>
  [[noreturn]] void refuse(const std::string& cause) const {
    throw Error(detail::error_message(cause, algorithm_));
  }

  [[noreturn]] void throw_first_failure() const {
    int first = failure_ ? rank_ : ranks_;
    check(MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, comm_));
    const failure_report own = failure_ ? failure_report(failure_) : failure_report();
    failure_report shared = own;
    check(MPI_Bcast(&shared, sizeof(shared), MPI_BYTE, first, comm_));
    if (failure_ && !own.is_ours()) std::rethrow_exception(failure_);
    shared.raise(algorithm_, first);
  }

  MPI_Comm comm_;
  const char* algorithm_;
  int rank_ = 0;
  int ranks_ = 0;
  std::exception_ptr failure_;
};

/// A communicator that the library makes for one call.
struct own_comm {
  own_comm() = default;
  own_comm(const own_comm&) = delete;
  own_comm& operator=(const own_comm&) = delete;
  ~own_comm() {
    if (handle != MPI_COMM_NULL) MPI_Comm_free(&handle);
  }

  MPI_Comm handle = MPI_COMM_NULL;
};

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
