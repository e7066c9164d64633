// Programs use these parts of the standard library with only an algorithm's header, because Thrust's brings them in.
#include <thrust/transform.h>

static_assert(std::max(1, 2) == 2);
static_assert(std::chrono::milliseconds(std::chrono::seconds(1)).count() == 1000);
static_assert(std::is_base_of_v<std::ostream, std::ostringstream>);
static_assert(std::is_move_constructible_v<std::unique_ptr<int>>);

#if THRUST_VERSION < 300000 || THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
static_assert(std::is_invocable_v<std::function<void()>>);
#endif
