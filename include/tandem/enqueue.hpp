#pragma once

#include <tandem/config.hpp>

TANDEM_NAMESPACE_BEGIN

/// The calls that never wait. `enqueue::NAME` comes with NAME's header. It takes NAME's arguments and one more
/// iterator, after the last of the others, and writes its result there: an iterator as its position in its range.
namespace enqueue = detail::enqueued;  // NOLINT(misc-unused-alias-decls)

TANDEM_NAMESPACE_END
