// Items that lie nowhere as a whole: tuples of two parts, one stored backwards and one in shuffled order.
#include "../support/catalogue.hpp"

#include <random>

namespace {

using parts = tandem::tuple<std::uint8_t, std::uint16_t>;

class scattered {
 public:
  explicit scattered(std::size_t size) : high_(size), low_(size) {
    std::vector<int> places(size);
    std::iota(places.begin(), places.end(), 0);
    std::shuffle(places.begin(), places.end(), std::mt19937(size));
    places_.assign(places.begin(), places.end());
  }

  auto begin() {
    return tandem::make_zip_iterator(high_.rbegin(), tandem::make_permutation_iterator(low_.data(), places_.data()));
  }

 private:
  tandem::device_vector<std::uint8_t> high_;
  tandem::device_vector<std::uint16_t> low_;
  tandem::device_vector<int> places_;
};

}  // namespace

template <>
struct stress::coding<parts> {
  TANDEM_HOST_DEVICE static parts encode(number value) {
    return {static_cast<std::uint8_t>(value >> 16), static_cast<std::uint16_t>(value)};
  }
  TANDEM_HOST_DEVICE static number decode(const parts& item) {
    return tandem::get<0>(item) << 16 | tandem::get<1>(item);
  }
};

const std::vector<stress::scenario>& stress::scenarios() {
  static const auto all = every_algorithm<scattered>();
  return all;
}
