// Items that no vendor takes: over-aligned, without a default constructor, and with copies of their own.
#include "../support/catalogue.hpp"

namespace {

/// Reads as another number if it has ever lain at a misaligned address, or if one of its ends was lost.
class alignas(64) over_aligned {
 public:
  TANDEM_HOST_DEVICE explicit over_aligned(stress::number value) : head_(value), tail_(~value) {}
  TANDEM_HOST_DEVICE over_aligned(const over_aligned& other) : over_aligned(other.value()) {}
  TANDEM_HOST_DEVICE over_aligned& operator=(const over_aligned& other) {
    head_ = other.value();
    tail_ = ~head_;
    return *this;
  }

  TANDEM_HOST_DEVICE explicit operator stress::number() const { return value(); }
  TANDEM_HOST_DEVICE bool operator<(const over_aligned& other) const { return value() < other.value(); }
  TANDEM_HOST_DEVICE bool operator==(const over_aligned& other) const { return value() == other.value(); }

 private:
  TANDEM_HOST_DEVICE stress::number value() const {
    const bool is_sound = reinterpret_cast<std::uintptr_t>(this) % alignof(over_aligned) == 0 && tail_ == ~head_;
    return is_sound ? head_ & stress::number_mask : 0xBAD;
  }

  stress::number head_;
  alignas(32) stress::number tail_;
};

}  // namespace

const std::vector<stress::scenario>& stress::scenarios() {
  static const auto all = every_algorithm<contiguous<over_aligned>>();
  return all;
}
