// Gives each algorithm a function that only the host can call. Under a device policy nvcc must name the function of
// each line in an error, and under the host's policies it must say nothing.
#include <tandem/tandem.hpp>

#include <string>

template <int Line>
struct host_only {
  int operator()() const { return 1; }
  int operator()(int) const { return 1; }
  int operator()(int, int) const { return 1; }
};

template <int Line>
struct host_only_item {
  int number;
  bool operator<(host_only_item) const { return true; }
  bool operator==(host_only_item) const { return true; }
  host_only_item operator+(host_only_item) const { return {}; }
};

#define HOST_ONLY \
  host_only<__LINE__> {}
#define HOST_ONLY_ITEMS static_cast<host_only_item<__LINE__>*>(raw)

using namespace tandem;  // NOLINT(google-build-using-namespace)

template <class Policy>
void call_algorithms(Policy on, int* a, int* b) {
  const plus<int> add;
  const negate<int> flip;
  const equal_to<int> same;
  for_each(on, a, b, HOST_ONLY);
  for_each_n(on, a, 1, HOST_ONLY);
  generate(on, a, b, HOST_ONLY);
  generate_n(on, a, 1, HOST_ONLY);
  tabulate(on, a, b, HOST_ONLY);
  transform(on, a, b, a, HOST_ONLY);
  transform(on, a, b, a, a, HOST_ONLY);
  transform_n(on, a, 1, a, HOST_ONLY);
  transform_if(on, a, b, a, flip, HOST_ONLY);
  transform_if(on, a, b, a, a, HOST_ONLY, flip);
  transform_if(on, a, b, a, a, a, add, HOST_ONLY);
  transform_if_n(on, a, 1, a, a, a, HOST_ONLY, flip);
  adjacent_difference(on, a, b, a, HOST_ONLY);
  gather_if(on, a, b, a, a, a, HOST_ONLY);
  scatter_if(on, a, b, a, a, a, HOST_ONLY);
  replace_if(on, a, b, HOST_ONLY, 0);
  replace_if(on, a, b, a, HOST_ONLY, 0);
  replace_copy_if(on, a, b, a, HOST_ONLY, 0);
  replace_copy_if(on, a, b, a, a, HOST_ONLY, 0);

  reduce(on, a, b, 0, HOST_ONLY);
  reduce_into(on, a, b, a, 0, HOST_ONLY);
  transform_reduce(on, a, b, HOST_ONLY, 0, add);
  inner_product(on, a, b, a, 0, add, HOST_ONLY);
  count_if(on, a, b, HOST_ONLY);
  unique_count(on, a, b, HOST_ONLY);
  min_element(on, a, b, HOST_ONLY);
  max_element(on, a, b, HOST_ONLY);
  minmax_element(on, a, b, HOST_ONLY);
  find_if(on, a, b, HOST_ONLY);
  find_if_not(on, a, b, HOST_ONLY);
  all_of(on, a, b, HOST_ONLY);
  any_of(on, a, b, HOST_ONLY);
  none_of(on, a, b, HOST_ONLY);
  mismatch(on, a, b, a, HOST_ONLY);
  equal(on, a, b, a, HOST_ONLY);
  is_sorted(on, a, b, HOST_ONLY);
  is_sorted_until(on, a, b, HOST_ONLY);
  is_partitioned(on, a, b, HOST_ONLY);
  partition_point(on, a, b, HOST_ONLY);
  lower_bound(on, a, b, 0, HOST_ONLY);
  upper_bound(on, a, b, a, b, a, HOST_ONLY);
  binary_search(on, a, b, 0, HOST_ONLY);
  equal_range(on, a, b, 0, HOST_ONLY);

  inclusive_scan(on, a, b, a, HOST_ONLY);
  exclusive_scan(on, a, b, a, 0, HOST_ONLY);
  transform_inclusive_scan(on, a, b, a, HOST_ONLY, add);
  transform_exclusive_scan(on, a, b, a, HOST_ONLY, 0, add);
  inclusive_scan_by_key(on, a, b, a, a, HOST_ONLY, add);
  exclusive_scan_by_key(on, a, b, a, a, 0, same, HOST_ONLY);
  reduce_by_key(on, a, b, a, a, a, HOST_ONLY, add);
  reduce_by_key(on, a, b, a, a, a, same, HOST_ONLY);
  segmented_inclusive_scan(on, a, b, by_offsets(a, b), a, HOST_ONLY);
  segmented_exclusive_scan(on, a, b, by_head_flags(a), a, 0, HOST_ONLY);
  segmented_reduce(on, a, b, by_bounds(a, b, a), a, 0, HOST_ONLY);

  copy_if(on, a, b, a, HOST_ONLY);
  copy_if(on, a, b, a, a, HOST_ONLY);
  remove_if(on, a, b, HOST_ONLY);
  remove_copy_if(on, a, b, a, HOST_ONLY);
  partition(on, a, b, HOST_ONLY);
  stable_partition(on, a, b, a, HOST_ONLY);
  partition_copy(on, a, b, a, a, HOST_ONLY);
  stable_partition_copy(on, a, b, a, a, a, HOST_ONLY);
  unique(on, a, b, HOST_ONLY);
  unique_copy(on, a, b, a, HOST_ONLY);
  unique_by_key(on, a, b, a, HOST_ONLY);
  unique_by_key_copy(on, a, b, a, a, a, HOST_ONLY);

  sort(on, a, b, HOST_ONLY);
  stable_sort(on, a, b, not_fn(HOST_ONLY));
  sort_by_key(on, a, b, a, HOST_ONLY);
  stable_sort_by_key(on, a, b, a, HOST_ONLY);
  segmented_sort(on, a, b, by_offsets(a, b), HOST_ONLY);
  segmented_sort_by_key(on, a, b, by_offsets(a, b), a, HOST_ONLY);
  merge(on, a, b, a, b, a, HOST_ONLY);
  merge_by_key(on, a, b, a, b, a, a, a, a, HOST_ONLY);
  set_union(on, a, b, a, b, a, HOST_ONLY);
  set_difference(on, a, b, a, b, a, HOST_ONLY);
  set_intersection(on, a, b, a, b, a, HOST_ONLY);
  set_symmetric_difference(on, a, b, a, b, a, HOST_ONLY);
  set_union_by_key(on, a, b, a, b, a, a, a, a, HOST_ONLY);
  set_difference_by_key(on, a, b, a, b, a, a, a, a, HOST_ONLY);
  set_intersection_by_key(on, a, b, a, b, a, a, a, HOST_ONLY);
  set_symmetric_difference_by_key(on, a, b, a, b, a, a, a, a, HOST_ONLY);

  enqueue::find_if(on, a, b, a, HOST_ONLY);
  enqueue::find_if_not(on, a, b, a, HOST_ONLY);
  enqueue::any_of(on, a, b, a, HOST_ONLY);
  enqueue::all_of(on, a, b, a, HOST_ONLY);
  enqueue::none_of(on, a, b, a, HOST_ONLY);
  enqueue::is_sorted(on, a, b, a, HOST_ONLY);
  enqueue::is_sorted_until(on, a, b, a, HOST_ONLY);
  enqueue::mismatch(on, a, b, a, a, HOST_ONLY);
  enqueue::equal(on, a, b, a, a, HOST_ONLY);
  enqueue::count_if(on, a, b, a, HOST_ONLY);
  enqueue::unique_count(on, a, b, a, HOST_ONLY);
  enqueue::min_element(on, a, b, a, HOST_ONLY);
  enqueue::max_element(on, a, b, a, HOST_ONLY);
  enqueue::minmax_element(on, a, b, a, HOST_ONLY);
  enqueue::reduce(on, a, b, a, 0, HOST_ONLY);
  enqueue::inner_product(on, a, b, a, a, 0, add, HOST_ONLY);
  enqueue::reduce_by_key(on, a, b, a, a, a, a, same, HOST_ONLY);
  enqueue::segmented_reduce(on, a, b, by_head_flags(a), a, a, 0, HOST_ONLY);
  enqueue::copy_if(on, a, b, a, a, HOST_ONLY);
  enqueue::remove_copy_if(on, a, b, a, a, HOST_ONLY);
  enqueue::remove_if(on, a, b, a, HOST_ONLY);
  enqueue::partition(on, a, b, a, HOST_ONLY);
  enqueue::stable_partition(on, a, b, a, HOST_ONLY);
  enqueue::partition_copy(on, a, b, a, a, a, HOST_ONLY);
  enqueue::stable_partition_copy(on, a, b, a, a, a, HOST_ONLY);
  enqueue::unique(on, a, b, a, HOST_ONLY);
  enqueue::unique_copy(on, a, b, a, a, HOST_ONLY);
  enqueue::unique_by_key(on, a, b, a, a, HOST_ONLY);
  enqueue::unique_by_key_copy(on, a, b, a, a, a, a, HOST_ONLY);
  enqueue::transform_reduce(on, a, b, a, HOST_ONLY, 0, add);
}

template <class Policy>
void call_through_iterators_and_items(Policy on, int* a, void* raw) {
  const auto pairs = make_zip_iterator(a, a);
  transform(on, pairs, pairs, a, make_zip_function(HOST_ONLY));
  copy_n(on, make_transform_iterator(a, HOST_ONLY), 1, a);
  copy_n(on, a, 1, make_transform_output_iterator(a, HOST_ONLY));
  copy_n(on, a, 1, make_tabulate_output_iterator(HOST_ONLY));
  copy_n(on, make_transform_input_output_iterator(a, HOST_ONLY, negate<int>{}), 1, a);
  copy_n(on, make_zip_iterator(a, make_transform_iterator(a, HOST_ONLY)), 1, pairs);
  copy_n(on, make_permutation_iterator(a, make_transform_iterator(a, HOST_ONLY)), 1, a);
  copy_n(on, make_reverse_iterator(make_transform_iterator(a, HOST_ONLY)), 1, a);
  copy_n(on, make_strided_iterator(make_transform_iterator(a, HOST_ONLY), 2), 1, a);
  copy_n(on, offset_iterator(make_transform_iterator(a, HOST_ONLY)), 1, a);
  gather(on, a, a, make_transform_iterator(a, HOST_ONLY), a);
  transform_if_n(on, make_transform_iterator(a, HOST_ONLY), 1, a, a, negate<int>{}, negate<int>{});
  segmented_sort(on, a, a, by_head_flags(make_transform_iterator(a, HOST_ONLY)));

  sort(on, HOST_ONLY_ITEMS, HOST_ONLY_ITEMS);
  unique(on, HOST_ONLY_ITEMS, HOST_ONLY_ITEMS);
  count(on, HOST_ONLY_ITEMS, HOST_ONLY_ITEMS, *HOST_ONLY_ITEMS);
  inclusive_scan(on, HOST_ONLY_ITEMS, HOST_ONLY_ITEMS, HOST_ONLY_ITEMS);
}

void call_all(int* a, int* b) {
#ifdef ON_THE_DEVICE
  call_algorithms(device, a, b);
  call_through_iterators_and_items(device, a, b);
  reduce(reproducible, a, b, 0, HOST_ONLY);
  exclusive_scan(reproducible, a, b, a, 0, HOST_ONLY);
#else
  call_algorithms(seq, a, b);
  call_through_iterators_and_items(host, a, b);
  host_vector<std::string> words(3, "word");
  tandem::sort(words.begin(), words.end());
#endif
}
