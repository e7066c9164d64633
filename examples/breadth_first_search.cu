// usage: breadth_first_search [SIDE]
//
// Searches a square grid from a corner, in 2 SIDE - 1 levels. The frontier's length stays on the device: one graph
// takes several levels, and only then does the host ask whether any vertex is left. The same search with calls that
// wait follows, and the standard error stream gets both times.
#include <tandem/tandem.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace {

constexpr int unreached = -1;
constexpr int levels_per_launch = 16;  // Even, so that each launch starts from the same frontier.

struct degree {
  const int* first_edge;
  TANDEM_HOST_DEVICE int operator()(int vertex) const { return first_edge[vertex + 1] - first_edge[vertex]; }
};

/// Follows one edge of the frontier, and adds the vertex at its end to the next if it is new.
struct follow_edge {
  const int *first_edge, *targets, *frontier, *offsets;
  int *levels, *next, *next_length;

  TANDEM_HOST_DEVICE void operator()(std::int64_t place, std::int64_t edge) const {
    const int vertex = frontier[place];
    const int target = targets[first_edge[vertex] + (edge - offsets[place])];
    const int level = tandem::atomic_ref<int>(levels[vertex]).load() + 1;
    int seen = unreached;
    if (tandem::atomic_ref<int>(levels[target]).compare_exchange_strong(seen, level)) {
      next[tandem::atomic_ref<int>(*next_length).fetch_add(1)] = target;
    }
  }
};

class search {
 public:
  explicit search(int side) : vertices_(side * side), levels_(vertices_), offsets_(vertices_ + 1) {
    std::vector<int> first_edge{0};
    std::vector<int> targets;
    for (int vertex = 0; vertex < vertices_; ++vertex) {
      if (vertex % side > 0) targets.push_back(vertex - 1);
      if (vertex % side < side - 1) targets.push_back(vertex + 1);
      if (vertex >= side) targets.push_back(vertex - side);
      if (vertex + side < vertices_) targets.push_back(vertex + side);
      first_edge.push_back(static_cast<int>(targets.size()));
    }
    first_edge_ = first_edge;
    targets_ = targets;
    for (auto& frontier : frontiers_) frontier.resize(vertices_);
  }

  void in_a_graph() {
    tandem::graph levels(stream_, [&] {
      for (int level = 0; level < levels_per_launch; ++level) enqueue_level(level % 2);
    });
    measure("in a graph", [&] {
      while (length_of(0) > 0) levels.launch(stream_);
    });
  }

  void with_waits() {
    measure("with waits", [&] {
      const auto policy = tandem::device.on(stream_);
      for (int now = 0, length = 1; length > 0; now ^= 1, length = length_of(now)) {
        tandem::transform_inclusive_scan(policy, frontiers_[now].begin(), frontiers_[now].begin() + length,
                                         offsets_.begin() + 1, degree{first_edge_.data().get()}, tandem::plus<int>{});
        tandem::fill_n(policy, lengths_.begin() + (now ^ 1), 1, 0);
        tandem::for_each_in_segments(policy, tandem::by_offsets(offsets_.begin(), offsets_.begin() + length + 1),
                                     from(now));
      }
    });
  }

 private:
  void enqueue_level(int now) {
    const auto policy = tandem::device.on(stream_);
    const auto length = lengths_.begin() + now;
    const auto one_more = tandem::make_transform_iterator(length, tandem::placeholders::_1 + 1);
    tandem::enqueue::transform_inclusive_scan(policy, frontiers_[now].begin(),
                                              tandem::up_to(frontiers_[now].end(), length), offsets_.begin() + 1,
                                              degree{first_edge_.data().get()}, tandem::plus<int>{});
    tandem::enqueue::fill_n(policy, lengths_.begin() + (now ^ 1), 1, 0);
    tandem::enqueue::for_each_in_segments(
        policy, tandem::by_offsets(offsets_.begin(), tandem::up_to(offsets_.end(), one_more)), from(now));
  }

  follow_edge from(int now) {
    return {first_edge_.data().get(),
            targets_.data().get(),
            frontiers_[now].data().get(),
            offsets_.data().get(),
            levels_.data().get(),
            frontiers_[now ^ 1].data().get(),
            lengths_.data().get() + (now ^ 1)};
  }

  int length_of(int frontier) {
    int length = 0;
    tandem::copy_n(tandem::device.on(stream_), lengths_.begin() + frontier, 1, &length);
    return length;
  }

  template <class Run>
  void measure(const char* how, Run run) {
    tandem::fill(levels_.begin(), levels_.end(), unreached);
    levels_[0] = 0;
    frontiers_[0][0] = 0;
    lengths_[0] = 1;
    tandem::event start;
    tandem::event stop;
    start.record(stream_);
    run();
    stop.record(stream_);
    stop.synchronize();
    std::fprintf(stderr, "%s: %.1f ms\n", how,
                 std::chrono::duration<double, std::milli>(tandem::elapsed(start, stop)).count());
    std::printf("%s: %td unreached, the farthest at %d, and %lld in all\n", how,
                tandem::count(levels_.begin(), levels_.end(), unreached),
                int{*tandem::max_element(levels_.begin(), levels_.end())},
                tandem::reduce(levels_.begin(), levels_.end(), 0LL));
  }

  int vertices_;
  tandem::stream stream_;
  tandem::device_vector<int> first_edge_, targets_, levels_, offsets_, frontiers_[2];
  tandem::device_vector<int> lengths_ = tandem::device_vector<int>(2);
};

}  // namespace

int main(int count, char** arguments) try {
  const int side =
      count > 1 ? std::atoi(arguments[1]) : 2'000;  // NOLINT(bugprone-unchecked-string-to-number-conversion)
  if (side < 1 || side > 20'000) throw std::invalid_argument("SIDE must be a number from 1 to 20000");
  search grid(side);
  grid.in_a_graph();
  grid.with_waits();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
