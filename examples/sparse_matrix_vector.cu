// Multiplies a sparse matrix by a vector in one call, whose speed does not depend on how the entries fall into rows.
//
// The matrix is the Laplacian of a star: one row has an entry for each node, and the others have two.
#include <tandem/algorithm/segmented_reduce.hpp>
#include <tandem/algorithm/tabulate.hpp>
#include <tandem/container/device_vector.hpp>
#include <tandem/iterator/permutation_iterator.hpp>
#include <tandem/iterator/transform_iterator.hpp>
#include <tandem/iterator/zip_iterator.hpp>
#include <tandem/utility/zip_function.hpp>

#include <cstdio>
#include <vector>

namespace {

/// Compressed sparse rows.
struct sparse_matrix {
  tandem::device_vector<int> row_offsets;
  tandem::device_vector<int> columns;
  tandem::device_vector<double> entries;
};

tandem::device_vector<double> multiply(const sparse_matrix& a, const tandem::device_vector<double>& x) {
  const auto factors =
      tandem::make_zip_iterator(a.entries.begin(), tandem::make_permutation_iterator(x.begin(), a.columns.begin()));
  const auto products =
      tandem::make_transform_iterator(factors, tandem::make_zip_function(tandem::multiplies<double>{}));
  const auto rows = tandem::by_offsets(a.row_offsets.begin(), a.row_offsets.end());
  tandem::device_vector<double> y(a.row_offsets.size() - 1);
  tandem::segmented_reduce(products, products + a.entries.size(), rows, y.begin(), 0.0);
  return y;
}

sparse_matrix star_laplacian(int leaves) {
  std::vector<int> row_offsets{0};
  std::vector<int> columns;
  std::vector<double> entries;
  for (int row = 0; row <= leaves; ++row) {
    for (int column = 0; column <= (row == 0 ? leaves : row); column += row == 0 ? 1 : row) {
      columns.push_back(column);
      entries.push_back(column != row ? -1 : row == 0 ? leaves : 1);
    }
    row_offsets.push_back(static_cast<int>(columns.size()));
  }
  return {row_offsets, columns, entries};
}

}  // namespace

int main() try {
  constexpr int leaves = 100'000;
  tandem::device_vector<double> x(leaves + 1);
  tandem::sequence(x.begin(), x.end());
  const tandem::device_vector<double> y = multiply(star_laplacian(leaves), x);
  std::printf("hub %.0f, first leaf %.0f, last leaf %.0f\n", double{y[0]}, double{y[1]}, double{y[leaves]});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
