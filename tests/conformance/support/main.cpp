// Runs the test cases, and tells CTest when none of them could run.
#include <tandem/config.hpp>

#if TANDEM_HAS_GPU
#include TANDEM_VENDOR_HEADER(runtime.hpp)
#endif

#include <catch2/catch_session.hpp>

#include <cstdio>

namespace {

constexpr int skipped = 77;  // The tests' SKIP_RETURN_CODE.
constexpr int catch_skipped_every_case = 4;

/// Why there is no device to test, or null.
const char* missing_device() {
#if TANDEM_HAS_GPU
  int count = 0;
  const auto status = TANDEM_RUNTIME(GetDeviceCount)(&count);
  // Any other error is a broken installation, which the tests then report.
  if (status == TANDEM_RUNTIME(ErrorNoDevice) || status == TANDEM_RUNTIME(ErrorInsufficientDriver) ||
      (status == TANDEM_RUNTIME(Success) && count == 0)) {
    return TANDEM_RUNTIME(GetErrorString)(status);
  }
#endif
  return nullptr;
}

}  // namespace

int main(int argc, char** argv) {
  if (const char* cause = missing_device()) {
    std::printf("Skipped: found no GPU (%s)\n", cause);
    return skipped;
  }
  const int status = Catch::Session().run(argc, argv);
  return status == catch_skipped_every_case ? skipped : status;
}
