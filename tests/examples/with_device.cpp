// usage: with_device COMMAND...
//
// Runs the command, or tells CTest to skip it if there is no GPU or no driver. An example's own error cannot say that:
// without a GPU, HIP gives errors that a faulty program gets too.
#include <tandem/config.hpp>

#if TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(runtime.hpp)
#endif

#include <unistd.h>

#include <cstdio>

int main(int /*count*/, char** arguments) {
#if TANDEM_HAS_GPU
  int devices = 0;
  const auto status = TANDEM_RUNTIME(GetDeviceCount)(&devices);
  if (status == TANDEM_RUNTIME(ErrorNoDevice) || status == TANDEM_RUNTIME(ErrorInsufficientDriver)) {
    std::printf("Skipped: found no GPU (%s)\n", TANDEM_RUNTIME(GetErrorName)(status));
    return 77;
  }
#endif
  execvp(arguments[1], arguments + 1);
  std::perror(arguments[1]);
  return 1;
}
