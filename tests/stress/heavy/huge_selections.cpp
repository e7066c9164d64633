// Each keeps more items than the seam, so that positions in the output pass it too.
#include "../support/huge.hpp"

#include <tandem/algorithm/copy_if.hpp>
#include <tandem/algorithm/find.hpp>
#include <tandem/algorithm/partition.hpp>
#include <tandem/algorithm/remove.hpp>
#include <tandem/algorithm/unique.hpp>
#include <tandem/enqueue/find.hpp>
#include <tandem/enqueue/select.hpp>

using namespace stress;
using namespace tandem::placeholders;

TEST_CASE("copy_if and remove keep their items in order") {
  AT_EACH_SEAM();
  bytes items = phases(size);
  const position kept = size - periods;
  expect_output("copy_if with a stencil", kept, AT_I(nonzero_position(i)),
                [&](auto out) { return tandem::copy_if(positions, positions + size, items.begin(), out, _1 != 0); });
  bytes out(size);
  CHECK(tandem::copy_if(items.begin(), items.end(), out.begin(), _1 != 0) - out.begin() == kept);
  expect("copy_if", out, size, AT_I(i < kept ? phase(nonzero_position(i)) : 0));
  CHECK(tandem::remove(items.begin(), items.end(), 0) - items.begin() == kept);
  expect("remove", items, kept, AT_I(phase(nonzero_position(i))));
}

TEST_CASE("partitions put more items than the seam on either side") {
  AT_EACH_SEAM();
  bytes items = phases(size);
  bytes zeros(periods, 9);
  expect_output("stable_partition_copy", size - periods, AT_I(phase(nonzero_position(i))), [&](auto rejected) {
    return tandem::stable_partition_copy(items.begin(), items.end(), zeros.begin(), rejected, _1 == 0).second;
  });
  expect("stable_partition_copy's other side", zeros, periods, AT_I(0));

  const position kept = size - periods;
  CHECK(tandem::stable_partition(items.begin(), items.end(), _1 != 0) - items.begin() == kept);
  expect("stable_partition", items, size, AT_I(i < kept ? phase(nonzero_position(i)) : 0));
  CHECK(tandem::partition_point(items.begin(), items.end(), _1 != 0) - items.begin() == kept);
  CHECK(tandem::is_partitioned(items.begin(), items.end(), _1 != 0));
}

TEST_CASE("unique takes more runs than the seam, and a run that lies on it") {
  AT_EACH_SEAM();
  bytes keys = bytes_of(size, AT_I(i / 1'000));
  const position runs = (size + 999) / 1'000;
  CHECK(tandem::unique(keys.begin(), keys.end()) - keys.begin() == runs);
  expect("unique", keys, runs, AT_I(i));

  tandem::tabulate(keys.begin(), keys.end(), AT_I(phase(i) == 0 ? 1 : phase(i)));
  bytes values = bytes_of(size, AT_I(i % 241));
  const position kept = size - periods;
  CHECK(tandem::unique_count(keys.begin(), keys.end()) == kept);
  CHECK(tandem::unique_by_key(keys.begin(), keys.end(), values.begin()).second - values.begin() == kept);
  expect("unique_by_key's keys", keys, kept, AT_I(phase(nonzero_position(i))));
  expect("unique_by_key's values", values, kept, AT_I((nonzero_position(i) - (i % (period - 1) == 0)) % 241));
}

TEST_CASE("the calls that never wait write counts and positions past the seam") {
  AT_EACH_SEAM();
  bytes items = phases(size);
  const position kept = size - periods;
  tandem::device_vector<position> answers(2);
  tandem::enqueue::stable_partition(items.begin(), items.end(), answers.begin(), _1 != 0);
  tandem::enqueue::find(items.begin(), items.end(), answers.begin() + 1, 0);
  CHECK(answers[0] == kept);
  CHECK(answers[1] == kept);
  expect("enqueue::stable_partition", items, size, AT_I(i < kept ? phase(nonzero_position(i)) : 0));
}
