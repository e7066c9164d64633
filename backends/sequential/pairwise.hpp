#pragma once

#include <tandem/backends/common/in_pairs.hpp>
#include <tandem/backends/sequential/reduce.hpp>
#include <tandem/backends/sequential/scan.hpp>
#include <tandem/utility/slot.hpp>
#include <tandem/utility/unfused.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::sequential {

/// Holds one item for each bit of a count.
template <class T>
class bit_stack {
 public:
  bit_stack() = default;
  bit_stack(const bit_stack&) = delete;
  bit_stack& operator=(const bit_stack&) = delete;
  TANDEM_HOST_DEVICE ~bit_stack() { keep(0); }

  TANDEM_HOST_DEVICE int size() const { return size_; }
  TANDEM_HOST_DEVICE T& operator[](int i) { return items_[i].get(); }
  TANDEM_HOST_DEVICE T& top() { return items_[size_ - 1].get(); }

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void push(const T& item) {
    items_[size_].set(item);
    ++size_;
  }

  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE void keep(int count) {
    while (size_ > count) items_[--size_].get().~T();
  }

 private:
  slot<T> items_[64];
  int size_ = 0;
};

/// The pairwise total of the items that it has been given so far.
template <class Kind, class Op, class T = typename Kind::value_type>
class pairwise_total {
 public:
  TANDEM_HOST_DEVICE pairwise_total(const Kind& kind, Op& op) : kind_(kind), op_(op) {}

  TANDEM_ANY_SPACE
  template <class Iterator>
  TANDEM_HOST_DEVICE void add(Iterator& position) {
    T block = detail::unfused(detail::item_as<T>(position), zero_);
    for (index_t count = ++count_; count % 2 == 0; count /= 2) {
      block = static_cast<T>(op_(blocks_.top(), block));
      blocks_.keep(blocks_.size() - 1);
    }
    through_.keep(blocks_.size());
    blocks_.push(block);
  }

  /// There has been an item.
  TANDEM_ANY_SPACE
  TANDEM_HOST_DEVICE const T& get() {
    if (through_.size() == 0) through_.push(kind_.open(op_, blocks_[0]));
    while (through_.size() < blocks_.size())
      through_.push(static_cast<T>(op_(through_.top(), blocks_[through_.size()])));
    return through_.top();
  }

 private:
  const Kind& kind_;
  Op& op_;
  volatile unsigned zero_ = 0;
  index_t count_ = 0;
  bit_stack<T> blocks_;
  bit_stack<T> through_;  // The total through each block, as far as it is known.
};

/// There is at least one item.
TANDEM_ANY_SPACE
template <class Policy, class Input, class Kind, class Op>
TANDEM_HOST_DEVICE typename Kind::value_type total_in_pairs(call<Policy>&, Input first, Input last, const Kind& kind,
                                                            Op op) {
  pairwise_total<Kind, Op> total(kind, op);
  for (; first != last; ++first) total.add(first);
  return total.get();
}

TANDEM_ANY_SPACE
template <class Call, class Input, class T, class Op>
TANDEM_HOST_DEVICE T pairwise_reduce(Call& call, Input first, Input last, T init, Op op) {
  if (first == last) return init;
  return total_in_pairs(call, first, last, inclusive_from<T>{init}, op);
}

TANDEM_ANY_SPACE
template <class Call, class Input, class Output, class T, class Op>
TANDEM_HOST_DEVICE Output pairwise_reduce_into(Call& call, Input first, Input last, Output out, T init, Op op) {
  return sequential::put(out, pairwise_reduce(call, first, last, init, op));
}

TANDEM_ANY_SPACE
template <class Input, class Output, class Kind, class Op, class Continuation>
TANDEM_HOST_DEVICE void scan_segment(Input& first, Output& out, const Kind& kind, in_pairs<Op>& pairs,
                                     Continuation&& goes_on) {
  pairwise_total<Kind, Op> total(kind, pairs.op);
  for (bool is_first = true; is_first || goes_on(first); ++first, void(++out), is_first = false) {
    if constexpr (Kind::is_exclusive) {
      const typename Kind::value_type before = is_first ? kind.init : total.get();
      total.add(first);
      detail::item(out) = before;
    } else {
      total.add(first);
      detail::item(out) = total.get();
    }
  }
}

TANDEM_ANY_SPACE
template <class Policy, class Input, class Output, class Kind, class Op>
TANDEM_HOST_DEVICE Output pairwise_scan(call<Policy>&, Input first, Input last, Output out, Kind kind, Op op) {
  in_pairs<Op> pairs{op};
  if (first != last) sequential::scan_segment(first, out, kind, pairs, until<Input>{last});
  return out;
}

// What the segmented primitives do to one segment, on any call that runs on the CPU.
TANDEM_ANY_SPACE
template <class Call, class Input, class Output, class Kind, class Op>
TANDEM_HOST_DEVICE Output scan_one(Call& call, Input first, Input last, Output out, Kind kind, Op op) {
  if constexpr (is_in_pairs<Op>) {
    return pairwise_scan(call, first, last, out, kind, op.op);
  } else {
    return scan(call, first, last, out, kind, op);
  }
}

TANDEM_ANY_SPACE
template <class Call, class Input, class T, class Op>
TANDEM_HOST_DEVICE T reduce_one(Call& call, Input first, Input last, T init, Op op) {
  if constexpr (is_in_pairs<Op>) {
    return pairwise_reduce(call, first, last, init, op.op);
  } else {
    return reduce(call, first, last, init, op);
  }
}

}  // namespace detail::sequential
TANDEM_NAMESPACE_END
