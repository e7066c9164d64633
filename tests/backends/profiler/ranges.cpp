// Stands in for a profiler. It needs no GPU: without one, the calls throw, and their ranges must close all the same.
#define TANDEM_PROFILE
#include <tandem/algorithm/count.hpp>
#include <tandem/algorithm/reduce.hpp>
#include <tandem/enqueue.hpp>
#include <tandem/iterator/counting_iterator.hpp>
#include <tandem/iterator/discard_iterator.hpp>

#include <catch2/catch_session.hpp>
#include <catch2/catch_test_macros.hpp>

#if __has_include(<rocprofiler-sdk-roctx/roctx.h>) && defined(HIP_SIMULATOR_WAVEFRONT) && !defined(INCLUDED_ROCPROFILER_SDK)
#error "Tandem took the deprecated rocTX, though the newer is there"
#endif

namespace {

#ifdef TANDEM_BACKEND_CUDA_CUB
std::string ranges;

int push(const char* name) { return (ranges += "[" + std::string(name)).empty(); }
int pop() { return (ranges += "]").empty(); }

/// NVTX calls this on first use, as it would a profiler's library.
int attach(NvtxGetExportTableFunc_t export_table) {
  NvtxFunctionTable table = nullptr;
  unsigned size = 0;
  const auto* callbacks = static_cast<const NvtxExportTableCallbacks*>(export_table(NVTX_ETID_CALLBACKS));
  callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, &size);
  *table[NVTX_CBID_CORE_RangePushA] = reinterpret_cast<NvtxFunctionPointer>(reinterpret_cast<void*>(push));
  *table[NVTX_CBID_CORE_RangePop] = reinterpret_cast<NvtxFunctionPointer>(reinterpret_cast<void*>(pop));
  return 1;
}
#else
std::string& ranges = hip_simulator::ranges;
#endif

template <class Call>
std::string ranges_of(Call call) {
  ranges.clear();
  try {
    call();
  } catch (const tandem::system_error&) {  // NOLINT(bugprone-empty-catch): there is no GPU.
  }
  return ranges;
}

const tandem::counting_iterator<int> numbers(0);

}  // namespace

TEST_CASE("a device algorithm is one range under its own name, whatever it calls") {
  CHECK(ranges_of([] { tandem::count(numbers, numbers + 9, 3); }) == "[tandem::count]");
  CHECK(ranges_of([] { tandem::enqueue::reduce(numbers, numbers + 9, tandem::make_discard_iterator()); }) ==
        "[tandem::enqueue::reduce]");
  CHECK(ranges_of([] { tandem::count(tandem::host, numbers, numbers + 9, 3); }).empty());
}

#ifdef HIP_SIMULATOR_WAVEFRONT
TEST_CASE("a range closes when its call fails") {
  hip_simulator::fail_launch(1);
  CHECK(ranges_of([] { tandem::count(numbers, numbers + 9, 3); }) == "[tandem::count]");
  CHECK(!hip_simulator::failure_pending());
}
#endif

int main(int argc, char** argv) {
#ifdef TANDEM_BACKEND_CUDA_CUB
  InitializeInjectionNvtx2_fnptr = attach;
#endif
  return Catch::Session().run(argc, argv);
}
