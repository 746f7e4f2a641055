// What both ways into the guard, wrap and inject, know of CUDA's calls.
#pragma once

#include <cstdint>

#include "guard/guard.hpp"

namespace cuda_printf_safe::guard {

inline constexpr Frontend driver_frontend{
    nullptr, nullptr, [](driver::Result) -> const char* { return nullptr; }, [] { return 0; }};

// What a null stream means to an entry point: its _ptsz twin differs in this alone.
enum class DefaultStream : std::uintptr_t {
  legacy = driver::stream_legacy,
  per_thread = driver::stream_per_thread
};

inline driver::Stream resolve(driver::Stream stream, DefaultStream meaning) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return stream != nullptr ? stream : reinterpret_cast<driver::Stream>(meaning);
}

// A destroyed graph's address may become a kernel's handle, so graphs go by an odd one.
inline const void* key_of_graph(const void* graph) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(graph) | 1U);
}

// The start of CUlaunchConfig.
struct DriverConfig {
  Dimensions grid;
  Dimensions block;
  unsigned shared;
  driver::Stream stream;
};

// The start of cudaLaunchConfig_t.
struct RuntimeConfig {
  Shape shape;
  driver::Stream stream;
};

inline Ending ending_of(driver::Context context) {
  constexpr driver::Device no_device = -1;
  return {context, no_device};
}

inline Ending ending_of_release(driver::Device device) { return {nullptr, device, true}; }

// A thread that has no context yet is on device 0.
inline Ending ending_of_current_device() {
  Ending ending{};
  driver::Context current = nullptr;
  driver::api().context_current(&current);
  if (current != nullptr) driver::api().context_device(&ending.device);
  return ending;
}

}  // namespace cuda_printf_safe::guard
