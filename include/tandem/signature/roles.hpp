// What an algorithm does with each argument. From that follow its system, its compile errors and its run-time checks.
#pragma once

#include <tandem/signature/faults.hpp>

#include <tuple>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// Specialised, with the system of its iterators as `type`, for each way to describe segments.
template <class Segments>
struct segments_system {};
template <class Segments>
using segments_system_t = typename segments_system<Segments>::type;

/// Specialised for the segments that `by_offsets` gives.
template <class Segments>
inline constexpr bool are_offsets = false;

/// An end, or offsets, of which only `*count` items exist.
template <class Whole, class Count>
struct with_count {
  Whole whole;
  Count count;
};

template <class T>
inline constexpr bool has_count = false;
template <class Whole, class Count>
inline constexpr bool has_count<with_count<Whole, Count>> = true;

template <class Count>
constexpr bool is_count_iterator() {
  if constexpr (is_iterator<Count>) return std::is_integral_v<iterator_value_t<Count>>;
  return false;
}

/// Whether T can be the first argument after the policy.
template <class T>
inline constexpr bool leads_call = is_iterator<T> || is_valid<segments_system_t, T> || has_count<T>;

namespace role {

enum class access {
  none,
  read,
  written,       // Overlaps nothing.
  written_over,  // May be the very same range as one that is read.
  copied_over,   // The same, and between contiguous ranges of one type it may lie anywhere.
  written_last,  // After all else, so it may lie anywhere.
};

/// How many items an argument reaches.
enum class length { of_first, of_second, of_both, of_segments, own, one, returned, mapped };

/// An argument that is no range. Each role has a `check`, which finds the fault of an argument of type T.
struct value {
  static constexpr access use = access::none;
  static constexpr length items = length::of_first;
  template <class T>
  static constexpr fault check() {
    return fault::none;
  }
};

/// A base of the roles for which the host must know the lengths, so that their calls do not take `up_to`.
struct needs_lengths {};

/// The end of the range before it, as `end(Iterator)`, or its length.
struct end : value {
  template <class T, class First>
  static constexpr fault check() {
    return std::is_same_v<T, First> ? fault::none : fault::not_iterator;
  }
};
struct count : value {
  template <class T>
  static constexpr fault check() {
    return is_valid<trial::count_t, T> ? fault::none : fault::not_count;
  }
};

struct any_segments : value {};
struct segments : any_segments, needs_lengths {
  template <class T>
  static constexpr fault check() {
    return is_valid<segments_system_t, T> ? fault::none : fault::not_segments;
  }
};

/// Segments of indices, which come first in place of a range of items.
struct offsets : any_segments {
  template <class T>
  static constexpr fault check() {
    return are_offsets<T> ? fault::none : fault::not_offsets;
  }
};

template <access Use, length Items = length::of_first, bool MustWrite = Use != access::read>
struct range {
  static constexpr access use = Use;
  static constexpr length items = Items;
  template <class T>
  static constexpr fault check() {
    if constexpr (!is_iterator<T>) {
      return is_valid<trial::dereference_t, T> ? fault::none : fault::not_iterator;
    } else if constexpr (MustWrite &&
                         std::is_same_v<item_t<T>, std::add_lvalue_reference_t<const iterator_value_t<T>>>) {
      return std::is_assignable_v<item_t<T>, item_t<T>> ? fault::none : fault::not_writable;
    } else {
      return fault::none;
    }
  }
};

// Ranges that are read. They are as long as the first, unless they are a `second`.
struct input : range<access::read> {};
struct values : input {};  // Of the keys that lead the arguments.
struct stencil : input {};
struct map : input {};
struct source : range<access::read, length::mapped> {};
struct second : range<access::read, length::of_second> {};
struct sorted : input {};
struct sorted_second : second, needs_lengths {};
struct own_input : range<access::read, length::own> {};  // Its own end follows it.

// Ranges that are changed in place.
struct visited : range<access::written_over, length::of_first, false> {};
struct updated : range<access::written_over> {};
struct reordered : updated {
  template <class T>
  static constexpr fault check() {
    return is_iterator<T> && !is_random_access<T> ? fault::not_writable : updated::check<T>();
  }
};
struct mirrored : updated, needs_lengths {};
struct rearranged : reordered, needs_lengths {};

// Outputs. A plain one may be an input too.
struct output : range<access::written_over> {};
struct output_of_second : range<access::written_over, length::of_second> {};
struct separate : range<access::written>, needs_lengths {};
struct own_output : range<access::written, length::own> {};
struct unsized_output : range<access::written, length::mapped> {};
struct merged : range<access::written, length::of_both> {};
struct per_segment : range<access::written, length::of_segments> {};
struct scattered : range<access::written, length::mapped> {};
struct single : range<access::written_last, length::one> {};

/// The iterator that an `enqueue` form adds.
struct answer : single {
  template <class T>
  static constexpr fault check() {
    return single::check<T>() == fault::none ? fault::none : fault::not_answer;
  }
};

// Outputs whose length depends on the data. The last two may begin where the first range, or its values, do.
struct partial : range<access::written, length::returned> {};
struct selected : partial {};
struct selected_values : partial {};

// Outputs that may lie on the host while the input lies on the device, or the other way round.
struct crossing {};
struct copied : range<access::copied_over>, crossing {};
struct constructed : output, crossing {};
struct reversed : separate, crossing {};

/// A function, as `function(Iterators...)` whose items it takes. `T*` stands for a value of type T.
struct function : value {
  template <class F, class... Iterators>
  static constexpr fault check() {
    if constexpr (std::is_same_v<F, omitted>) {
      return fault::none;
    } else {
      return trial::may_take<F, Iterators...>() ? fault::none : fault::not_callable;
    }
  }
};
struct bisector : function {};  // It holds for the items at the start of the range, and for no others.
struct selector : function {};  // It is asked once for each item, and the output gets those for which it holds.
struct rejector : selector {};  // The same, and the output gets the others.

/// Functions of two items, as `comparator(A, B)`, which by default apply `<` and `==`.
struct comparator : value {
  template <class F, class A, class B = A>
  static constexpr fault check() {
    return trial::of_binary<F, less, A, B>();
  }
};
struct equality : value {
  template <class F, class A, class B = A>
  static constexpr fault check() {
    return trial::of_binary<F, equal_to, A, B>();
  }
};

/// The operator of a total, as `combiner(Iterator, Init)`, which by default applies `+`.
struct combiner : value {
  template <class F, class Iterator, class Init = omitted>
  static constexpr fault check() {
    using total = std::conditional_t<std::is_same_v<Init, omitted>, Iterator, held_t<Init>*>;
    if constexpr (trial::of_binary<F, plus, total, total>() == fault::none) {
      return fault::none;
    } else {
      return trial::of_binary<F, plus, total, Iterator>();
    }
  }
};

/// Where a total starts: not a function that has slipped into its place. `initial(Iterator)` defaults to an item of 0.
struct initial : value {
  template <class T, class... Iterator>
  static constexpr fault check() {
    if constexpr (std::is_same_v<T, omitted>) {
      return (... && is_valid<trial::zero_t, iterator_value_t<Iterator>>) ? fault::none : fault::missing;
    } else if constexpr (hides_signature<T> || std::is_function_v<std::remove_pointer_t<T>>) {
      return fault::missing;
    } else if constexpr (std::is_empty_v<T>) {
      return !std::is_final_v<T> && trial::has_any_call<T>() ? fault::missing : fault::none;
    } else {
      return fault::none;
    }
  }
};

/// A value that is compared with the items by `==`, as `matched(Iterator)`.
struct matched : value {
  template <class T, class Iterator>
  static constexpr fault check() {
    return equality::check<omitted, Iterator, held_t<T>*>();
  }
};

/// A value whose place in a sorted range is sought: before the items that are equivalent to it, or past them.
struct sought : value {};
struct sought_past : sought {};

}  // namespace role

/// One argument of a call. `Slot` is its place in the declaration.
template <int Slot, bool IsOptional, class T, class Role, class... Operands>
struct argument {
  using type = T;
  using role = Role;
  static constexpr int slot = Slot;

  static constexpr fault check() {
    if constexpr (std::is_same_v<T, omitted> && !IsOptional && !std::is_same_v<Role, detail::role::answer>) {
      return fault::missing;
    } else if constexpr (has_count<T>) {
      constexpr bool is_end = std::is_same_v<Role, detail::role::end> || std::is_same_v<Role, detail::role::offsets>;
      return is_end ? Role::template check<decltype(T::whole), Operands...>() : fault::not_counted;
    } else {
      return Role::template check<T, Operands...>();
    }
  }
};
template <int Slot, bool IsOptional, class T, class Role, class... Operands>
struct argument<Slot, IsOptional, T, Role(Operands...)> : argument<Slot, IsOptional, T, Role, Operands...> {};

template <class Argument, class T = typename Argument::type,
          bool IsRange = Argument::role::use != role::access::none&& is_iterator<T>,
          bool IsSegments = std::is_base_of_v<role::any_segments, typename Argument::role> && !has_count<T>>
struct system_of_argument {
  using type = any_system_tag;
};
template <class Argument, class T>
struct system_of_argument<Argument, T, true, false> : iterator_system<T> {};
template <class Argument, class T>
struct system_of_argument<Argument, T, false, true> : segments_system<T> {};
template <class Argument, class Whole, class Count>
struct system_of_argument<Argument, with_count<Whole, Count>, false, false>
    : common_system<typename system_of_argument<Argument, Whole>::type, iterator_system_t<Count>> {};

struct finding {
  int slot;
  fault why;
};

/// The first argument that is at fault. Later ones are not asked, since their checks rest on it.
template <class Argument, class... Later>
constexpr finding first_fault() {
  if constexpr (Argument::check() != fault::none || sizeof...(Later) == 0) {
    return {Argument::slot, Argument::check()};
  } else {
    return detail::first_fault<Later...>();
  }
}

/// The index of the first that is true, or -1.
template <class... Bools>
constexpr int first_true(Bools... values) {
  int index = 0;
  return (... || (++index, values)) ? index - 1 : -1;
}

/// The arguments of a call, with those that it leaves out.
template <class... Arguments>
struct argument_list {
  static constexpr std::size_t size = sizeof...(Arguments);
  static constexpr finding found = detail::first_fault<Arguments...>();

  /// Of the first argument whose role is a `Role`, or -1.
  template <class Role>
  static constexpr int position = detail::first_true(std::is_base_of_v<Role, typename Arguments::role>...);

  template <std::size_t I>
  using role_at = typename std::tuple_element_t<I, std::tuple<Arguments...>>::role;

  /// Whether each `up_to` ends the first range, or a second one that is searched for.
  template <bool IsEnqueued>
  static constexpr bool takes_its_counts() {
    if constexpr (!(... || has_count<typename Arguments::type>)) return true;
    return IsEnqueued && position<role::needs_lengths> < 0 &&
           (... && (!has_count<typename Arguments::type> || Arguments::slot <= 1 ||
                    (Arguments::slot == 3 && position<role::output_of_second> >= 0)));
  }

  template <class Any = any_system_tag>
  struct system {
    using type = selected_system_t<typename system_of_argument<Arguments>::type..., Any>;
  };
};

template <class Form, class... Args>
using arguments_of = typename Form::template arguments<Args...>::type;

}  // namespace detail
TANDEM_NAMESPACE_END
