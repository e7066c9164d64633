// A machine without a GPU, or without a driver. Where there is a GPU, the program hides it.
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/container/host_vector.hpp>

#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <cstdlib>

namespace {

const tandem::counting_iterator<int> numbers(0);

auto begins_with(const std::string& text) { return Catch::Matchers::MessageMatches(Catch::Matchers::StartsWith(text)); }

}  // namespace

TEST_CASE("whatever needs the device throws a system_error, again and again") {
  for (int attempt = 0; attempt < 2; ++attempt) {
    CHECK_THROWS_MATCHES(tandem::device_vector<int>(10), tandem::system_error, begins_with("tandem: cannot allocate"));
    CHECK_THROWS_MATCHES(tandem::stream(), tandem::system_error, begins_with("tandem: cannot create a stream"));
    CHECK_THROWS_MATCHES(tandem::reduce(numbers, numbers + 10), tandem::system_error,
                         begins_with("tandem::reduce: cannot find a GPU"));
    CHECK_THROWS_MATCHES(tandem::for_each_n(tandem::device_nosync, numbers, 10, tandem::negate<int>{}),
                         tandem::system_error, begins_with("tandem::for_each_n: cannot "));
  }
}

TEST_CASE("the host's algorithms and empty vectors need no device") {
  const tandem::host_vector<int> items(numbers, numbers + 10);
  CHECK(tandem::reduce(items.begin(), items.end()) == 45);
  const tandem::device_vector<int> none;
  CHECK(tandem::device_vector<int>(none).empty());
}

int main(int argc, char** argv) {
  setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
  setenv("HIP_VISIBLE_DEVICES", "-1", 1);
#ifdef HIP_SIMULATOR_WAVEFRONT
  hip_simulator::set_device_count(0);
#endif
  return Catch::Session().run(argc, argv);
}
