// The part of CUPTI's ABI that we use. It is declared here so that one build serves every CUPTI,
// and a test holds it to the headers.
#pragma once

#include <cstdint>

#include "guard/guard.hpp"

namespace cuda_printf_safe::inject {

enum class Domain : int { driver = 1, runtime = 2, resource = 3 };

using Subscriber = struct SubscriberTag*;
using Callback = void(void* unused, Domain domain, std::uint32_t id, const void* data);
using Subscribe = int(Subscriber* subscriber, Callback* callback, void* unused);
using EnableCallback = int(std::uint32_t on, Subscriber subscriber, Domain domain,
                           std::uint32_t id);

constexpr int another_subscriber = 39;

// Resources. Their data starts with the context.
constexpr std::uint32_t context_created = 1;
constexpr std::uint32_t context_is_ending = 2;

// The start of CUpti_CallbackData.
struct ApiCall {
  int has_returned;
  const char* function_name;
  const void* parameters;
  const void* returned;
  const char* symbol_name;
};

// The starts of the calls' parameters.

struct DriverLaunch {
  const void* kernel;
  guard::Dimensions grid;
  guard::Dimensions block;
  unsigned shared;
  driver::Stream stream;
};

struct RuntimeLaunch {
  const void* kernel;
  guard::Dimensions grid;
  guard::Dimensions block;
  void** arguments;
  std::size_t shared;
  driver::Stream stream;
};

template <typename Config>
struct ConfiguredLaunch {
  const Config* config;
  const void* kernel;
};

struct GraphLaunch {
  const void* graph;
  driver::Stream stream;
};

struct Load {
  const void* const* code;  // where the library or module is put
  const void* image;
};

struct Lookup {
  void* kernel;
  const void* code;
  const char* name;
};

// X(name, id, handler), with the handlers of calls.cpp. An older CUPTI rejects the ids that it
// lacks.
#define CUDA_PRINTF_SAFE_OBSERVED_DRIVER_CALLS(X)                   \
  X(cuCtxDestroy, 11, context_ends)                                 \
  X(cuCtxDetach, 13, context_ends)                                  \
  X(cuCtxSynchronize, 17, waits<Waited::whole_context>)             \
  X(cuModuleLoad, 18, loads)                                        \
  X(cuModuleLoadData, 19, loads)                                    \
  X(cuModuleLoadDataEx, 20, loads)                                  \
  X(cuModuleLoadFatBinary, 21, loads)                               \
  X(cuModuleUnload, 22, unloads)                                    \
  X(cuModuleGetFunction, 23, looks_up)                              \
  X(cuEventSynchronize, 121, waits<Waited::some_work>)              \
  X(cuStreamSynchronize, 126, waits<Waited::some_work>)             \
  X(cuMemcpyDtoH_v2, 278, waits<Waited::some_work>)                 \
  X(cuLaunchKernel, 307, driver_launch<legacy>)                     \
  X(cuCtxDestroy_v2, 322, context_ends)                             \
  X(cuGetErrorString, 372, describes_driver_error)                  \
  X(cuGetErrorName, 373, describes_driver_error)                    \
  X(cuDevicePrimaryCtxRelease, 387, device_is_released)             \
  X(cuDevicePrimaryCtxReset, 389, device_resets)                    \
  X(cuStreamSynchronize_ptsz, 440, waits<Waited::some_work>)        \
  X(cuLaunchKernel_ptsz, 442, driver_launch<per_thread>)            \
  X(cuLaunchCooperativeKernel, 477, driver_launch<legacy>)          \
  X(cuLaunchCooperativeKernel_ptsz, 478, driver_launch<per_thread>) \
  X(cuGraphLaunch, 514, graph_launch<legacy>)                       \
  X(cuGraphLaunch_ptsz, 515, graph_launch<per_thread>)              \
  X(cuDevicePrimaryCtxRelease_v2, 544, device_is_released)          \
  X(cuDevicePrimaryCtxReset_v2, 545, device_resets)                 \
  X(cuLaunchKernelEx, 652, configured_launch<legacy>)               \
  X(cuLaunchKernelEx_ptsz, 653, configured_launch<per_thread>)      \
  X(cuLibraryLoadData, 678, loads_library)                          \
  X(cuLibraryLoadFromFile, 679, loads)                              \
  X(cuLibraryUnload, 680, unloads)                                  \
  X(cuLibraryGetKernel, 681, looks_up)                              \
  X(cuCtxSynchronize_v2, 800, waits_for_context)

// Up to CUDA 12, <<<>>> is a call of cudaLaunchKernel, and cannot be told from one.
#define CUDA_PRINTF_SAFE_OBSERVED_RUNTIME_CALLS(X)                 \
  X(cudaGetLastError_v3020, 10, returns_last_error)                \
  X(cudaPeekAtLastError_v3020, 11, returns_last_error)             \
  X(cudaGetErrorString_v3020, 12, describes_error)                 \
  X(cudaDeviceReset_v3020, 164, current_device_resets)             \
  X(cudaGetErrorName_v6050, 209, describes_error)                  \
  X(cudaLaunchKernel_v7000, 211, chevrons)                         \
  X(cudaLaunchKernel_ptsz_v7000, 214, chevrons)                    \
  X(cudaLaunchCooperativeKernel_v9000, 269, cooperative_call)      \
  X(cudaLaunchCooperativeKernel_ptsz_v9000, 270, cooperative_call) \
  X(cudaLaunchKernelExC_v11060, 430, runtime_call)                 \
  X(cudaLaunchKernelExC_ptsz_v11060, 431, runtime_call)            \
  X(__cudaLaunchKernel_v13000, 505, chevrons)                      \
  X(__cudaLaunchKernel_ptsz_v13000, 506, chevrons)

}  // namespace cuda_printf_safe::inject
