#include "../support/scenario.hpp"

#include <tandem/algorithm/for_each.hpp>
#include <tandem/container/universal_vector.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <chrono>
#include <future>

namespace {

struct spin_until_set {
  TANDEM_HOST_DEVICE void operator()(int& flag) const {
    while (static_cast<volatile int&>(flag) == 0) continue;
  }
};

/// Keeps a kernel running on a stream until it is destroyed, or for 10 seconds if its owner gets stuck behind it.
class busy_stream {
 public:
  explicit busy_stream(tandem::native_stream stream) : stream_(stream), flag_(1, 0) {
    tandem::for_each_n(tandem::device_nosync.on(stream), flag_.begin(), 1, spin_until_set{});
    watchdog_ = std::async(std::launch::async, [this, done = done_.get_future()] {
      done.wait_for(std::chrono::seconds(10));
      static_cast<volatile int&>(flag_[0]) = 1;
    });
  }
  ~busy_stream() { done_.set_value(); }

  bool is_still_busy() const { return TANDEM_RUNTIME(StreamQuery)(stream_) == TANDEM_RUNTIME(ErrorNotReady); }

 private:
  tandem::native_stream stream_;
  tandem::universal_host_pinned_vector<int> flag_;
  std::promise<void> done_;
  std::future<void> watchdog_;
};

}  // namespace

TEST_CASE("every algorithm finishes on its stream while another stream, or the default one, is kept busy") {
  const tandem::stream own;
  const tandem::stream other;
  // Loading a kernel and freeing a vector wait for the whole device, so both happen outside the busy time.
  std::vector<std::unique_ptr<stress::trial>> trials;
  std::vector<stress::outcome> expected;
  for (const stress::scenario& tried : stress::scenarios()) {
    const stress::problem posed = tried.pose(10, 20'000);
    expected.push_back(tried.expect(posed));
    trials.push_back(tried.prepare(posed));
    trials.back()->run(own);
    trials.back()->reset(own);
    trials.back()->run_without_waiting(own);
    trials.back()->read(own);
  }

  const bool is_default_busy = GENERATE(false, true);
  const busy_stream busy(is_default_busy ? tandem::native_stream{} : other.get());
  for (std::size_t i = 0; i < 2 * trials.size(); ++i) {
    CAPTURE(stress::scenarios()[i / 2].call, i, is_default_busy);
    stress::trial& trial = *trials[i / 2];
    trial.reset(own);
    i % 2 == 0 ? trial.run(own) : trial.run_without_waiting(own);
    CHECK(stress::difference(trial.read(own), expected[i / 2]) == stress::no_errors);
    REQUIRE(busy.is_still_busy());
  }
}
