// Choosing a device, and checking launches of your own. The host backend has one device, and no launches.
#pragma once

#include <tandem/execution/runtime.hpp>

TANDEM_NAMESPACE_BEGIN

/// The number of devices: 0 if there is no GPU or no driver.
inline int device_count() { return detail::device::count(); }

/// The device on which this thread allocates and runs.
inline int current_device() { return detail::device::current_id(); }

/// Makes device `id` this thread's current one. Throws `system_error`, and changes nothing, if there is none such.
inline void set_device(int id) { detail::device::choose(id); }

/// Throws `system_error` if this thread's last launch failed, and clears the error. It does not wait for the kernel.
inline void check_launch() { detail::device::check_last_error(); }

TANDEM_NAMESPACE_END
