// The policy `reproducible`, against the documented order written out as a recursion, and against the sequential form.
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/reduce_by_key.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/scan_by_key.hpp>

#include <cmath>
#include <optional>

#include "../support/probes.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace {

using floats = std::vector<float>;
using tandem::reproducible;
using test::to_device;
using test::to_host;

const std::vector<std::size_t> sizes{0, 1, 2, 3, 127, 128, 1'023, 1'024, 1'025, 3'072, 40'009, 1'050'629};

/// Signs and magnitudes vary so much that nearly any other order gives other bits.
floats ill_conditioned(std::size_t size, unsigned seed = 1) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<float> draw(-1, 1);
  floats items(size);
  for (float& item : items) item = std::ldexp(draw(engine), static_cast<int>(engine() % 24));
  return items;
}

template <class T, class Op>
T block_total(const T* first, std::size_t size, Op op) {
  return size == 1 ? *first : op(block_total(first, size / 2, op), block_total(first + size / 2, size / 2, op));
}

/// The total of each prefix that has items: that of a shorter one, and the block for the lowest bit of its length.
template <class T, class Op = std::plus<>>
std::vector<T> prefix_totals(const std::vector<T>& items, const std::optional<T>& init, Op op = {}) {
  std::vector<T> totals;
  for (std::size_t count = 1; count <= items.size(); ++count) {
    const std::size_t shorter = count & (count - 1);
    const T block = block_total(items.data() + shorter, count - shorter, op);
    totals.push_back(shorter > 0 ? op(totals[shorter - 1], block) : init ? op(*init, block) : block);
  }
  return totals;
}

template <class T, class Op>
void check_all(const std::vector<T>& source, T init, Op op) {
  CAPTURE(source.size());
  auto items = to_device(source);
  auto out = items;
  tandem::inclusive_scan(reproducible, items.begin(), items.end(), out.begin(), op);
  CHECK(test::same_items(to_host(out), prefix_totals<T>(source, std::nullopt, op)));

  std::vector<T> expected = prefix_totals<T>(source, init, op);
  tandem::inclusive_scan(reproducible, items.begin(), items.end(), out.begin(), init, op);
  CHECK(test::same_items(to_host(out), expected));

  expected.insert(expected.begin(), init);
  CHECK(tandem::reduce(reproducible, items.begin(), items.end(), init, op) == expected.back());
  expected.pop_back();
  tandem::exclusive_scan(reproducible, items.begin(), items.end(), items.begin(), init, op);
  CHECK(test::same_items(to_host(items), expected));
}

struct square {
  TANDEM_HOST_DEVICE float operator()(float item) const { return item * item; }
};

struct sum_in_one_thread {
  const float* items;
  std::size_t size;
  TANDEM_HOST_DEVICE void operator()(float& total) const { total = tandem::reduce(reproducible, items, items + size); }
};

}  // namespace

TEST_CASE("reproducible sums and scans of floats have the bits of the pairwise order", "[primitive]") {
  for (const std::size_t size : sizes) check_all(ill_conditioned(size), 0.3F, tandem::plus<>{});
  const floats source = ill_conditioned(40'009);
  CHECK(prefix_totals<float>(source, std::nullopt).back() != std::accumulate(source.begin(), source.end(), 0.0F));
}

TEST_CASE("reproducible totals keep their operands in order, whatever the items' width", "[primitive]") {
  for (const std::size_t size : test::few_sizes) {
    check_all(test::random_items<test::affine>(size), test::affine(5), test::compose{});
  }
  check_all(test::random_items<test::wide<512>>(2'051), test::wide<512>(5), tandem::plus<>{});
}

TEST_CASE("reproducible totals do not depend on alignment, streams or the sequential form", "[primitive]") {
  const floats source = ill_conditioned(40'009);
  const floats expected = prefix_totals<float>(floats(source.begin() + 1, source.end()), 0.0F);
  auto items = to_device(source);
  const tandem::stream stream;
  tandem::device_vector<float> totals(2);
  tandem::reduce_into(reproducible.on(stream), items.begin() + 1, items.end(), totals.begin());
  tandem::for_each(totals.begin() + 1, totals.end(), sum_in_one_thread{test::raw(items) + 1, expected.size()});
  CHECK(to_host(totals) == floats(2, expected.back()));

  tandem::inclusive_scan(tandem::reproducible_nosync.on(stream), items.begin() + 1, items.end(), items.begin() + 1);
  stream.synchronize();
  CHECK(test::same_items(to_host(items.begin() + 1, items.end()), expected));
}

TEST_CASE("reproducible products are rounded before they are added", "[primitive]") {
  for (const std::size_t size : {2, 3, 4, 5, 6, 7, 8, 1'024, 40'009}) {
    const floats left = ill_conditioned(size, static_cast<unsigned>(size));
    floats products(size);
    std::transform(left.begin(), left.end(), products.begin(), square{});
    const floats expected = prefix_totals<float>(products, 0.0F);
    auto items = to_device(left);
    CHECK(tandem::inner_product(reproducible, items.begin(), items.end(), items.begin(), 0.0F) == expected.back());
    tandem::transform_inclusive_scan(reproducible, items.begin(), items.end(), items.begin(), square{},
                                     tandem::plus<>{});
    CHECK(test::same_items(to_host(items), expected));
  }
}

TEST_CASE("reproducible totals by key are the same from run to run", "[primitive]") {
  const std::size_t size = 600'000;
  const auto keys = to_device(test::random_runs(size, 400'000));
  const auto run = [&](const floats& source, const auto& policy) {
    const auto values = to_device(source);
    tandem::device_vector<float> out(2 * size);
    tandem::inclusive_scan_by_key(policy, keys.begin(), keys.end(), values.begin(), out.begin());
    const auto ends = tandem::reduce_by_key(policy, keys.begin(), keys.end(), values.begin(),
                                            tandem::make_discard_iterator(), out.begin() + size);
    return to_host(out.begin(), ends.second);
  };
  const floats whole_numbers = test::random_items<float>(size, -9, 9);
  CHECK(test::same_items(run(whole_numbers, reproducible), run(whole_numbers, tandem::device)));
  const floats source = ill_conditioned(size);
  const floats first_run = run(source, reproducible);
  for (int again = 0; again < 4; ++again) CHECK(test::same_items(run(source, reproducible), first_run));
}

#ifdef _OPENMP
TEST_CASE("reproducible totals do not depend on the number of threads") {
  const int before = omp_get_max_threads();
  for (const int threads : {1, 3, 7}) {
    omp_set_num_threads(threads);
    for (const std::size_t size : {32'768, 40'009}) check_all(ill_conditioned(size), 0.3F, tandem::plus<>{});
  }
  omp_set_num_threads(before);
}
#endif
