// Makes a failed check print the values that it compared.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace test {

template <class T>
std::string printed(const T& value) {
  // Catch2 would read a `char*` as text.
  if constexpr (std::is_pointer_v<T>) {
    return Catch::Detail::stringify(static_cast<const void*>(value));
  } else {
    return Catch::StringMaker<T>::convert(value);
  }
}

/// What a helper returns in place of a `bool`, so that a check of it says what was wrong.
struct verdict {
  std::string fault;  // Empty if all is well.
  explicit operator bool() const { return fault.empty(); }
};

/// Names the first item that differs, where `==` would print all of them.
template <class T>
verdict same_items(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual == expected) return {};
  const std::string sizes =
      "of " + std::to_string(actual.size()) + " items (" + std::to_string(expected.size()) + " expected), ";
  std::size_t i = 0;
  while (i < actual.size() && i < expected.size() && actual[i] == expected[i]) ++i;
  return {sizes + "item " + std::to_string(i) + " is " + (i < actual.size() ? test::printed<T>(actual[i]) : "missing") +
          ", not " + (i < expected.size() ? test::printed<T>(expected[i]) : "past the end")};
}

/// The same for numbers whose bits must agree, so that NaN and the sign of zero count.
template <class T>
verdict same_bits(const std::vector<T>& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size())
    return {std::to_string(actual.size()) + " items, not " + std::to_string(expected.size())};
  for (std::size_t i = 0; i < actual.size(); ++i) {
    const void* found = &actual[i];
    const void* wanted = &expected[i];
    if (std::memcmp(found, wanted, sizeof(T)) == 0) continue;
    return {"item " + std::to_string(i) + " is " + test::printed(actual[i]) + ", not " + test::printed(expected[i])};
  }
  return {};
}

template <class Container>
verdict is_empty(const Container& items) {
  return {items.empty() ? "" : "holds " + std::to_string(items.size()) + " items"};
}

template <class Iterator>
verdict ascends(Iterator first, Iterator last) {
  for (std::ptrdiff_t i = 1; i < last - first; ++i) {
    if (!(first[i] < first[i - 1])) continue;
    return {"item " + std::to_string(i) + " is " + test::printed(first[i]) + ", after " + test::printed(first[i - 1])};
  }
  return {};
}

namespace printing {

template <class T, class = void>
inline constexpr bool is_tuple_like = false;
template <class T>
inline constexpr bool is_tuple_like<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

template <class T, class = void>
inline constexpr bool has_base = false;
template <class T>
inline constexpr bool has_base<T, std::void_t<decltype(std::declval<const T&>().base())>> = true;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class Tuple, std::size_t... I>
std::string elements([[maybe_unused]] const Tuple& tuple, std::index_sequence<I...>) {
  using std::get;
  return (std::string("(") + ... + ((I == 0 ? "" : ", ") + test::printed(get<I>(tuple)))) + ")";
}

/// The tests' items are made of ints or of bytes, so these are their members.
inline std::string words(const void* object, std::size_t bytes) {
  const std::size_t step = bytes % sizeof(int) == 0 ? sizeof(int) : 1;
  std::string text = "{";
  for (std::size_t offset = 0; offset < bytes; offset += step) {
    int word = 0;
    std::memcpy(&word, static_cast<const char*>(object) + offset, step);
    text += (offset == 0 ? "" : ", ") + std::to_string(word);
  }
  return text + "}";
}

}  // namespace printing
}  // namespace test

namespace Catch {

template <>
struct StringMaker<test::verdict> {
  static std::string convert(const test::verdict& found) { return found ? "true" : found.fault; }
};

/// Every class for which Catch2 would print `{?}`.
template <class T>
struct StringMaker<
    T, std::enable_if_t<std::is_class_v<T> && !is_range<T>::value && !Detail::IsStreamInsertable<T>::value>> {
  static std::string convert(const T& value) {
    if constexpr (test::printing::is_tuple_like<T>) {
      return test::printing::elements(value, std::make_index_sequence<std::tuple_size<T>::value>{});
    } else if constexpr (test::printing::is_optional<T>) {
      return value ? test::printed(*value) : "nothing";
    } else if constexpr (test::printing::has_base<T>) {
      return test::printed(value.base());
    } else {
      return test::printing::words(&value, sizeof(T));
    }
  }
};

}  // namespace Catch
