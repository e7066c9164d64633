// Function objects written as expressions, such as `2 * _1 + _2`.
#pragma once

#include <tandem/utility/functional.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::expressions {

// An expression is a tree of nodes. Each is called with all the arguments, and says whether it only reads them.

template <std::size_t I>
struct argument {
  static constexpr bool only_reads = true;
  template <class First, class... Rest>
  TANDEM_HOST_DEVICE constexpr auto& operator()([[maybe_unused]] First& first, [[maybe_unused]] Rest&... rest) const {
    static_assert(I <= sizeof...(Rest), "tandem: a placeholder names an argument that the call does not have");
    if constexpr (I == 0 || I > sizeof...(Rest)) {
      return first;
    } else {
      return argument<I - 1>{}(rest...);
    }
  }
};

template <class T>
struct literal {
  static constexpr bool only_reads = true;
  T value;
  TANDEM_ANY_SPACE
  template <class... Args>
  TANDEM_HOST_DEVICE constexpr T operator()(Args&...) const {
    return value;
  }
};

template <class Node>
struct expression;

template <class T>
inline constexpr bool is_expression = false;
template <class Node>
inline constexpr bool is_expression<expression<Node>> = true;

template <class Node>
TANDEM_HOST_DEVICE constexpr Node node_of(const expression<Node>& operand) {
  return operand.node;
}
TANDEM_ANY_SPACE
template <class T>
TANDEM_HOST_DEVICE constexpr literal<std::decay_t<const T>> node_of(const T& operand) {
  return {operand};
}

template <class Operand>
using node_t = decltype(expressions::node_of(std::declval<const Operand&>()));

// The operands of a node are `a` and `b`.
#define TANDEM_NODE(name, reads, evaluation)                                      \
  template <class A, class B = literal<nothing>>                                  \
  struct name {                                                                   \
    static constexpr bool only_reads = (reads) && A::only_reads && B::only_reads; \
    A a;                                                                          \
    B b;                                                                          \
    TANDEM_ANY_SPACE                                                              \
    template <class... Args>                                                      \
    TANDEM_HOST_DEVICE constexpr decltype(auto) operator()(Args&... args) const { \
      return evaluation;                                                          \
    }                                                                             \
  };

#define TANDEM_BINARY(name, reads, symbol)                                                                      \
  TANDEM_NODE(name, reads, a(args...) symbol b(args...))                                                        \
  template <class A, class B, require<is_expression<A> || is_expression<B>> = 0>                                \
  TANDEM_HOST_DEVICE constexpr expression<name<node_t<A>, node_t<B>>> operator symbol(const A& a, const B& b) { \
    return {{expressions::node_of(a), expressions::node_of(b)}};                                                \
  }

#define TANDEM_PREFIX(name, reads, symbol)                                                   \
  TANDEM_NODE(name, reads, symbol a(args...))                                                \
  template <class A>                                                                         \
  TANDEM_HOST_DEVICE constexpr expression<name<A>> operator symbol(const expression<A>& a) { \
    return {{a.node, {}}};                                                                   \
  }

#define TANDEM_POSTFIX(name, symbol)                                                              \
  TANDEM_NODE(name, false, a(args...) symbol)                                                     \
  template <class A>                                                                              \
  TANDEM_HOST_DEVICE constexpr expression<name<A>> operator symbol(const expression<A>& a, int) { \
    return {{a.node, {}}};                                                                        \
  }

#define TANDEM_ARITHMETIC(name, symbol) \
  TANDEM_BINARY(name, true, symbol)     \
  TANDEM_BINARY(name##_assign, false, symbol## =)

// In `_1 < 5` the literal is an int, whatever the items are.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
TANDEM_ARITHMETIC(add, +)
TANDEM_ARITHMETIC(subtract, -)
TANDEM_ARITHMETIC(multiply, *)
TANDEM_ARITHMETIC(divide, /)
TANDEM_ARITHMETIC(modulo, %)
TANDEM_ARITHMETIC(and_bits, &)
TANDEM_ARITHMETIC(or_bits, |)
TANDEM_ARITHMETIC(xor_bits, ^)
TANDEM_ARITHMETIC(shift_left, <<)
TANDEM_ARITHMETIC(shift_right, >>)
TANDEM_BINARY(is_equal, true, ==)
TANDEM_BINARY(is_unequal, true, !=)
TANDEM_BINARY(is_less, true, <)
TANDEM_BINARY(is_greater, true, >)
TANDEM_BINARY(is_at_most, true, <=)
TANDEM_BINARY(is_at_least, true, >=)
TANDEM_BINARY(both, true, &&)
TANDEM_BINARY(either, true, ||)
TANDEM_PREFIX(positive, true, +)
TANDEM_PREFIX(negative, true, -)
TANDEM_PREFIX(complement, true, ~)
TANDEM_PREFIX(is_false, true, !)
TANDEM_PREFIX(increment, false, ++)
TANDEM_PREFIX(decrement, false, --)
TANDEM_POSTFIX(post_increment, ++)
TANDEM_POSTFIX(post_decrement, --)
TANDEM_NODE(assign, false, a(args...) = b(args...))
#pragma GCC diagnostic pop
#undef TANDEM_ARITHMETIC
#undef TANDEM_POSTFIX
#undef TANDEM_PREFIX
#undef TANDEM_BINARY
#undef TANDEM_NODE

template <class Node>
struct expression {
  Node node;

  TANDEM_ANY_SPACE
  template <class... Args>
  TANDEM_HOST_DEVICE constexpr decltype(auto) operator()(Args&&... args) const {
    return node(args...);
  }

  template <class Source>
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  TANDEM_HOST_DEVICE constexpr expression<assign<Node, node_t<Source>>> operator=(const Source& source) const {
    return {{node, expressions::node_of(source)}};
  }
};

template <std::size_t I>
using placeholder = expression<argument<I>>;

}  // namespace detail::expressions

template <class Node>
inline constexpr bool detail::ignores_addresses<detail::expressions::expression<Node>> = Node::only_reads;

/// `_1` stands for a function's first argument, `_2` for its second, and so on. Other operands are copied.
namespace placeholders {
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<0> _1{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<1> _2{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<2> _3{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<3> _4{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<4> _5{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<5> _6{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<6> _7{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<7> _8{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<8> _9{};
TANDEM_GLOBAL_CONSTANT detail::expressions::placeholder<9> _10{};
}  // namespace placeholders

TANDEM_NAMESPACE_END
