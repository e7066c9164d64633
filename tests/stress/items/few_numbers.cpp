// A few quickly built scenarios, which between them use all that threads share: the workspaces and the pool.
#include "../support/catalogue.hpp"

const std::vector<stress::scenario>& stress::scenarios() {
  static const auto all = [] {
    std::vector<scenario> few;
    add_reductions<contiguous<number>>(few);
    return few;
  }();
  return all;
}
