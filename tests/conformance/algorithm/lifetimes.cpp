// Results that refer to a function's arguments, or into an iterator, are used while those live.
#include <tandem/algorithm/extrema.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/merge.hpp>
#include <tandem/algorithm/transform.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/utility/zip_function.hpp>

#include "../support/probes.hpp"

namespace {

using ints = std::vector<int>;
using test::to_host;

struct tied_in_reverse {
  TANDEM_HOST_DEVICE tandem::tuple<const int&, const int&> operator()(const int& a, const int& b) const {
    return tandem::tie(b, a);
  }
};

struct tied_twice {
  TANDEM_HOST_DEVICE tandem::tuple<const int&, const int&> operator()(const int& a) const { return tandem::tie(a, a); }
};

/// Given narrower numbers, it returns a reference to a temporary.
struct wide_reference {
  TANDEM_HOST_DEVICE const long& operator()(const long& a) const { return a; }
  TANDEM_HOST_DEVICE const long& operator()(const long& a, const long& b) const { return a < b ? b : a; }
};

/// Returns a reference into itself, and spoils it as it ends.
struct tens {
  int table[4] = {0, 10, 20, 30};

  tens() = default;
  tens(const tens&) = default;
  tens& operator=(const tens&) = default;
  TANDEM_HOST_DEVICE ~tens() {
    for (volatile int& entry : table) entry = -1;
  }
  TANDEM_HOST_DEVICE const int& operator()(int i) const { return table[i % 4]; }
};

ints numbers(int size, int modulus = INT32_MAX, int scale = 1) {
  ints all;
  for (int i = 0; i < size; ++i) all.push_back(i % modulus * scale);
  return all;
}

constexpr int size = 300'001;  // Enough for the kernels that hold several results at once.
const tandem::counting_iterator<int> counted(0);

}  // namespace

TEST_CASE("a function may return references to its arguments", "[primitive]") {
  const tandem::device_vector<int> sevens(size, 7);
  tandem::device_vector<int> left(size);
  tandem::device_vector<int> right(size);
  const auto both = tandem::make_zip_iterator(left.begin(), right.begin());

  tandem::transform(counted, counted + size, sevens.begin(), both, tied_in_reverse{});
  CHECK(test::same_items(to_host(left), ints(size, 7)));
  CHECK(test::same_items(to_host(right), numbers(size)));

  tandem::transform(counted, counted + size, both, tied_twice{});
  CHECK(test::same_items(to_host(left), numbers(size)));

  tandem::copy_n(tandem::make_transform_iterator(counted + 5, tied_twice{}), 3, both);
  CHECK(to_host(right.begin(), right.begin() + 4) == ints{5, 6, 7, 3});
}

TEST_CASE("a function may return a reference to an argument that was converted for it") {
  tandem::device_vector<int> items{3, -1, 0};
  tandem::device_vector<long> out(3);
  tandem::transform(items.begin(), items.end(), counted, out.begin(), wide_reference{});
  CHECK(to_host(out) == std::vector<long>{3, 1, 2});

  const auto zipped = tandem::make_zip_iterator(counted + 1, items.begin());
  tandem::transform(zipped, zipped + 3, out.begin(), tandem::make_zip_function(wide_reference{}));
  CHECK(to_host(out) == std::vector<long>{3, 2, 3});

  tandem::copy_n(tandem::device, tandem::make_transform_iterator(test::raw(items), wide_reference{}), 3, out.begin());
  CHECK(to_host(out) == std::vector<long>{3, -1, 0});
}

TEST_CASE("an iterator may yield a reference into its own function", "[primitive]") {
  auto positions = test::to_device(numbers(size));
  const auto first = tandem::make_transform_iterator(test::raw(positions), tens{});
  const auto last = first + size;
  const auto device = tandem::device;
  tandem::device_vector<int> out(size);

  tandem::copy(device, first, last, out.begin());
  CHECK(test::same_items(to_host(out), numbers(size, 4, 10)));
  CHECK(tandem::find(device, first, last, 30) - first == 3);
  CHECK(tandem::max_element(device, first, last) - first == 3);

  tandem::copy_n(device, tandem::make_reverse_iterator(first + 4), 4, out.begin());
  CHECK(to_host(out.begin(), out.begin() + 4) == ints{30, 20, 10, 0});
  tandem::copy_n(device, tandem::make_permutation_iterator(first, counted + 2), 3, out.begin());
  CHECK(to_host(out.begin(), out.begin() + 3) == ints{20, 30, 0});
  tandem::merge(device, first, first + 4, counted + 19, counted + 22, out.begin());
  CHECK(to_host(out.begin(), out.begin() + 7) == ints{0, 10, 19, 20, 20, 21, 30});

  const int two[] = {1, 2};
  CHECK(tandem::make_transform_iterator(two + 0, tens{})[1] == 20);
}
