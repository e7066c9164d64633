// The calls that a vendor's folder may leave out. A name that it declares hides the one here.
#pragma once

#include <tandem/utility/traits.hpp>

TANDEM_NAMESPACE_BEGIN
namespace detail::vendor {
namespace defaults {

template <class... Facts>
inline constexpr index_t most_reduced = 0;
template <class... Facts>
inline constexpr index_t most_scanned = 0;
template <class... Facts>
inline constexpr index_t most_by_key = 0;
template <class... Facts>
inline constexpr index_t most_selected = 0;
template <class... Facts>
inline constexpr index_t most_made_unique = 0;
template <class... Facts>
inline constexpr index_t most_partitioned = 0;

inline constexpr bool sort_depends_on_card = false;
inline bool card_can_sort(index_t /*size*/, std::size_t /*key_bytes*/) { return true; }

template <class... Args>
void reduce(Args...) = delete;
template <class... Args>
void scan(Args...) = delete;
template <class... Args>
void scan_by_key(Args...) = delete;
template <class... Args>
void reduce_by_key(Args...) = delete;
template <class... Args>
void select_if(Args...) = delete;
template <class... Args>
void select_flagged(Args...) = delete;
template <class... Args>
void unique(Args...) = delete;
template <class... Args>
void partition(Args...) = delete;

}  // namespace defaults
using namespace defaults;
}  // namespace detail::vendor
TANDEM_NAMESPACE_END
