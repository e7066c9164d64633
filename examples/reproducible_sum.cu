// Sums a million terms of the harmonic series as floats. It prints the same bits on every backend and at any number of
// threads, where an ordinary sum's last digits vary.
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>

#include <cstdio>

namespace {

struct harmonic_term {
  TANDEM_HOST_DEVICE float operator()(std::ptrdiff_t i) const { return 1.0F / static_cast<float>(i + 1); }
};

}  // namespace

int main() try {
  tandem::device_vector<float> terms(1'000'000);
  tandem::tabulate(terms.begin(), terms.end(), harmonic_term{});
  const float sum = tandem::reduce(tandem::reproducible, terms.begin(), terms.end());
  std::printf("%a\n", sum);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
