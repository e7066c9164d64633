// What stands for an item behaves as the item would.
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/host_vector.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/complex.hpp>

#include "support/data.hpp"

/// Its sum refers to the operands, as an expression template does.
struct lazy {
  struct sum {
    const lazy& left;
    const lazy& right;
  };
  sum operator+(const lazy& other) const { return {*this, other}; }
};

namespace {

using ints = std::vector<int>;

struct length {
  int metres;
  TANDEM_HOST_DEVICE length operator+(const length& other) const { return {metres + other.metres}; }
  TANDEM_HOST_DEVICE bool operator<(const length& other) const { return metres < other.metres; }
};

struct particle {
  int id;
  int charge;
};

struct charge_of {
  TANDEM_HOST_DEVICE int& operator()(particle& item) const { return item.charge; }
};

/// It reads the item to choose the member.
struct larger_of {
  template <class Particle>
  TANDEM_HOST_DEVICE auto& operator()(Particle& item) const {
    return item.id > item.charge ? item.id : item.charge;
  }
};

template <class A, class B>
using sum_t = decltype(std::declval<A>() + std::declval<B>());
template <class A, class B>
using equality_t = decltype(std::declval<A>() == std::declval<B>());
template <class A, class B>
using order_t = decltype(std::declval<A>() < std::declval<B>());
using tandem::detail::is_valid;

static_assert(std::is_convertible_v<int*, tandem::pointer<int, tandem::host_system_tag>>);
static_assert(!std::is_convertible_v<int*, tandem::device_ptr<int>>);
static_assert(!is_valid<sum_t, tandem::device_reference<lazy>, tandem::device_reference<lazy>>);
static_assert(is_valid<equality_t, tandem::device_ptr<int>, tandem::device_ptr<const int>>);
static_assert(is_valid<equality_t, tandem::device_ptr<int>, tandem::device_ptr<void>>);
static_assert(!is_valid<equality_t, tandem::device_ptr<int>, tandem::device_ptr<float>>);
static_assert(!is_valid<order_t, tandem::device_ptr<int>, tandem::pointer<int, tandem::host_system_tag>>);

}  // namespace

TEST_CASE("device references take the operators of a class") {
  using number = tandem::complex<float>;
  const auto waves = test::to_device(std::vector<number>{{1, 2}, {3, -5}});
  CHECK(waves[0] + waves[1] == number(4, -3));
  CHECK(waves[0] * 2.0F - number(1, 1) == number(1, 3));
  CHECK(2.0F * waves[1] == -waves[1] * -2.0F);
  CHECK((waves[0] != waves[1] && waves[0] == waves.front() && number(1, 2) == waves[0] && waves[1] != number(1, 2)));

  const auto lengths = test::to_device(std::vector<length>{{2}, {5}});
  CHECK((lengths[0] + lengths[1]).metres == 7);
  CHECK((lengths[0] < lengths[1] && lengths[0] < length{3} && !(length{3} < lengths[0])));
}

TEST_CASE("a transform iterator writes the member that its function picks") {
  auto items = test::to_device(std::vector<particle>(100, {7, -1}));
  const auto charges = tandem::make_transform_iterator(items.begin(), charge_of{});
  tandem::sequence(charges, charges + 100);
  CHECK(tandem::reduce(charges, charges + 100) == 4950);
  charges[3] += 2;

  const auto larger = tandem::make_transform_iterator(items.begin(), larger_of{});
  larger[3] = 30;
  larger[50] = 31;
  const auto result = test::to_host(items);
  CHECK(ints{result[3].id, result[3].charge, result[50].id, result[50].charge} == ints{30, 5, 7, 31});
}

TEST_CASE("a zip iterator's items are assigned and swapped through") {
  ints keys{3, 1, 2};
  std::vector<char> letters{'c', 'a', 'b'};
  const auto rows = tandem::make_zip_iterator(keys.data(), letters.data());
  std::sort(rows, rows + 3);
  CHECK(keys == ints{1, 2, 3});
  CHECK(letters == std::vector<char>{'a', 'b', 'c'});

  auto first = rows[0];
  auto last = rows[2];
  using std::swap;
  swap(first, last);
  CHECK(keys == ints{3, 2, 1});
  swap(first, last);

  const tandem::device_vector<tandem::tuple<int, char>> stored(1, tandem::make_tuple(9, 'z'));
  rows[0] = stored[0];
  const auto [key, letter] = rows[0];
  CHECK(key == 9);
  CHECK(letter == 'z');

  const auto nested = tandem::make_zip_iterator(rows, keys.data() + 1);
  const tandem::tuple<tandem::tuple<int, char>, long> copy = *nested;
  CHECK(copy == tandem::make_tuple(tandem::make_tuple(9, 'z'), 2));
}

TEST_CASE("reverse iterators mix with the standard's") {
  tandem::host_vector<int> items{1, 2, 3};
  const std::reverse_iterator<tandem::host_vector<int>::iterator> last = items.rbegin();
  const tandem::host_vector<int>::const_reverse_iterator back = last;
  CHECK(*last == 3);
  CHECK(back[1] == 2);
  const tandem::host_vector<particle> particles{{1, 2}, {3, 4}};
  CHECK(particles.rbegin()->id == 3);
  CHECK((last == items.rbegin() && items.rend() - last == 3 && last < items.rend()));
}
