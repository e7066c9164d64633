// Thrust's names for the GPU runtime's status codes, which compare equal to a `system_error`'s code.
#pragma once

#include <tandem/dropin/parts/systems.hpp>

#if TANDEM_HAS_GPU
TANDEM_NAMESPACE_BEGIN
namespace cuda_cub::errc {

enum errc_t {
  memory_allocation = detail::vendor::no_memory,
  success = TANDEM_RUNTIME(Success),
  launch_failure = TANDEM_RUNTIME(ErrorLaunchFailure),
  invalid_configuration = TANDEM_RUNTIME(ErrorInvalidConfiguration),
  invalid_device = TANDEM_RUNTIME(ErrorInvalidDevice),
  invalid_value = TANDEM_RUNTIME(ErrorInvalidValue),
  invalid_memcpy_direction = TANDEM_RUNTIME(ErrorInvalidMemcpyDirection),
  unknown = TANDEM_RUNTIME(ErrorUnknown),
  not_ready = TANDEM_RUNTIME(ErrorNotReady),
  insufficient_driver = TANDEM_RUNTIME(ErrorInsufficientDriver),
  no_device = TANDEM_RUNTIME(ErrorNoDevice),
  attempted_operation_not_supported = TANDEM_RUNTIME(ErrorNotSupported),
#ifdef TANDEM_BACKEND_CUDA_CUB
  missing_configuration = cudaErrorMissingConfiguration,
  initialization_error = cudaErrorInitializationError,
  launch_timeout = cudaErrorLaunchTimeout,
  launch_out_of_resources = cudaErrorLaunchOutOfResources,
  invalid_device_function = cudaErrorInvalidDeviceFunction,
  invalid_pitch_value = cudaErrorInvalidPitchValue,
  invalid_symbol = cudaErrorInvalidSymbol,
  map_buffer_object_failed = cudaErrorMapBufferObjectFailed,
  unmap_buffer_object_failed = cudaErrorUnmapBufferObjectFailed,
  invalid_texture = cudaErrorInvalidTexture,
  invalid_texture_binding = cudaErrorInvalidTextureBinding,
  invalid_channel_descriptor = cudaErrorInvalidChannelDescriptor,
  invalid_filter_setting = cudaErrorInvalidFilterSetting,
  invalid_norm_setting = cudaErrorInvalidNormSetting,
  cuda_runtime_unloading = cudaErrorCudartUnloading,
  invalid_resource_handle = cudaErrorInvalidResourceHandle,
  set_on_active_process_error = cudaErrorSetOnActiveProcess,
  ecc_uncorrectable = cudaErrorECCUncorrectable,
  shared_object_symbol_not_found = cudaErrorSharedObjectSymbolNotFound,
  shared_object_init_failed = cudaErrorSharedObjectInitFailed,
  unsupported_limit = cudaErrorUnsupportedLimit,
  duplicate_variable_name = cudaErrorDuplicateVariableName,
  duplicate_texture_name = cudaErrorDuplicateTextureName,
  duplicate_surface_name = cudaErrorDuplicateSurfaceName,
  devices_unavailable = cudaErrorDevicesUnavailable,
  invalid_kernel_image = cudaErrorInvalidKernelImage,
  no_kernel_image_for_device = cudaErrorNoKernelImageForDevice,
  incompatible_driver_context = cudaErrorIncompatibleDriverContext,
  peer_access_already_enabled = cudaErrorPeerAccessAlreadyEnabled,
  peer_access_not_enabled = cudaErrorPeerAccessNotEnabled,
  device_already_in_use = cudaErrorDeviceAlreadyInUse,
  profiler_disabled = cudaErrorProfilerDisabled,
  assert_triggered = cudaErrorAssert,
  too_many_peers = cudaErrorTooManyPeers,
  host_memory_already_registered = cudaErrorHostMemoryAlreadyRegistered,
  host_memory_not_registered = cudaErrorHostMemoryNotRegistered,
  operating_system_error = cudaErrorOperatingSystem,
  peer_access_unsupported = cudaErrorPeerAccessUnsupported,
  launch_max_depth_exceeded = cudaErrorLaunchMaxDepthExceeded,
  launch_file_scoped_texture_used = cudaErrorLaunchFileScopedTex,
  launch_file_scoped_surface_used = cudaErrorLaunchFileScopedSurf,
  sync_depth_exceeded = cudaErrorSyncDepthExceeded,
  attempted_operation_not_permitted = cudaErrorNotPermitted,
  startup_failure = cudaErrorStartupFailure,
#endif
};

inline error_code make_error_code(errc_t status) { return {status, tandem::cuda_category()}; }
inline error_condition make_error_condition(errc_t status) { return {status, tandem::cuda_category()}; }

}  // namespace cuda_cub::errc

using cuda_cub::errc::make_error_code, cuda_cub::errc::make_error_condition;
namespace system {
using cuda_cub::errc::make_error_code, cuda_cub::errc::make_error_condition;
}

TANDEM_NAMESPACE_END

template <>
struct std::is_error_code_enum<tandem::cuda_cub::errc::errc_t> : std::true_type {};
#endif
