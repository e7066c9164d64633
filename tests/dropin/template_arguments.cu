// In a class that befriends its own template, nvcc looks the defaults of a template argument up in the wrong namespace.
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/offset_iterator.h>
#include <thrust/iterator/shuffle_iterator.h>
#include <thrust/system/cpp/vector.h>
#include <thrust/universal_vector.h>

#include <support/data.hpp>

namespace library {

template <class T, template <class> class Template>
struct holder {
  template <class, template <class> class>
  friend struct holder;
  Template<T> held;
};

template <class T, template <class> class Template>
inline constexpr bool holds = std::is_same_v<decltype(holder<T, Template>::held), Template<T>>;

}  // namespace library

static_assert(library::holds<int, thrust::host_vector>);
static_assert(library::holds<int, thrust::universal_vector>);
static_assert(library::holds<int, thrust::cpp::vector>);
static_assert(library::holds<int, thrust::cpp::universal_vector>);
static_assert(library::holds<int*, thrust::offset_iterator>);
static_assert(library::holds<int, thrust::shuffle_iterator>);

TEST_CASE("device_vector serves as a template of one parameter") {
  const library::holder<int, thrust::device_vector> sevens{thrust::device_vector<int>(3, 7)};
  CHECK(test::to_host(sevens.held) == std::vector<int>(3, 7));
}
