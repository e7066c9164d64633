// One declaration gives a form of an algorithm its body, its public signatures, its compile errors and its checks.
//
//   namespace detail::generic {
//   TANDEM_ALGORITHM(copy_if, (Input, first, input), (Input, last), (Output, result, selected), TANDEM_ANSWER,
//                    (Predicate, pred, selector(Input))) -> Output { ... }
//
// declares `tandem::copy_if([policy,] first, last, result, pred)`, a template of Input, Output and Predicate. The body
// also has `policy`, an `execution_policy<Policy>&`. It is called unqualified with the policy's most derived type, so a
// user's function of the same name is a better match. The roles are in signature/roles.hpp, and a parameter is one of:
//
//   (Type, name, role)
//   (Type, name)                       the end of the range before it
//   (Type, name, role, Default, value) optional
//   (Type, &&, name, role)             taken by reference
//   TANDEM_ANSWER                      where `enqueue::` takes one more iterator, for a result that depends on the
//   items TANDEM_NO_ANSWER                   in its place, for no `enqueue::` form
//
// Two forms of a name must differ in their number of these.
#pragma once

#include <tandem/entry/enter.hpp>

// GCC would list every macro below after each error. This file holds no code that runs on items, so it hides nothing.
#if !defined(__NVCC__) && !defined(__clang__)
#pragma GCC system_header
#endif

// clang-format off
#define TANDEM_ALGORITHM(...) TANDEM_DECLARE(TANDEM_DROP, __VA_ARGS__)
// For a name that the standard library has and Thrust lacks: argument-dependent lookup must go on finding only theirs.
#define TANDEM_QUALIFIED_ALGORITHM(...) TANDEM_DECLARE(TANDEM_KEEP, __VA_ARGS__)

#define TANDEM_DECLARE(is_qualified, name, ...)                                                                        \
  }                                                                                                                    \
  namespace detail::described {                                                                                        \
  void name(nothing); /* Hides a program's global variable of this name, which would stop the lookup in `run`. */      \
  TANDEM_DESCRIBE(name, name##_form, #name, TANDEM_DROP, TANDEM_COUNT(__VA_ARGS__), __VA_ARGS__)                       \
    TANDEM_ANY_SPACE                                                                                                   \
    template <class Policy, class... Args>                                                                             \
    TANDEM_HOST_DEVICE static auto run(Policy& policy, Args&&... args) {                                               \
      return name(policy, args...);                                                                                    \
    }                                                                                                                  \
    template <int Slot, fault Why>                                                                                     \
    struct explain_argument {                                                                                          \
      TANDEM_EACH(TANDEM_EXPLAIN, TANDEM_DROP, "tandem::" #name, __VA_ARGS__)                                          \
    };                                                                                                                 \
  };                                                                                                                   \
  }                                                                                                                    \
  is_qualified(namespace detail::qualified {)                                                                          \
  TANDEM_OVERLOAD(name, name##_form, TANDEM_DROP, TANDEM_TYPE, TANDEM_PARAMETER, TANDEM_HOST_DEVICE, __VA_ARGS__)      \
  is_qualified(} using namespace detail::qualified;)                                                                   \
  TANDEM_APPLY(TANDEM_FIRST, is_qualified(TANDEM_DROP,) TANDEM_PREFERRED, )(name, __VA_ARGS__)                         \
  TANDEM_APPLY(TANDEM_FIRST, TANDEM_EACH(TANDEM_DROP, TANDEM_PICK_ENQUEUE, , __VA_ARGS__) TANDEM_ENQUEUE_ALIKE, )      \
  (name, __VA_ARGS__)                                                                                                  \
  namespace detail::generic {                                                                                          \
  TANDEM_ANY_SPACE                                                                                                     \
  template <class Policy TANDEM_EACH(TANDEM_TYPE, TANDEM_DROP, TANDEM_FIRST, __VA_ARGS__)>                             \
  TANDEM_HOST_DEVICE auto name([[maybe_unused]] execution_policy<Policy>& policy                                       \
                               TANDEM_EACH(TANDEM_PARAMETER, TANDEM_DROP, , __VA_ARGS__))

#define TANDEM_ANSWER (, , , , , )
#define TANDEM_NO_ANSWER (, , , , , , )

// The `enqueue` form. Without an answer, it has the blocking form's description.
#define TANDEM_PICK_ENQUEUE(...) TANDEM_ENQUEUE_ANSWER,
#define TANDEM_ENQUEUE_ANSWER(function, ...)                                                                           \
  namespace detail::described {                                                                                        \
  TANDEM_DESCRIBE(function, enqueued_##function, "enqueue::" #function, TANDEM_KEEP, TANDEM_COUNT(__VA_ARGS__),        \
                  __VA_ARGS__)                                                                                         \
  TANDEM_ENQUEUE(function, __VA_ARGS__)
#define TANDEM_ENQUEUE_ALIKE(function, ...)                                                                            \
  namespace detail::described {                                                                                        \
  template <int>                                                                                                       \
  struct enqueued_##function;                                                                                          \
  template <>                                                                                                          \
  struct enqueued_##function<TANDEM_COUNT(__VA_ARGS__)> : function##_form<TANDEM_COUNT(__VA_ARGS__)> {                 \
    static constexpr const char* name = "enqueue::" #function;                                                         \
  TANDEM_ENQUEUE(function, __VA_ARGS__)
#define TANDEM_ENQUEUE(name, ...)                                                                                      \
  };                                                                                                                   \
  }                                                                                                                    \
  namespace detail::enqueued {                                                                                         \
  TANDEM_OVERLOAD(name, enqueued_##name, TANDEM_KEEP, TANDEM_ANY_TYPE, TANDEM_ANY_PARAMETER, , __VA_ARGS__)            \
  }

// Opens the class that describes a form. The forms of an algorithm differ in their `key`, the number of parameters.
// `answer` keeps or drops that of `enqueue`.
#define TANDEM_DESCRIBE(function, forms, text, answer, key, ...)                                                       \
  template <int>                                                                                                       \
  struct forms;                                                                                                        \
  template <>                                                                                                          \
  struct forms<key> {                                                                                                  \
    using blocking = function##_form<key>;                                                                             \
    static constexpr const char* name = text;                                                                          \
    static constexpr const char* parameters = TANDEM_EACH(TANDEM_NAME, answer, , __VA_ARGS__);                         \
    template <TANDEM_APPLY(TANDEM_REST, TANDEM_EACH(TANDEM_OWN_TYPE, answer, , __VA_ARGS__)), class...>                \
    struct arguments {                                                                                                 \
      using type = argument_list<TANDEM_APPLY(TANDEM_REST, TANDEM_EACH(TANDEM_ROLE, answer, , __VA_ARGS__))>;          \
    };                                                                                                                 \
    template <fault Why>                                                                                               \
    struct explain_call {                                                                                              \
      static_assert(Why != fault::no_form, "tandem::" text ": these arguments fit no form of the call, such as "       \
                    text "([policy]" TANDEM_EACH(TANDEM_NAME, answer, , __VA_ARGS__) ")");                             \
      static_assert(Why != fault::mixes_sides, "tandem::" text ": host and device iterators cannot be mixed; copy "    \
                    "one range to the other side, or pass a policy that reaches them all");                            \
      static_assert(Why != fault::not_served, "tandem::" text ": this policy does not serve the call; use a local "    \
                    "policy");                                                                                         \
      static_assert(Why != fault::not_counted, "tandem::" text ": up_to cannot stand here; it ends the input of an "   \
                    "elementwise call, reduction, search, scan, selection, sort or histogram in tandem::enqueue");     \
      static_assert(Why != fault::not_offsets, "tandem::" text ": 'segments' must come from by_offsets");              \
      static_assert(Why != fault::not_count, "tandem::" text ": 'count' must be a number of items");                   \
      static_assert(Why != fault::not_segments, "tandem::" text ": 'segments' must come from by_offsets, by_bounds "   \
                    "or by_head_flags");                                                                               \
      answer(static_assert(Why != fault::not_answer, "tandem::" text ": 'answer', for the result or count, must be "   \
                           "an iterator that can write, and must come right after the other iterators");)              \
    };

// The ends of an `enqueue` form have types of their own, for `up_to`, so only the roles tell two such forms apart.
#define TANDEM_OVERLOAD(name, forms, answer, type, parameter, space, first, ...)                                       \
  TANDEM_SIGNATURES(name, detail::described::forms, TANDEM_COUNT(first, __VA_ARGS__), space, TANDEM_FIRST first,       \
                    (TANDEM_EACH(type, answer, TANDEM_REST, first, __VA_ARGS__)                                        \
                     answer(, detail::if_fit<detail::described::forms<TANDEM_COUNT(first, __VA_ARGS__)>                \
                                             TANDEM_EACH(TANDEM_TYPE_NAME, answer, , first, __VA_ARGS__)> = 0)),       \
                    (TANDEM_EACH(parameter, answer, , first, __VA_ARGS__)),                                            \
                    TANDEM_EACH(TANDEM_ARGUMENT, answer, , first, __VA_ARGS__))

// The last three overloads take the calls that match no form, and need no body: their return types report the fault.
// They see the types only after a policy or a range, so as not to take the calls of a user's function of this name.
#define TANDEM_SIGNATURES(name, forms, key, space, First, types, parameters, ...)                                      \
  TANDEM_ANY_SPACE                                                                                                     \
  template <class Policy TANDEM_KEEP types>                                                                            \
  TANDEM_PER_BUILD space auto name(const detail::execution_policy_base<Policy>& policy TANDEM_KEEP parameters) {       \
    return detail::enter<forms<key>>(policy __VA_ARGS__);                                                              \
  }                                                                                                                    \
  TANDEM_ANY_SPACE                                                                                                     \
  template <TANDEM_REST types, detail::require<detail::leads_call<First>> = 0>                                         \
  TANDEM_PER_BUILD space auto name(TANDEM_REST parameters) {                                                           \
    return detail::enter<forms<key>>(detail::no_policy{} __VA_ARGS__);                                                 \
  }                                                                                                                    \
  template <int&..., class Policy, class... Args>                                                                      \
  space detail::wrong_call<forms, Args...> name(const detail::execution_policy_base<Policy>&, Args...);                \
  template <int&..., class A, class... Args>                                                                           \
  space std::enable_if_t<detail::begins_call<A, Args...>, detail::wrong_call<forms, A, Args...>> name(A, Args...);     \
  template <int&...>                                                                                                   \
  detail::wrong_call<forms> name(...);

// Where tuples are the vendor's, an unqualified call on them also finds the vendor's serial algorithm of that name.
// This overload settles the tie: it is more specialised, as it spells out the type of the first range.
#ifdef TANDEM_VENDOR_VALUES
#define TANDEM_PREFERRED(name, ...)                                                                                    \
  namespace detail::preferred {                                                                                        \
  TANDEM_ANY_SPACE                                                                                                     \
  template <TANDEM_APPLY(TANDEM_SPELL_FIRST, TANDEM_EACH(TANDEM_TYPE, TANDEM_DROP, TANDEM_REST, __VA_ARGS__),          \
            if_preferred<TANDEM_APPLY(TANDEM_REST, TANDEM_EACH(TANDEM_GIVEN_TYPE, TANDEM_DROP, , __VA_ARGS__))> = 0)>  \
  TANDEM_PER_BUILD TANDEM_HOST_DEVICE auto name(                                                                       \
      TANDEM_APPLY(TANDEM_REST, TANDEM_EACH(TANDEM_SPELLED_PARAMETER, TANDEM_DROP, , __VA_ARGS__))) {                  \
    return tandem::name(TANDEM_APPLY(TANDEM_REST, TANDEM_EACH(TANDEM_ARGUMENT, TANDEM_DROP, , __VA_ARGS__)));          \
  }                                                                                                                    \
  }
#else
#define TANDEM_PREFERRED(...)
#endif
#define TANDEM_SPELL_FIRST(_, first, ...) template <class...> class Of, class... Ts, first = Of<Ts...>, __VA_ARGS__
#define TANDEM_SPELLED_PARAMETER(_, slot, name, Role, Type, Own, is_new, is_optional, reference, Default, value)       \
  , TANDEM_APPLY(TANDEM_SECOND, TANDEM_SPELL_##slot(is_new, Type), Type, ) reference name is_optional(= value)
#define TANDEM_SPELL_0(is_new, Type) , Of<Ts...>
#define TANDEM_SPELL_1(is_new, Type) is_new(, Type), Of<Ts...>

// What each parameter becomes in each place. `is_new` and `is_optional` keep or drop their arguments.
#define TANDEM_TYPE(pick, slot, name, Role, Type, Own, is_new, is_optional, reference, Default, value)                 \
  is_new(, class Type is_optional(= pick(Default, detail::omitted)))
#define TANDEM_PARAMETER(_, slot, name, Role, Type, Own, is_new, is_optional, reference, Default, value)               \
  , Type reference name is_optional(= value)
#define TANDEM_ANY_TYPE(_, slot, name, Role, Type, Own, is_new, is_optional, ...)                                      \
  , class Own is_optional(= detail::omitted)
#define TANDEM_ANY_PARAMETER(_, slot, name, Role, Type, Own, is_new, is_optional, reference, Default, value)           \
  , Own reference name is_optional(= value)
#define TANDEM_TYPE_NAME(_, slot, name, Role, Type, Own, ...) , Own
#define TANDEM_GIVEN_TYPE(_, slot, name, Role, Type, ...) , Type
#define TANDEM_ARGUMENT(_, slot, name, ...) , name
#define TANDEM_NAME(_, slot, name, ...) ", " #name
#define TANDEM_OWN_TYPE(_, slot, name, Role, Type, Own, ...) , class Own = omitted
#define TANDEM_ROLE(_, slot, name, Role, Type, Own, is_new, is_optional, ...)                                          \
  , argument<slot, 0 is_optional(+1), Own, role::Role>
#define TANDEM_EXPLAIN(text, slot, name, Role, Type, Own, is_new, ...)                                                 \
  static_assert(Slot != slot || Why != fault::missing, text ": the argument '" #name "' is missing");                  \
  static_assert(Slot != slot || Why != fault::not_iterator, text ": '" #name "' must be an iterator"                   \
                TANDEM_APPLY(TANDEM_FIRST, is_new("",) " of the type of the one before it", ));                        \
  is_new(static_assert(Slot != slot || Why != fault::not_writable,                                                     \
                       text ": '" #name "' must be an iterator that can write, with random access for a sort");        \
         static_assert(Slot != slot || Why != fault::not_callable,                                                     \
                       text ": '" #name "' must be a function that can take the items");                               \
         static_assert(Slot != slot || Why != fault::no_operator,                                                      \
                       text ": the items lack the operator <, == or + that '" #name "' needs");)

// Applies `M` to each parameter, in one shape whichever it was written in.
#define TANDEM_EACH(M, answer, with, ...) TANDEM_TEN(M, answer, with, __VA_ARGS__, (), (), (), (), (), (), (), (), ())
#define TANDEM_TEN(M, answer, with, a, b, c, d, e, f, g, h, i, j, ...)                                                 \
  TANDEM_ONE(M, answer, with, 0, TANDEM_KEEP a) TANDEM_ONE(M, answer, with, 1, TANDEM_KEEP b)                          \
  TANDEM_ONE(M, answer, with, 2, TANDEM_KEEP c) TANDEM_ONE(M, answer, with, 3, TANDEM_KEEP d)                          \
  TANDEM_ONE(M, answer, with, 4, TANDEM_KEEP e) TANDEM_ONE(M, answer, with, 5, TANDEM_KEEP f)                          \
  TANDEM_ONE(M, answer, with, 6, TANDEM_KEEP g) TANDEM_ONE(M, answer, with, 7, TANDEM_KEEP h)                          \
  TANDEM_ONE(M, answer, with, 8, TANDEM_KEEP i) TANDEM_ONE(M, answer, with, 9, TANDEM_KEEP j)
#define TANDEM_ONE(M, answer, with, slot, ...)                                                                         \
  TANDEM_ELEVENTH(__VA_ARGS__, , , , TANDEM_UNANSWERED, TANDEM_ANSWERED, TANDEM_OPTIONAL, TANDEM_REFERENCE,            \
                  TANDEM_REQUIRED, TANDEM_END, TANDEM_DROP, )(M, answer, with, slot, __VA_ARGS__)
#define TANDEM_END(M, answer, with, slot, Type, name)                                                                  \
  M(with, slot, name, end(Type), Type, name##_t, TANDEM_DROP, TANDEM_DROP, , , )
#define TANDEM_REQUIRED(M, answer, with, slot, Type, name, Role)                                                       \
  M(with, slot, name, Role, Type, Type, TANDEM_KEEP, TANDEM_DROP, , , )
#define TANDEM_REFERENCE(M, answer, with, slot, Type, reference, name, Role)                                           \
  M(with, slot, name, Role, Type, Type, TANDEM_KEEP, TANDEM_DROP, reference, , )
#define TANDEM_OPTIONAL(M, answer, with, slot, Type, name, Role, Default, value)                                       \
  M(with, slot, name, Role, Type, Type, TANDEM_KEEP, TANDEM_KEEP, , Default, value)
#define TANDEM_ANSWERED(M, is_kept, with, slot, ...)                                                                   \
  is_kept(M(with, slot, answer, answer, Answer, Answer, TANDEM_KEEP, TANDEM_DROP, , , ))
#define TANDEM_UNANSWERED(M, answer, ...) answer##_NONE
#define TANDEM_PICK_ENQUEUE_NONE TANDEM_DROP,
#define TANDEM_DROP_NONE

#define TANDEM_KEEP(...) __VA_ARGS__
#define TANDEM_DROP(...)
#define TANDEM_APPLY(macro, ...) macro(__VA_ARGS__)
#define TANDEM_FIRST(first, ...) first
#define TANDEM_SECOND(first, second, ...) second
#define TANDEM_REST(first, ...) __VA_ARGS__
#define TANDEM_ELEVENTH(a, b, c, d, e, f, g, h, i, j, eleventh, ...) eleventh
#define TANDEM_COUNT(...) TANDEM_ELEVENTH(__VA_ARGS__, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, )
// clang-format on
