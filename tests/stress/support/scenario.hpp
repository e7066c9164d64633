// One call of each algorithm, compiled once and put under every kind of stress.
#pragma once

#include "problem.hpp"

#include <tandem/container/device_allocator.hpp>
#include <tandem/execution/policy.hpp>

#include <cstdlib>
#include <functional>
#include <memory>

namespace stress {

/// Scratch from the device that counts its loans, and refuses one on request.
struct lender {
  using value_type = char;

  char* allocate(std::size_t bytes) {
    if (--until_refusal == 0) return nullptr;
    char* block = tandem::device_malloc<char>(bytes).get();
    ++loans;
    return block;
  }
  void deallocate(char* block, std::size_t) {
    tandem::device_free(tandem::device_ptr<char>(block));
    --loans;
  }

  int loans = 0;
  int until_refusal = 0;  // The request that brings it from 1 to 0 gets null.
};

/// A scenario's problem, in device memory. Nothing but its construction touches a stream other than the one given.
class trial {
 public:
  virtual ~trial() = default;

  /// Puts the inputs back as they were at first.
  virtual void reset(tandem::native_stream stream = {}) = 0;

  /// These call the algorithm under `device`, `device_nosync` and `device(scratch)`. Only plain numbers, in
  /// items/numbers.cpp, tell the three apart.
  virtual void run(tandem::native_stream stream = {}) = 0;
  virtual void run_without_waiting(tandem::native_stream stream) = 0;
  virtual void run_with(lender& scratch) = 0;

  virtual outcome read(tandem::native_stream stream = {}) = 0;
};

/// The kind of kernel that does most of a call's work on a GPU.
enum class frame { elementwise, sweep, scan, scan_by_key, warp, compaction, sort, set };

struct scenario {
  std::string algorithm;
  std::string call;  // As written.
  order required;
  frame kind;
  int item_bytes;

  /// What the standard library makes of a problem.
  std::function<outcome(const problem&)> expect;
  std::function<std::unique_ptr<trial>(const problem&)> prepare;

  problem pose(unsigned seed, int size) const { return {seed, size, required}; }

  /// Runs a problem from start to finish, and returns what was wrong.
  std::string errors_in(const problem& posed, tandem::native_stream stream = {}) const {
    const auto tried = prepare(posed);
    tried->run(stream);
    return difference(tried->read(stream), expect(posed));
  }
};

/// Defined by the file of items/ that the program is linked with.
const std::vector<scenario>& scenarios();

/// The number in an environment variable, or `otherwise`.
inline long setting(const char* variable, long otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stol(text) : otherwise;
}

}  // namespace stress
