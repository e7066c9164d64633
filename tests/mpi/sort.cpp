// Small and odd, so that parts take several messages, as those past 2^31 bytes do, and messages end inside items.
#define TANDEM_MPI_MESSAGE_BYTES 1001

#include "support/shares.hpp"
#include "support/traffic.hpp"

#include <tandem/iterator/reverse_iterator.hpp>

#include <cmath>

namespace {

using test::to_device;
using test::to_host;
using test::world;

/// The positions of the keys, in the order of a stable sort.
template <class Key, class Compare = std::less<>>
std::vector<int> stable_order(const std::vector<Key>& keys, Compare comp = {}) {
  std::vector<int> order = test::positions(keys.size());
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return comp(keys[a], keys[b]); });
  return order;
}

/// Orders by the last digit, or, with a salt, answers at random.
struct by_digit {
  unsigned salt = 0;
  DEVICE_ONLY bool operator()(int a, int b) const {
    test::expect_device();
    return salt == 0 ? a % 10 < b % 10 : ((a * salt + b) * 2654435761U >> 16) % 2 == 0;
  }
};

}  // namespace

TEST_CASE("a sort is stable, and each rank keeps its number of items") {
  std::vector<int> falling = test::positions(1500);
  std::reverse(falling.begin(), falling.end());
  for (const auto& keys : {test::random_items(3001), test::random_items(2000, 0, 2), std::vector<int>(1000, 7), falling,
                           std::vector<int>{2, 1}, std::vector<int>{}}) {
    for (const test::share share : test::shares_of(keys.size())) {
      CAPTURE(keys.size(), share.begin, share.end);
      auto own = to_device(share.of(keys));
      auto values = to_device(share.of(test::positions(keys.size())));
      tandem::stable_sort_by_key(world(), own.begin(), own.end(), values.begin());
      CHECK(to_host(own) == share.of(test::sorted(keys)));
      CHECK(to_host(values) == share.of(stable_order(keys)));
    }
  }
}

TEST_CASE("a sort takes a device-only comparator, other iterators, and a stream", "[short]") {
  const auto keys = test::random_items(1200, 0, 9999);
  const test::share share = test::shares_of(keys.size())[1];
  std::vector<int> expected = keys;
  std::stable_sort(expected.begin(), expected.end(), [](int a, int b) { return a % 10 < b % 10; });

  const std::vector<int> own = share.of(keys);
  auto backwards = to_device(std::vector<int>(own.rbegin(), own.rend()));
  const tandem::stream stream;
  tandem::sort(tandem::mpi::across(MPI_COMM_WORLD, tandem::device_nosync.on(stream)), backwards.rbegin(),
               backwards.rend(), by_digit{});
  const std::vector<int> result = to_host(backwards);
  CHECK(std::vector<int>(result.rbegin(), result.rend()) == share.of(expected));
}

TEST_CASE("a sort takes zipped keys") {
  const auto majors = test::random_items(500, 0, 9);
  const auto minors = test::positions(majors.size());
  const test::share share = test::even_share(majors.size());
  auto own_majors = to_device(share.of(majors));
  auto own_minors = to_device(share.of(minors));
  const auto first = tandem::make_zip_iterator(own_majors.begin(), own_minors.begin());
  tandem::sort(world(), first, first + (share.end - share.begin));
  CHECK(to_host(own_majors) == share.of(test::sorted(majors)));
  CHECK(to_host(own_minors) == share.of(stable_order(majors)));
}

TEST_CASE("a sort of the host's doubles puts NaN last, and takes the zeros as equal") {
  std::vector<double> keys = test::random_items<double>(900, -3, 3);
  for (std::size_t i = 0; i < keys.size(); i += 5) keys[i] = i % 2 == 0 ? NAN : -0.0;
  const auto expected = stable_order(keys, [](double a, double b) { return !std::isnan(a) && !(a <= b); });
  const test::share share = test::even_share(keys.size());
  std::vector<double> own = share.of(keys);
  std::vector<int> values = share.of(test::positions(keys.size()));
  tandem::sort_by_key(world(), own.begin(), own.end(), values.begin(), tandem::greater<>());
  CHECK(values == share.of(expected));
}

TEST_CASE("a comparator that is no order loses no item") {
  const auto keys = test::random_items(600, 0, 9999);
  for (const unsigned salt : {1, 2, 3}) {
    auto own = to_device(test::even_share(keys.size()).of(keys));
    try {
      tandem::sort(tandem::mpi::across(MPI_COMM_WORLD, tandem::device_nosync), own.rbegin(), own.rend(),
                   by_digit{salt});
    } catch (const std::invalid_argument& error) {
      CHECK(std::string(error.what()).find("no strict weak order") != std::string::npos);
    }
    CHECK(test::sorted(test::joined(to_host(own))) == test::sorted(keys));
  }
}

TEST_CASE("only the items that change rank are sent, once, after few rounds") {
  const auto keys = test::random_items(100'000, 0, 1'000'000);
  const test::share share = test::even_share(keys.size());
  const auto is_own = [&](int position) { return share.begin <= position && position < share.end; };
  const std::vector<int> sources = share.of(stable_order(keys));
  const auto leaving = std::count_if(sources.begin(), sources.end(), std::not_fn(is_own));

  std::vector<int> own = share.of(keys);
  test::traffic = {};
  tandem::stable_sort(world(), own.begin(), own.end());
  CHECK(own == share.of(test::sorted(keys)));
  CHECK(test::traffic.message_bytes == 4 * leaving);
  CHECK(test::traffic.longest_message <= TANDEM_MPI_MESSAGE_BYTES);
  // Eight besides the rounds, which take three each up to 8 ranks. Halving would take 17 rounds.
  if (test::ranks_in() <= 8) CHECK(test::traffic.collectives <= 8 + 3 * 8);

  test::traffic = {};
  tandem::stable_sort(world(), own.begin(), own.end());
  CHECK(test::traffic.messages == 0);
}

TEST_CASE("calls leave the user's messages alone, on a communicator of some ranks in another order", "[short]") {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, test::rank_in() % 2, -test::rank_in(), &half);
  int letter = 0;
  MPI_Request awaited = MPI_REQUEST_NULL;
  MPI_Irecv(&letter, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &awaited);

  const auto keys = test::random_items(500 + test::rank_in() % 2);
  const test::share share = test::even_share(keys.size(), half);
  std::vector<int> own = share.of(keys);
  tandem::stable_sort(tandem::mpi::across(half), own.begin(), own.end());
  CHECK(own == share.of(test::sorted(keys)));
  CHECK(tandem::is_sorted(tandem::mpi::across(half), own.begin(), own.end()));
  int counts[1] = {};
  tandem::histogram_even(tandem::mpi::across(half), own.begin(), own.end(), counts, counts + 1, -1000, 1001);
  CHECK(counts[0] == static_cast<int>(keys.size()));

  const int sent = 424242;
  MPI_Send(&sent, 1, MPI_INT, test::rank_in(half), 0, half);
  MPI_Wait(&awaited, MPI_STATUS_IGNORE);
  CHECK(letter == sent);
  MPI_Comm_free(&half);
}
