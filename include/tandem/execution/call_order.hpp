// The order in which the host reads a call's arguments, which earlier work on the device may still be writing.
#pragma once

#include <tandem/execution/stream.hpp>
#include <tandem/iterator/traits.hpp>
#include <tandem/utility/error.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail {

/// The stream of a device call, behind whose work the host reads.
struct call_order {
  native_stream stream{};
  bool may_wait = true;
  bool is_enqueued = false;  // Then not even a copy to the host waits.
};

/// That of the call which this thread is in, or null.
inline thread_local const call_order* current_order = nullptr;

inline native_stream current_stream() { return current_order != nullptr ? current_order->stream : native_stream{}; }

/// Whether measuring a range of T may read memory: T is an `offset_iterator` that does, or names one in its type.
template <class T>
struct names_stored_offset : std::false_type {};
template <template <class...> class Template, class... Parts>
struct names_stored_offset<Template<Parts...>> : std::disjunction<names_stored_offset<Parts>...> {};

/// The same, also for an adaptor that is no template.
template <class T, class = void>
inline constexpr bool has_stored_offset = names_stored_offset<T>::value;
template <class T>
inline constexpr bool has_stored_offset<T, std::void_t<typename T::base_type, iterator_category_t<T>>> =
    names_stored_offset<T>::value || names_stored_offset<typename T::base_type>::value;

}  // namespace detail
TANDEM_NAMESPACE_END
