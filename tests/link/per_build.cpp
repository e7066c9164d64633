// Compiled with two sets of flags, for per_build.py. It reaches each way from the interface to a kernel, a stream or
// OpenMP.
#include <tandem/container/stream_vector.hpp>
#include <tandem/execution/devices.hpp>
#include <tandem/execution/graph.hpp>
#include <tandem/tandem.hpp>

#if !TANDEM_HAS_GPU
#include "../stress/support/catalogue.hpp"

auto every_algorithm() { return stress::every_form<stress::contiguous<stress::number>>(); }
#endif

/// Only kernels can make, copy and end it.
struct item {
  int number = 0;

  TANDEM_HOST_DEVICE item() {}                                          // NOLINT(modernize-use-equals-default)
  TANDEM_HOST_DEVICE item(const item& other) : number(other.number) {}  // NOLINT(modernize-use-equals-default)
  TANDEM_HOST_DEVICE ~item() { number = 0; }
  item& operator=(const item&) = default;
  TANDEM_HOST_DEVICE bool operator==(const item& other) const { return number == other.number; }
};

template <class Vector>
bool use_vector(std::vector<typename Vector::value_type>& on_host) {
  using T = typename Vector::value_type;
  const T value{};
  Vector all[] = {Vector(),
                  Vector(3),
                  Vector(3, value),
                  Vector(3, tandem::default_init),
                  Vector(on_host),
                  Vector{value},
                  Vector(on_host.begin(), on_host.end()),
                  Vector(tandem::host_vector<T>(2))};
  Vector items = all[0];
  Vector others(items, items.get_allocator());
  items = others;
  items = on_host;
  items = {value};
  items = tandem::host_vector<T>(2);
  others = Vector(std::move(all[1]), items.get_allocator());
  items.reserve(9);
  items.resize(4);
  items.resize(5, value);
  items.assign(2, value);
  items.push_back(value);
  items.insert(items.begin(), value);
  items.insert(items.begin(), 2, value);
  items.insert(items.begin(), {value});
  items.erase(items.begin());
  items.pop_back();
  items.shrink_to_fit();
  items[0] = value;
  items[0] = items[1];
  using std::swap;
  swap(items, others);
  tandem::swap(items[0], items[1]);
  others.clear();
  on_host[0] = items[0];
  tandem::copy(items.rbegin(), items.rend(), on_host.begin());

  tandem::device_delete(tandem::device_new<T>(2), 2);
  const auto owned = tandem::device_make_unique<T>();
  return items == others && items != on_host;
}

template bool use_vector<tandem::device_vector<int>>(std::vector<int>&);
template bool use_vector<tandem::device_vector<item>>(std::vector<item>&);
template bool use_vector<tandem::universal_vector<item>>(std::vector<item>&);

template <class T>
T use_runtime(const tandem::stream& stream, const std::vector<T>& on_host) {
  using vector = tandem::stream_vector<T>;
  vector items(stream, 3);
  vector others(stream, on_host.begin(), on_host.end());
  tandem::graph(stream, [&] { items = vector(stream, 2, T()); }).launch(stream);
  others = items;
  items.assign(9, others.front());
  tandem::event done;
  done.record(stream);
  stream.wait(done);
  tandem::elapsed(done, done);
  tandem::set_device(tandem::device_count() - 1);
  tandem::check_launch();
  return vector(items).back();
}

template int use_runtime(const tandem::stream&, const std::vector<int>&);
template item use_runtime(const tandem::stream&, const std::vector<item>&);

int use_algorithms(tandem::device_vector<int>& items, const tandem::stream& stream) {
  const auto first = items.begin();
  const auto last = items.end();
  ++items[0];
  items[1] += 2;
  tandem::sort(first, last);
  tandem::inclusive_scan(tandem::device_nosync.on(stream), first, last, first);
  tandem::copy_if(first, last, first, tandem::negate<int>{});
  tandem::adjacent_difference(first, last, first);
  tandem::partition(first, last, tandem::negate<int>{});
  tandem::lower_bound(first, last, first, last, first);
  tandem::enqueue::max_element(first, last, first);
  tandem::return_temporary_buffer(tandem::device, tandem::get_temporary_buffer<int>(tandem::device, 1).first, 1);
  tandem::free(tandem::device, tandem::malloc<int>(tandem::device, 1));
  stream.synchronize();
  tandem::release_scratch();
  return tandem::reduce(first, last);
}
