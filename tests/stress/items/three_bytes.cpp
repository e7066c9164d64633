// Items of a size that divides no word. They go through the vendors' libraries, and are built with TANDEM_CHECKED.
#include "../support/catalogue.hpp"

namespace {

struct three_bytes {
  unsigned char bytes[3];

  three_bytes() = default;
  TANDEM_HOST_DEVICE explicit three_bytes(stress::number value) : bytes() {
    for (int i = 0; i < 3; ++i) bytes[i] = static_cast<unsigned char>(value >> 8 * i);
  }
  TANDEM_HOST_DEVICE explicit operator stress::number() const { return value(); }
  TANDEM_HOST_DEVICE stress::number value() const { return bytes[0] | bytes[1] << 8 | bytes[2] << 16; }
  TANDEM_HOST_DEVICE three_bytes operator+(const three_bytes& other) const {
    return three_bytes(value() + other.value());
  }
  TANDEM_HOST_DEVICE three_bytes operator*(std::size_t times) const { return three_bytes(value() * times); }
  TANDEM_HOST_DEVICE bool operator<(const three_bytes& other) const { return value() < other.value(); }
  TANDEM_HOST_DEVICE bool operator==(const three_bytes& other) const { return value() == other.value(); }
};

}  // namespace

const std::vector<stress::scenario>& stress::scenarios() {
  static const auto all = every_form<contiguous<three_bytes>>();
  return all;
}
