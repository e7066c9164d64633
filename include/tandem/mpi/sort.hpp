// Sorting. Each rank sorts its share, sends each part straight to the rank where it belongs, and merges what arrives.
#pragma once

#include <tandem/algorithm/sort.hpp>
#include <tandem/backends/primitives/merge.hpp>
#include <tandem/mpi/exchange.hpp>
#include <tandem/mpi/splitters.hpp>

#include <numeric>

TANDEM_NAMESPACE_BEGIN
namespace detail::distributed {

/// The keys or the values of a share, in plain memory, and as much room again.
template <class Iterator>
struct column {
  using item = iterator_value_t<Iterator>;
  Iterator range;
  item* items = nullptr;
  item* spare = nullptr;

  template <class Policy>
  void lay_out(Policy& local, exchange<Policy>& network, index_t size) {
    distributed::require_plain_bytes<item>();
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      items = tandem::unwrap_contiguous_iterator(range);
    } else {
      items = network.template room_for<item>(size);
      tandem::copy(local, range, range + size, items);
    }
  }

  template <class Policy>
  void plan(exchange<Policy>& network, const std::vector<index_t>& sent, const std::vector<index_t>& received) {
    spare = network.template room_for<item>(received.back());
    network.plan(items, sent, spare, received);
  }

  void swap() { std::swap(items, spare); }

  template <class Policy>
  void put_back(Policy& local, index_t size) {
    if constexpr (is_contiguous_iterator_v<Iterator>) {
      if (items == tandem::unwrap_contiguous_iterator(range)) return;
    }
    tandem::copy(local, items, items + size, range);
  }
};

template <>
struct column<nothing> {
  nothing range, items{}, spare{};
};

/// Merges neighbouring runs, which begin at `starts`, until one is left. After each pass, `swap` exchanges the columns'
/// items and spare room, so the items are whole whichever merge fails.
template <class Policy, class Keys, class Values, class Compare, class Swap>
void merge_runs(Policy& local, column<Keys>& keys, column<Values>& values, std::vector<index_t>& starts, Compare comp,
                Swap swap) {
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  const std::size_t runs = starts.size() - 1;
  auto&& unwaited = detail::without_waiting(local);
  for (std::size_t width = 1; width < runs; width *= 2) {
    const auto from = sequential::items_to_sort(keys.items, values.items);
    const auto to = sequential::items_to_sort(keys.spare, values.spare);
    for (std::size_t run = 0; run < runs; run += 2 * width) {
      const auto middle = from + starts[std::min(run + width, runs)];
      primitive::merge(unwaited, from + starts[run], middle, middle, from + starts[std::min(run + 2 * width, runs)],
                       to + starts[run], sequential::item_order_t<Values, Compare>{comp});
    }
    swap();
  }
}

/// `values_first` may be `nothing`.
template <class Local, class Keys, class Values, class Compare>
void sort_shares(across_policy<Local>& policy, const char* algorithm, Keys first, Keys last, Values values_first,
                 Compare comp) {
  auto call = distributed::begin_call<Keys, Values>(policy, algorithm);
  exchange network(call);
  column<Keys> keys{first};
  column<Values> values{values_first};
  const auto with_each_column = [&](auto work) {
    work(keys);
    if constexpr (is_given<Values>) work(values);
  };

  index_t size = 0;
  std::vector<index_t> sent_counts, received;
  call.attempt([&] {
    size = detail::checked_size(first, last);
    if constexpr (is_given<Values>) {
      tandem::stable_sort_by_key(call.local, first, last, values_first, comp);
    } else {
      tandem::stable_sort(call.local, first, last, comp);
    }
    with_each_column([&](auto& each) { each.lay_out(call.local, network, size); });
    for (auto* numbers : {&sent_counts, &received}) numbers->resize(call.ranks() + 1);
  });

  const auto order = detail::order_of<iterator_value_t<Keys>>(comp);
  const std::vector<index_t> sent = distributed::find_cuts(call, keys.items, size, order);
  std::adjacent_difference(sent.begin(), sent.end(), sent_counts.begin());
  call.all_to_all(&sent_counts[1], &received[1], 1);
  std::partial_sum(received.begin(), received.end(), received.begin());

  // A rank keeps its number of items, so one that sends none gets none.
  const bool is_in_place = sent_counts[call.rank() + 1] == size;
  call.attempt([&] {
    if (!is_in_place) with_each_column([&](auto& each) { each.plan(network, sent, received); });
  });
  network.run();

  // Until here every rank had its old items, and from here each must keep its new ones.
  call.together([&] {
    if (is_in_place) return;
    const auto swap = [&] { with_each_column([](auto& each) { each.swap(); }); };
    const auto put_back = [&] { with_each_column([&](auto& each) { each.put_back(call.local, size); }); };
    swap();
    try {
      distributed::merge_runs(call.local, keys, values, received, order, swap);
    } catch (...) {
      put_back();
      throw;
    }
    put_back();
  });
}

template <class Local, class Keys, class Compare = less<iterator_value_t<Keys>>>
void stable_sort(across_policy<Local>& policy, Keys first, Keys last, Compare comp = {}) {
  distributed::sort_shares(policy, "stable_sort", first, last, nothing{}, comp);
}

template <class Local, class Keys, class Values, class Compare = less<iterator_value_t<Keys>>>
void stable_sort_by_key(across_policy<Local>& policy, Keys keys, Keys last, Values values, Compare comp = {}) {
  distributed::sort_shares(policy, "stable_sort_by_key", keys, last, values, comp);
}

TANDEM_MPI_BY_GENERIC_BODY(sort)
TANDEM_MPI_BY_GENERIC_BODY(sort_by_key)

}  // namespace detail::distributed
TANDEM_NAMESPACE_END
