// Makes a scenario from a call of an algorithm and a call of its model.
#pragma once

#include "operands.hpp"
#include "scenario.hpp"

#include <tandem/algorithm/transform.hpp>
#include <tandem/container/device_vector.hpp>

namespace stress {

/// Notes what a call returned: iterators as positions, and items as numbers.
template <class Iterator>
struct recorder {
  using item = tandem::iterator_value_t<Iterator>;
  Iterator items;
  int* indices;
  std::vector<std::int64_t> returned;

  void note(Iterator end) { returned.push_back(end - items); }
  void note(int* end) { returned.push_back(end - indices); }
  void note(const item& total) { returned.push_back(coding<item>::decode(total)); }
  void note(std::ptrdiff_t count) { returned.push_back(count); }
  void note(bool answer) { returned.push_back(answer); }
  template <template <class, class> class Pair>
  void note(const Pair<Iterator, Iterator>& ends) {
    note(ends.first);
    note(ends.second);
  }

  template <class Call, class... Policy>
  void run(const problem& posed, Call call, const Policy&... policy) {
    returned.clear();
    const operands<Iterator> given(posed, items, indices);
    if constexpr (std::is_void_v<decltype(call(given, policy...))>) {
      call(given, policy...);
    } else {
      note(call(given, policy...));
    }
  }
};

template <class Item>
struct encoded {
  TANDEM_HOST_DEVICE Item operator()(number value) const { return coding<Item>::encode(value); }
};
template <class Item>
struct decoded {
  TANDEM_HOST_DEVICE number operator()(const Item& item) const { return coding<Item>::decode(item); }
};

/// The simplest `Storage`: a constructor from a size, and `begin()`.
template <class Item>
struct contiguous {
  explicit contiguous(std::size_t size) : items(size, coding<Item>::encode(0)) {}
  auto begin() { return items.begin(); }
  tandem::device_vector<Item> items;
};

template <class Storage>
class stored_trial : public trial {
  using iterator = decltype(std::declval<Storage&>().begin());
  using item = tandem::iterator_value_t<iterator>;

 public:
  explicit stored_trial(const problem& posed)
      : posed_(posed),
        numbers_(posed.before.items.size(), tandem::no_init),
        indices_(posed.before.indices.size(), tandem::no_init),
        items_(numbers_.size()),
        recorder_{items_.begin(), indices_.data().get(), {}} {
    stored_trial::reset({});
  }

  void reset(tandem::native_stream stream) override {
    const auto policy = tandem::device.on(stream);
    tandem::copy(policy, posed_.before.items.begin(), posed_.before.items.end(), numbers_.begin());
    tandem::copy(policy, posed_.before.indices.begin(), posed_.before.indices.end(), indices_.begin());
    tandem::transform(policy, numbers_.begin(), numbers_.end(), items_.begin(), encoded<item>{});
    recorder_.returned.clear();
  }

  outcome read(tandem::native_stream stream) override {
    const auto policy = tandem::device.on(stream);
    outcome after{std::vector<number>(numbers_.size()), std::vector<int>(indices_.size()), recorder_.returned};
    tandem::transform_n(policy, items_.begin(), numbers_.size(), numbers_.begin(), decoded<item>{});
    tandem::copy(policy, numbers_.begin(), numbers_.end(), after.items.begin());
    tandem::copy(policy, indices_.begin(), indices_.end(), after.indices.begin());
    return after;
  }

 protected:
  problem posed_;
  tandem::device_vector<number> numbers_;
  tandem::device_vector<int> indices_;
  Storage items_;
  recorder<iterator> recorder_;
};

template <class Storage, class Call>
class trial_of final : public stored_trial<Storage> {
  // Each policy instantiates every algorithm anew, and none depends on the kind of item.
  static constexpr bool has_every_policy = std::is_same_v<Storage, contiguous<number>>;

 public:
  trial_of(const problem& posed, Call call) : stored_trial<Storage>(posed), call_(call) {}

  void run(tandem::native_stream stream) override { run_under(tandem::device.on(stream)); }
  void run_without_waiting(tandem::native_stream stream) override {
    if constexpr (has_every_policy && TANDEM_HAS_GPU) return run_under(tandem::device_nosync.on(stream));
    run(stream);
  }
  void run_with([[maybe_unused]] lender& scratch) override {
    if constexpr (has_every_policy) return run_under(tandem::device(scratch));
    run({});
  }

 private:
  template <class Policy>
  void run_under(const Policy& policy) {
    this->recorder_.run(this->posed_, call_, policy);
  }

  Call call_;
};

/// A trial's policy, with the order of its operations fixed.
template <class Policy>
auto reproducibly(Policy policy) {
  if constexpr (tandem::detail::has_own_scratch<Policy>) {
    return tandem::reproducible(policy.get_allocator());
  } else if constexpr (std::is_same_v<Policy, std::decay_t<decltype(tandem::device_nosync)>>) {
    return tandem::reproducible_nosync.on(get_stream(policy));
  } else {
    return tandem::reproducible.on(get_stream(policy));
  }
}

template <class Storage, class Call, class Model>
scenario make_scenario(const char* algorithm, const char* text, order required, frame kind, Call call, Model model) {
  const auto expect = [model](const problem& posed) {
    outcome after = posed.before;
    recorder<number*> on_host{after.items.data(), after.indices.data(), {}};
    on_host.run(posed, model);
    apply_mask(after.items);
    after.returned = on_host.returned;
    return after;
  };
  const auto prepare = [call](const problem& posed) {
    return std::unique_ptr<trial>(new trial_of<Storage, Call>(posed, call));
  };
  using item = tandem::iterator_value_t<decltype(std::declval<Storage&>().begin())>;
  return {algorithm, text, required, kind, sizeof(item), expect, prepare};
}

}  // namespace stress
