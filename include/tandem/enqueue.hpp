#pragma once

#include <tandem/signature/roles.hpp>

TANDEM_NAMESPACE_BEGIN

/// The calls that never wait. `enqueue::NAME` comes with NAME's header. If what NAME returns depends on the items, it
/// takes one more iterator, after the last of the others, and writes that there: an iterator as its position.
namespace enqueue = detail::enqueued;  // NOLINT(misc-unused-alias-decls)

/// Stands for `last` in an `enqueue` call. The range has `*count` items, or none or all if it has not that many. The
/// device reads `*count` in stream order, and items past it are neither read nor written.
template <class Iterator, class Count>
detail::with_count<Iterator, Count> up_to(Iterator last, Count count) {
  static_assert(detail::is_random_access<Iterator>, "tandem::up_to: 'last' must be an iterator with random access");
  static_assert(detail::is_count_iterator<Count>(), "tandem::up_to: 'count' must be an iterator to an integer");
  return {last, count};
}

TANDEM_NAMESPACE_END
