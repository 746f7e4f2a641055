// The wrappers of cudart's calls. They use its ABI and none of its headers, so one object file
// serves every toolkit.
#include <cstddef>
#include <utility>

#include "wrap/entry_points.hpp"

extern "C" [[gnu::weak]] int cudaRuntimeGetVersion(int* version);
extern "C" [[gnu::weak]] int cudaDeviceGetLimit(std::size_t* value, int limit);

// Code that was compiled for our printf refers to this.
extern "C" [[gnu::weak]] const char cuda_printf_safe_runtime_must_be_linked = 0;

#define REAL(name) __real_##name
#define WAITED(result) (result)

// NOLINTBEGIN(bugprone-reserved-identifier)
namespace cuda_printf_safe::wrap {
namespace {

using guard::Dimensions;
using guard::RuntimeConfig;

// From the two registers that pass a dim3. As a struct it would go through memory, and stall.
Dimensions dimensions(Word x_and_y, Word z) {
  return {static_cast<unsigned>(x_and_y), static_cast<unsigned>(x_and_y >> 32),
          static_cast<unsigned>(z)};
}

// The start of cudaGraphNodeParams.
struct NodeParameters {
  int type;
  int reserved[3];
  const void* kernel;
};

enum class LaunchStage : char {
  none,
  // Up to CUDA 12, only the pop of its configuration tells <<<>>> from a call of cudaLaunchKernel.
  chevrons_popped,
  // lld also wraps the call by which a static cudart's __cudaLaunchKernel reaches cudaLaunchKernel.
  guarded,
};
thread_local LaunchStage launch_stage = LaunchStage::none;
// From CUDA 13, a kernel that failed to load is launched with a null handle.
thread_local const void* kernel_without_handle = nullptr;

}  // namespace

extern "C" [[gnu::weak]] Result __real_cudaGetFuncBySymbol(driver::Function*, const void*);

WRAP(cudaGetLastError, Result, void) { return noticed(REAL(cudaGetLastError)()); }
WRAP(cudaPeekAtLastError, Result, void) { return noticed(REAL(cudaPeekAtLastError)()); }
WRAP(cudaGetErrorName, const char*, Result error) { return REAL(cudaGetErrorName)(noticed(error)); }
WRAP(cudaGetErrorString, const char*, Result error) {
  return REAL(cudaGetErrorString)(noticed(error));
}

namespace {

// A call that needs a context makes one current, as a launch would. This one disturbs no capture.
void enter_context() {
  std::size_t stack_size = 0;
  cudaDeviceGetLimit(&stack_size, 0);
}

Result load_function(driver::Function* function, const void* host_function) {
  return REAL(cudaGetFuncBySymbol)(function, host_function);
}

int toolkit_version() {
  int version = 0;
  cudaRuntimeGetVersion(&version);
  return version;
}

const char* error_name(Result error) { return REAL(cudaGetErrorName)(error); }

constexpr guard::Frontend cudart{enter_context, load_function, error_name, toolkit_version};

const guard::Registry& registry() { return *guard::process_guard().registry; }

Result get_kernel(Result result, const void* const* handle, const void* host_function) {
  if (result == driver::error::none) registry().add_kernel_handle(*handle, host_function);
  return result;
}

// After a call that lets the kernel run unseen. A kernel node's parameters start with the kernel.
Result expose_kernel(Result result, const void* const* kernel) {
  if (result == driver::error::none) guard::process_guard().expose(cudart, *kernel);
  return result;
}

Result set_node(Result result, const NodeParameters* node) {
  constexpr int kernel_node = 0;
  const bool is_kernel = result == driver::error::none && node->type == kernel_node;
  return is_kernel ? expose_kernel(result, &node->kernel) : result;
}

template <typename GetShape, typename Call>
[[gnu::always_inline]] inline Result launch_once(const void* kernel, const GetShape& shape,
                                                 Stream stream, DefaultStream meaning,
                                                 const Call& call) {
  LaunchStage* const volatile place = &launch_stage;  // or a library would look it up twice
  const LaunchStage stage = std::exchange(*place, LaunchStage::guarded);
  if (__builtin_expect(stage == LaunchStage::guarded, 0)) return call();
  const Result result = guarded_launch(
      cudart, stage == LaunchStage::chevrons_popped ? LaunchKind::chevrons : LaunchKind::call,
      kernel != nullptr ? kernel : kernel_without_handle, shape, stream, meaning, call);
  *place = LaunchStage::none;
  return result;
}

}  // namespace

// What cuPrintf.cuh calls.
extern "C" [[gnu::weak]] Result cuda_printf_safe_start_holding(Result error) {
  return guard::process_guard().holding->start(cudart, error);
}

extern "C" [[gnu::weak]] Result cuda_printf_safe_display_held(Result error, std::FILE* file,
                                                              bool shows_threads) {
  return guard::process_guard().holding->display(cudart, error, file, shows_threads);
}

extern "C" [[gnu::weak]] void cuda_printf_safe_end_holding() {
  guard::process_guard().holding->end();
}

WRAP(__cudaRegisterFatBinary, void*, const void* wrapper) {
  void* module = REAL(__cudaRegisterFatBinary)(wrapper);
  registry().add_module(module, wrapper);
  return module;
}

WRAP(__cudaRegisterFunction, void, void* module, const void* host_function, Word device_function,
     const char* name, Word e, Word f, Word g, Word h, Word i, Word j) {
  registry().add_kernel(module, host_function, name);
  REAL(__cudaRegisterFunction)(module, host_function, device_function, name, e, f, g, h, i, j);
}

WRAP(__cudaRegisterVar, void, void* module, Word host_variable, Word device_variable,
     const char* name, Word e, Word f, Word g, Word h) {
  registry().add_variable(module, name);
  REAL(__cudaRegisterVar)(module, host_variable, device_variable, name, e, f, g, h);
}

WRAP(__cudaPopCallConfiguration, Result, void* grid, void* block, void* shared, void* stream) {
  launch_stage = LaunchStage::chevrons_popped;
  return REAL(__cudaPopCallConfiguration)(grid, block, shared, stream);
}

WRAP(__cudaGetKernel, Result, const void** handle, const void* host_function) {
  const Result result = REAL(__cudaGetKernel)(handle, host_function);
  if (result != driver::error::none) kernel_without_handle = host_function;
  return get_kernel(result, handle, host_function);
}

WRAP(cudaGetKernel, Result, const void** handle, const void* host_function) {
  const Result result =
      get_kernel(REAL(cudaGetKernel)(handle, host_function), handle, host_function);
  if (result == driver::error::none) guard::process_guard().expose_everywhere(*handle);
  return result;
}

WRAP(cudaGetFuncBySymbol, Result, driver::Function* function, const void* host_function) {
  return expose_kernel(load_function(function, host_function), &host_function);
}

WRAP(cudaGraphAddKernelNode, Result, Word a, Word b, Word c, Word d, const void* const* kernel) {
  return expose_kernel(REAL(cudaGraphAddKernelNode)(a, b, c, d, kernel), kernel);
}

WRAP(cudaGraphKernelNodeSetParams, Result, Word a, const void* const* kernel) {
  return expose_kernel(REAL(cudaGraphKernelNodeSetParams)(a, kernel), kernel);
}

WRAP(cudaGraphExecKernelNodeSetParams, Result, Word a, Word b, const void* const* kernel) {
  return expose_kernel(REAL(cudaGraphExecKernelNodeSetParams)(a, b, kernel), kernel);
}

// CUDA 13 gave it the parameters of CUDA 12's cudaGraphAddNode_v2.
WRAP(cudaGraphAddNode, Result, Word a, Word b, Word c, Word d, NodeParameters* in_12,
     NodeParameters* in_13) {
  const Result result = REAL(cudaGraphAddNode)(a, b, c, d, in_12, in_13);
  return set_node(result, toolkit_version() >= 13000 ? in_13 : in_12);
}

WRAP(cudaGraphAddNode_v2, Result, Word a, Word b, Word c, Word d, Word e, NodeParameters* node) {
  return set_node(REAL(cudaGraphAddNode_v2)(a, b, c, d, e, node), node);
}

WRAP(cudaGraphNodeSetParams, Result, Word a, NodeParameters* node) {
  return set_node(REAL(cudaGraphNodeSetParams)(a, node), node);
}

WRAP(cudaGraphExecNodeSetParams, Result, Word a, Word b, NodeParameters* node) {
  return set_node(REAL(cudaGraphExecNodeSetParams)(a, b, node), node);
}

#define WRAP_LAUNCH(name, meaning)                                                               \
  WRAP(name, Result, const void* kernel, Word grid_xy, Word grid_z, Word block_xy, Word block_z, \
       void** arguments, std::size_t shared, Stream stream) {                                    \
    const auto shape = [=] {                                                                     \
      return guard::Shape{dimensions(grid_xy, grid_z), dimensions(block_xy, block_z), shared};   \
    };                                                                                           \
    const auto call = [=] {                                                                      \
      return REAL(name)(kernel, grid_xy, grid_z, block_xy, block_z, arguments, shared, stream);  \
    };                                                                                           \
    return launch_once(kernel, shape, stream, DefaultStream::meaning, call);                     \
  }
WRAP_LAUNCH(__cudaLaunchKernel, legacy)
WRAP_LAUNCH(__cudaLaunchKernel_ptsz, per_thread)
WRAP_LAUNCH(cudaLaunchKernel, legacy)
WRAP_LAUNCH(cudaLaunchKernel_ptsz, per_thread)
WRAP_LAUNCH(cudaLaunchCooperativeKernel, legacy)
WRAP_LAUNCH(cudaLaunchCooperativeKernel_ptsz, per_thread)

#define WRAP_CONFIGURED_LAUNCH(name, meaning)                                             \
  WRAP(name, Result, const RuntimeConfig* config, const void* kernel, void** arguments) { \
    const RuntimeConfig known = config != nullptr ? *config : RuntimeConfig{};            \
    return guarded_launch(                                                                \
        cudart, LaunchKind::call, kernel, [&] { return known.shape; }, known.stream,      \
        DefaultStream::meaning, [&] { return REAL(name)(config, kernel, arguments); });   \
  }
WRAP_CONFIGURED_LAUNCH(cudaLaunchKernelExC, legacy)
WRAP_CONFIGURED_LAUNCH(cudaLaunchKernelExC_ptsz, per_thread)

WRAP_GRAPH_LAUNCH(cudaGraphLaunch, cudart, legacy)
WRAP_GRAPH_LAUNCH(cudaGraphLaunch_ptsz, cudart, per_thread)

#define WRAP_RESET(name)                                                             \
  WRAP(name, Result, void) {                                                         \
    return teardown(guard::ending_of_current_device(), [] { return REAL(name)(); }); \
  }
WRAP_RESET(cudaDeviceReset)
WRAP_RESET(cudaThreadExit)

WRAP_UNLOAD(cudaLibraryUnload)

WRAP_BLOCKING(cudaDeviceSynchronize, whole_context)
WRAP_BLOCKING(cudaThreadSynchronize, whole_context)
WRAP_BLOCKING(cudaEventSynchronize, some_work)
WRAP_BLOCKING(cudaStreamSynchronize, some_work)
WRAP_BLOCKING(cudaStreamSynchronize_ptsz, some_work)
WRAP_BLOCKING(cudaExecutionCtxSynchronize, some_work)
WRAP_BLOCKING(cudaMemcpyPeer, some_work)
WRAP_COPY(cudaMemcpy)
WRAP_COPY(cudaMemcpy2D)
WRAP_COPY(cudaMemcpy3D)
WRAP_COPY(cudaMemcpy3DPeer)
WRAP_COPY(cudaMemcpyToSymbol)
WRAP_COPY(cudaMemcpyFromSymbol)
WRAP_COPY(cudaMemcpyToArray)
WRAP_COPY(cudaMemcpyFromArray)
WRAP_COPY(cudaMemcpyArrayToArray)
WRAP_COPY(cudaMemcpy2DToArray)
WRAP_COPY(cudaMemcpy2DFromArray)
WRAP_COPY(cudaMemcpy2DArrayToArray)

}  // namespace cuda_printf_safe::wrap
// NOLINTEND(bugprone-reserved-identifier)
