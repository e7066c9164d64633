#include "support/shares.hpp"
#include "support/traffic.hpp"

#include <tandem/iterator/discard_iterator.hpp>

namespace {

using test::to_device;
using test::to_host;
using test::world;

/// The map x -> scale x + shift, which has no default constructor. Composing two does not commute.
struct affine {
  unsigned scale;
  unsigned shift;
  TANDEM_HOST_DEVICE affine(unsigned a, unsigned b) : scale(a), shift(b) {}
  TANDEM_HOST_DEVICE affine then(affine next) const { return {scale * next.scale, shift * next.scale + next.shift}; }
  bool operator==(const affine& other) const { return scale == other.scale && shift == other.shift; }
};

struct compose {
  DEVICE_ONLY affine operator()(affine a, affine b) const {
    test::expect_device();
    return a.then(b);
  }
};

affine compose_on_host(affine a, affine b) { return a.then(b); }

std::vector<affine> random_maps(std::size_t size) {
  std::vector<affine> maps;
  for (const int item : test::random_items(size)) maps.emplace_back(2 * item + 1, item + maps.size());
  return maps;
}

struct exclusive_or {
  DEVICE_ONLY long operator()(long a, long b) const {
    test::expect_device();
    return a ^ b;
  }
};

struct is_above {
  int bound;
  DEVICE_ONLY bool operator()(int item) const { return item > bound; }
};

/// Not symmetric, and not transitive, so a run is right only if neighbours are compared, in their order.
struct is_next {
  DEVICE_ONLY bool operator()(int previous, int next) const {
    test::expect_device();
    return next == previous + 1;
  }
};

/// Keys whose runs, under `is_next`, have up to `longest` items.
std::vector<int> rising_runs(std::size_t size, int longest) {
  std::vector<int> keys = test::random_runs(size, longest);
  for (std::size_t i = 0; i < size; ++i) keys[i] = static_cast<int>(i) - 2 * keys[i];
  return keys;
}

}  // namespace

TEST_CASE("every rank gets the total, in which init counts once") {
  for (const std::size_t size : {0, 2, 700}) {
    const auto items = test::random_items(size, -20, 20);
    for (const test::share share : test::shares_of(size)) {
      CAPTURE(size, share.begin, share.end);
      const auto own = to_device(share.of(items));
      CHECK(tandem::reduce(world(), own.begin(), own.end(), 100) == std::accumulate(items.begin(), items.end(), 100));
      CHECK(tandem::reduce(world(), own.begin(), own.end(), 1L << 40, exclusive_or{}) ==
            std::accumulate(items.begin(), items.end(), 1L << 40, std::bit_xor<long>()));
    }
  }
}

TEST_CASE("the calls that are reductions take three collectives", "[short]") {
  const auto items = test::random_items(500, -20, 20);
  const std::vector<int> own = test::even_share(items.size()).of(items);
  const int sum = std::accumulate(items.begin(), items.end(), 0);
  test::traffic = {};
  CHECK(tandem::reduce(world(), own.begin(), own.end()) == sum);
  CHECK(tandem::transform_reduce(world(), own.begin(), own.end(), tandem::negate<>(), 5, tandem::plus<>()) == 5 - sum);
  CHECK(tandem::inner_product(world(), own.begin(), own.end(), own.begin(), 1L) ==
        std::inner_product(items.begin(), items.end(), items.begin(), 1L));
  CHECK(tandem::count(world(), own.begin(), own.end(), 3) == std::count(items.begin(), items.end(), 3));
  CHECK(test::traffic.collectives == 4 * 3);
}

TEST_CASE("a sum of floats has the same bits on every rank") {
  std::vector<float> items = test::random_items<float>(900);
  for (float& item : items) item = 1 / (item + 0.37F);
  const std::vector<float> own = test::even_share(items.size()).of(items);
  const float sum = tandem::reduce(world(), own.begin(), own.end());
  int bits = 0;
  std::memcpy(&bits, &sum, sizeof(bits));
  CHECK(test::joined({bits}) == std::vector<int>(test::ranks_in(), bits));
}

TEST_CASE("one item on any rank decides a test") {
  const auto items = test::positions(9);
  for (const test::share share : test::shares_of(items.size())) {
    const auto own = to_device(share.of(items));
    CHECK(tandem::count_if(world(), own.begin(), own.end(), is_above{2}) == 6);
    CHECK(tandem::all_of(world(), own.begin(), own.end(), is_above{-1}));
    CHECK_FALSE(tandem::all_of(world(), own.begin(), own.end(), is_above{0}));
    CHECK(tandem::any_of(world(), own.begin(), own.end(), is_above{7}));
    CHECK_FALSE(tandem::any_of(world(), own.begin(), own.end(), is_above{8}));
    CHECK(tandem::none_of(world(), own.begin(), own.end(), is_above{8}));
    CHECK_FALSE(tandem::none_of(world(), own.begin(), own.end(), is_above{7}));
  }
}

TEST_CASE("is_sorted sees a fall within a rank, between ranks, and across empty ranks") {
  for (const test::share share : test::shares_of(7)) {
    for (int fall = 0; fall < 7; ++fall) {
      std::vector<int> items{1, 1, 2, 2, 3, 3, 4};
      items[fall] = 0;
      const auto own = to_device(share.of(items));
      CHECK(tandem::is_sorted(world(), own.begin(), own.end()) == (fall == 0));
    }
  }
}

TEST_CASE("scans keep the operands' order") {
  const affine init(3, 5);
  for (const std::size_t size : {0, 2, 700}) {
    const auto maps = random_maps(size);
    std::vector<affine> plain = maps, from_init = maps, before = maps;
    std::partial_sum(maps.begin(), maps.end(), plain.begin(), compose_on_host);
    std::inclusive_scan(maps.begin(), maps.end(), from_init.begin(), compose_on_host, init);
    std::exclusive_scan(maps.begin(), maps.end(), before.begin(), init, compose_on_host);
    for (const test::share share : test::shares_of(size)) {
      CAPTURE(size, share.begin, share.end);
      auto own = to_device(share.of(maps));
      auto out = own;
      CHECK(tandem::inclusive_scan(world(), own.begin(), own.end(), out.begin(), compose{}) == out.end());
      CHECK(to_host(out) == share.of(plain));
      tandem::inclusive_scan(world(), own.begin(), own.end(), out.begin(), init, compose{});
      CHECK(to_host(out) == share.of(from_init));
      CHECK(tandem::exclusive_scan(world(), own.begin(), own.end(), own.begin(), init, compose{}) == own.end());
      CHECK(to_host(own) == share.of(before));
    }
  }
}

TEST_CASE("scans add in the accumulator's type", "[short]") {
  const std::vector<unsigned char> own(2, 200);
  std::vector<int> out(2);
  const int earlier = 400 * test::rank_in();
  tandem::inclusive_scan(world(), own.begin(), own.end(), out.begin());
  CHECK(out == std::vector<int>{(earlier + 200) % 256, (earlier + 400) % 256});
  tandem::exclusive_scan(world(), own.begin(), own.end(), out.begin(), 0);
  CHECK(out == std::vector<int>{earlier, earlier + 200});
}

TEST_CASE("a run ends up on the first rank that it touches") {
  for (const auto& keys : {rising_runs(300, 2), rising_runs(300, 150), test::positions(40), test::positions(2)}) {
    const auto maps = random_maps(keys.size());
    const auto starts_run = [&](std::size_t i) { return i == 0 || keys[i] != keys[i - 1] + 1; };
    for (const test::share share : test::shares_of(keys.size())) {
      CAPTURE(keys.size(), share.begin, share.end);
      std::vector<int> first_keys;
      std::vector<affine> first_maps, totals;
      for (std::ptrdiff_t start = share.begin; start < share.end; ++start) {
        if (!starts_run(start)) continue;
        first_keys.push_back(keys[start]);
        first_maps.push_back(maps[start]);
        totals.push_back(maps[start]);
        for (std::size_t i = start + 1; i < keys.size() && !starts_run(i); ++i) {
          totals.back() = totals.back().then(maps[i]);
        }
      }

      auto own = to_device(share.of(keys));
      auto values = to_device(share.of(maps));
      const auto reduced = tandem::reduce_by_key(world(), own.begin(), own.end(), values.begin(), own.begin(),
                                                 values.begin(), is_next{}, compose{});
      CHECK(to_host(own.begin(), reduced.first) == first_keys);
      CHECK(to_host(values.begin(), reduced.second) == totals);

      own = to_device(share.of(keys));
      values = to_device(share.of(maps));
      const auto kept = tandem::unique_by_key(world(), own.begin(), own.end(), values.begin(), is_next{});
      CHECK(to_host(own.begin(), kept.first) == first_keys);
      CHECK(to_host(values.begin(), kept.second) == first_maps);

      own = to_device(share.of(keys));
      CHECK(to_host(own.begin(), tandem::unique(world(), own.begin(), own.end(), is_next{})) == first_keys);
    }
  }
}

TEST_CASE("reduce_by_key has its defaults, and takes an output that cannot be read", "[short]") {
  const std::vector<int> keys(3, 1);
  std::vector<int> counts(3);
  const auto ends = tandem::reduce_by_key(world(), keys.begin(), keys.end(), keys.begin(),
                                          tandem::make_discard_iterator(), counts.begin());
  counts.erase(ends.second, counts.end());
  CHECK(counts == std::vector<int>(test::rank_in() == 0 ? 1 : 0, 3 * test::ranks_in()));
}
