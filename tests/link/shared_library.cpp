// Built twice, into libraries that share most of their instances of Tandem's templates. ENTRY names the function.
#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/algorithm/scan.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/utility/placeholders.hpp>

/// Sums the odd ones among the running totals of the numbers below `size`.
extern "C" long ENTRY(int size) {
  tandem::device_vector<long> totals(size);
  tandem::device_vector<long> odd(size);
  tandem::sequence(totals.begin(), totals.end());
  tandem::inclusive_scan(totals.begin(), totals.end(), totals.begin());
  const auto end = tandem::copy_if(totals.begin(), totals.end(), odd.begin(), tandem::placeholders::_1 % 2);
  return tandem::reduce(odd.begin(), end);
}
