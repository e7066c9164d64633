// The policy `reproducible`, against the documented order written out as a recursion, and against the sequential form.
#include <tandem/algorithm/for_each.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/scan.hpp>

#include "../support/pairwise.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace {

using floats = std::vector<float>;
using tandem::reproducible;
using test::ill_conditioned;
using test::prefix_totals;
using test::to_device;
using test::to_host;

const std::vector<std::size_t> sizes{0, 1, 2, 3, 127, 128, 1'023, 1'024, 1'025, 3'072, 40'009, 1'050'629};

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
