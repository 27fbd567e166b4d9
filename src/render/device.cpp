#include "render/device.h"

#include <hwy/targets.h>

#include <map>

#include "base/error.h"
#include "base/parallel.h"
#include "base/process.h"
#include "base/text.h"
#include "render/embree.h"

namespace throng::render {
namespace {

std::string device_settings() {
  const std::string isa = lowercase(environment("THRONG_MAX_ISA"));
  if (isa.empty()) return fmt::format("threads={}", thread_count());
  // The best of Highway's targets within each. Embree would take a name that it does not know for SSE2.
  const std::map<std::string, int64_t> targets{
      {"sse2", HWY_SSSE3 * 2}, {"sse4.2", HWY_SSE4}, {"avx", HWY_SSE4}, {"avx2", HWY_AVX2}, {"avx512", 1}};
  if (!targets.contains(isa))
    throw InputError("THRONG_MAX_ISA must be one of sse2, sse4.2, avx, avx2, avx512, not '{}'", isa);
  // A better target has a lower bit.
  hwy::DisableTargets(targets.at(isa) - 1);
  return fmt::format("threads={},max_isa={}", thread_count(), isa);
}

}  // namespace

Device::Device()
    : device_(rtcNewDevice(device_settings().c_str()), [](RTCDevice device) {
        if (device != nullptr) rtcReleaseDevice(device);
      }) {
  check();
}

void Device::check() const {
  const RTCError error = rtcGetDeviceError(get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw WorkError("Embree failed with error {}", static_cast<int>(error));
}

}  // namespace throng::render
