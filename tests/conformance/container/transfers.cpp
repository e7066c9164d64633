// Copies between the host and the device, on both sides of the sizes at which they change method.
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/fill.hpp>

#include <cstring>
#include <future>

#include "../support/probes.hpp"

namespace {

#if TANDEM_HAS_GPU
constexpr std::size_t least_staged = tandem::detail::tuning::least_staged_bytes;
constexpr std::size_t both_buffers = tandem::detail::tuning::staging_bytes;
constexpr std::size_t most_read_back = tandem::detail::device::workspace::result_bytes;
#else
constexpr std::size_t least_staged = 1 << 16, both_buffers = 1 << 17, most_read_back = 1 << 12;
#endif

/// No two chunks of them are alike.
std::vector<char> distinct_bytes(std::size_t size, std::uint32_t seed) {
  std::vector<std::uint32_t> words(size / 4 + 1);
  std::iota(words.begin(), words.end(), seed);
  std::vector<char> bytes(size);
  std::memcpy(bytes.data(), words.data(), size);
  return bytes;
}

/// Copies `size` bytes up and down, off any boundary. Each way is checked by short copies, which take another path.
bool survives_round_trip(std::size_t size, std::uint32_t seed, const tandem::stream& stream) {
  const auto policy = tandem::device_nosync.on(stream);
  std::vector<char> expected = distinct_bytes(size + 2, seed);
  expected.front() = expected.back() = 0;
  tandem::device_vector<char> items(size + 2, 0);
  tandem::copy(policy, expected.begin() + 1, expected.end() - 1, items.begin() + 1);
  std::vector<char> in_pieces(size + 2);
  for (std::size_t done = 0; done < size + 2; done += least_staged / 2)
    tandem::copy_n(policy, items.begin() + done, std::min(least_staged / 2, size + 2 - done), in_pieces.begin() + done);

  // The download must follow this, which is still pending.
  tandem::fill_n(policy, items.begin() + 1, 1, 'f');
  std::vector<char> whole(size + 2, 0);
  tandem::copy(policy, items.begin() + 1, items.end() - 1, whole.begin() + 1);
  if (in_pieces != expected) return false;
  expected[1] = 'f';
  return whole == expected;
}

}  // namespace

TEST_CASE("a long copy to the device and back moves each byte, and no other") {
  const tandem::stream stream;
  for (const std::size_t size : {least_staged - 1, least_staged, least_staged + 1, 2 * both_buffers - 1,
                                 2 * both_buffers, 4 * both_buffers + 12'345}) {
    CAPTURE(size);
    CHECK(survives_round_trip(size, 1, stream));
  }
}

TEST_CASE("a short copy is whole, whether or not an earlier call left a workspace") {
  const tandem::stream stream;
  const tandem::device_vector<char> items(3, 'x');
  for (const bool has_workspace : {false, true}) {
    tandem::release_scratch();
    if (has_workspace) REQUIRE(tandem::count(items.begin(), items.end(), 'x') == 3);
    CHECK(items[1] == 'x');
    for (const std::size_t size : {std::size_t{1}, most_read_back, most_read_back + 1, 3 * most_read_back}) {
      CAPTURE(has_workspace, size);
      CHECK(survives_round_trip(size, 1, stream));
    }
  }
}

TEST_CASE("threads make long copies at once") {
  const auto copy = [](std::uint32_t seed) { return survives_round_trip(least_staged + seed, seed, tandem::stream()); };
  std::future<bool> results[] = {std::async(std::launch::async, copy, 1), std::async(std::launch::async, copy, 2),
                                 std::async(std::launch::async, copy, 3)};
  for (auto& result : results) CHECK(result.get());
}

TEST_CASE("an upload converts numbers alike, whichever side does it, and returns with its work done") {
  const tandem::stream stream;
  constexpr auto seam = static_cast<std::size_t>(tandem::detail::least_converted_on_gpu);
  for (const std::size_t size : {seam - 1, seam}) {
    CAPTURE(size);
    const auto numbers = test::random_items(size, -2'000'000'000, 2'000'000'000);
    tandem::device_vector<float> converted(size);
    tandem::copy(tandem::device_nosync.on(stream), numbers.begin(), numbers.end(), converted.begin());
    CHECK(test::same_items(test::to_host(converted), std::vector<float>(numbers.begin(), numbers.end())));
  }
}
