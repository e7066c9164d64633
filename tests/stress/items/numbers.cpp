// Plain numbers side by side, which take the fastest paths.
#include "../support/catalogue.hpp"

const std::vector<stress::scenario>& stress::scenarios() {
  static const auto all = every_form<contiguous<number>>();
  return all;
}
