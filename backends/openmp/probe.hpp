// Finds out whether a short range is worth the threads, by timing its first items.
#pragma once

#include <tandem/backends/openmp/chunks.hpp>

#include <utility>

TANDEM_NAMESPACE_BEGIN
namespace detail::openmp {

struct probe_result {
  index_t done;
  bool is_rest_costly;
};

/// Calls `work(begin, end)` in this thread on growing batches from position 0, unless `size` fills the threads anyway.
template <class Work>
probe_result probe(index_t size, Work&& work) {
  constexpr index_t longest_batch = 256;
  constexpr double least_measurable = 0.5e-6;  // Many times what it takes to read the clock.
  constexpr double least_shared = 20e-6;       // Several times what it takes to wake the threads.
  if (chunks(size, 1).count() == chunks(size).count()) return {0, false};
  index_t done = 0;
  bool was_costly = false;
  double start = omp_get_wtime();
  for (index_t batch = 1; batch <= longest_batch && batch < size - done; batch *= was_costly ? 1 : 4) {
    work(done, done + batch);
    done += batch;
    const double now = omp_get_wtime();
    const double seconds = now - std::exchange(start, now);
    const bool is_costly = seconds > least_measurable && seconds * (size - done) > least_shared * batch;
    // One slow batch may have met a page fault, or lost its core.
    if (is_costly && was_costly) return {done, true};
    was_costly = is_costly;
  }
  return {done, false};
}

/// Calls `work(begin, end)` on parts that cover `size` positions; each further thread has its own copy of `work`. If
/// one throws, `undo(begin, end)` gets those that were completed.
template <class Work, class Undo>
void share_out(index_t size, Work work, const Undo& undo) {
  index_t done = 0;
  try {
    const probe_result found = openmp::probe(size, [&](index_t begin, index_t end) {
      work(begin, end);
      done = end;
    });
    const chunks parts = found.is_rest_costly ? chunks(size - done, 1) : chunks(size - done);
    if (parts.is_single()) return work(done, size);
    // Only a failure is noted, so that the threads write to no cache line that they share.
    bool has_failed[chunks::most] = {};
    try {
      parts.run([&has_failed, &work, done](int chunk, index_t begin, index_t end) {
        try {
          Work own = work;
          own(done + begin, done + end);
        } catch (...) {
          has_failed[chunk] = true;
          throw;
        }
      });
    } catch (...) {
      for (int chunk = 0; chunk < parts.count(); ++chunk) {
        if (!has_failed[chunk]) undo(done + parts.begin(chunk), done + parts.begin(chunk + 1));
      }
      throw;
    }
  } catch (...) {
    undo(0, done);
    throw;
  }
}

}  // namespace detail::openmp
TANDEM_NAMESPACE_END
