// What every engine and distribution can do with its state: compare, save and restore it.
#pragma once

#include <tandem/utility/tuple.hpp>

#include <istream>
#include <limits>
#include <ostream>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The word whose lowest `count` bits are set.
template <class Word>
TANDEM_HOST_DEVICE constexpr Word low_bits(std::size_t count) {
  return count >= 8 * sizeof(Word) ? Word(~Word(0)) : Word((Word(1) << count) - 1);
}

/// Puts a stream into one fixed format, and later gives it back its own.
class plain_format {
 public:
  plain_format(std::ios_base& stream, int precision)
      : stream_(stream),
        flags_(stream.flags(std::ios_base::dec | std::ios_base::skipws)),
        precision_(stream.precision(precision)) {
    stream.width(0);
  }
  plain_format(const plain_format&) = delete;
  plain_format& operator=(const plain_format&) = delete;
  ~plain_format() {
    stream_.flags(flags_);
    stream_.precision(precision_);
  }

 private:
  std::ios_base& stream_;
  std::ios_base::fmtflags flags_;
  std::streamsize precision_;
};

/// Gives `Derived` its ==, !=, << and >>, from a `state(self)` that ties its members.
template <class Derived>
class random_state {
  template <class Self>
  TANDEM_HOST_DEVICE static auto state_of(Self& self) {
    return Derived::state(self);
  }

  template <class Self, class Visitor>
  static void visit(Self& self, std::ios_base& stream, Visitor visitor) {
    const plain_format format(stream, std::numeric_limits<typename Derived::result_type>::max_digits10);
    auto state = state_of(self);
    visitor(tandem::get<0>(state), "");
    static_assert(std::tuple_size_v<decltype(state)> <= 2);
    if constexpr (std::tuple_size_v<decltype(state)> == 2) visitor(tandem::get<1>(state), " ");
  }

  TANDEM_HOST_DEVICE friend bool operator==(const Derived& a, const Derived& b) { return state_of(a) == state_of(b); }
  TANDEM_HOST_DEVICE friend bool operator!=(const Derived& a, const Derived& b) { return !(a == b); }

  /// Writes the state as decimal numbers with spaces between them.
  template <class Char, class Traits>
  friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, const Derived& source) {
    visit(source, out, [&](const auto& member, const char* gap) { out << gap << member; });
    return out;
  }

  /// Reads what << wrote. On failure `target` keeps its state.
  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, Derived& target) {
    Derived read = target;
    visit(read, in, [&](auto& member, const char*) { in >> member; });
    if (in) target = read;
    return in;
  }
};

}  // namespace detail
TANDEM_NAMESPACE_END
