// The driver's kernels and its launch entry points.
#include <algorithm>
#include <array>

#include "context.hpp"
#include "limits.hpp"
#include "modules.hpp"
#include "per_thread.hpp"
#include "tools.hpp"

namespace limit = stand_in::limit;
using stand_in::in_context;
using stand_in::per_thread;

// Also a CUkernel: launches take either, and every other call only its own kind.
struct CUfunc_st {
  std::string name;
  stand_in::Behaviour behaviour;
  CUmodule module;
  CUfunction function_of_kernel;
};

namespace {

using Extent = std::array<unsigned, 3>;

CUfunction as_function(CUkernel kernel) { return reinterpret_cast<CUfunction>(kernel); }

bool is_function(CUfunction handle) {
  return handle != nullptr && handle->function_of_kernel == nullptr;
}

size_t volume(const Extent& extent) { return size_t{extent[0]} * extent[1] * extent[2]; }

bool fits(const Extent& extent, const std::array<int, 3>& most) {
  return std::equal(extent.begin(), extent.end(), most.begin(),
                    [](unsigned size, unsigned largest) { return size > 0 && size <= largest; });
}

int most_threads(CUfunction function) {
  const int by_registers = limit::registers_per_block / function->behaviour.registers / 32 * 32;
  return std::min(limit::threads_per_block, by_registers);
}

CUresult check_launch(CUfunction function, const Extent& grid, const Extent& block,
                      unsigned shared) {
  if (function == nullptr) return CUDA_ERROR_INVALID_HANDLE;
  if (const int error = function->behaviour.load_error) return static_cast<CUresult>(error);
  if (!fits(grid, limit::grid) || !fits(block, limit::block) ||
      volume(block) > limit::threads_per_block || shared > limit::shared_by_default) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  if (static_cast<int>(volume(block)) > most_threads(function)) {
    return CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES;
  }
  return static_cast<CUresult>(function->behaviour.launch_error);
}

// Unlike a synchronise, a blocking launch spares other streams' captures.
CUresult wait_unless_captured(CUstream stream) {
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  cuStreamIsCapturing(stream, &status);
  if (status != CU_STREAM_CAPTURE_STATUS_NONE) return CUDA_SUCCESS;
  CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
  cuThreadExchangeStreamCaptureMode(&mode);
  const CUresult result = cuStreamSynchronize(stream);
  cuThreadExchangeStreamCaptureMode(&mode);
  return result;
}

int* pointer_argument(void** arguments, std::optional<int> index) {
  return index ? *static_cast<int**>(arguments[*index]) : nullptr;
}

}  // namespace

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  *function = new CUfunc_st{name, stand_in::behaviour_of(name), module, nullptr};
  return CUDA_SUCCESS;
}

CUresult cuLibraryGetKernel(CUkernel* kernel, CUlibrary library, const char* name) {
  auto* const module = reinterpret_cast<CUmodule>(library);
  CUfunction function = nullptr;
  cuModuleGetFunction(&function, module, name);
  *kernel = reinterpret_cast<CUkernel>(new CUfunc_st{name, function->behaviour, module, function});
  return CUDA_SUCCESS;
}

CUresult cuKernelGetFunction(CUfunction* function, CUkernel kernel) {
  const CUfunc_st& handle = *as_function(kernel);
  if (handle.function_of_kernel == nullptr) return CUDA_ERROR_INVALID_HANDLE;
  if (handle.behaviour.load_error == 0) *function = handle.function_of_kernel;
  return static_cast<CUresult>(handle.behaviour.load_error);
}

CUresult stand_in::load_lazily(CUfunction function) {
  if (function == nullptr || function->behaviour.load_error == 0) return CUDA_SUCCESS;
  const void* const library = function->module;
  const inject::Load load{&library, image_of(function->module)};
  traced(call_cuLibraryLoadData, &load, [] { return CUDA_SUCCESS; });
  const inject::Lookup lookup{nullptr, library, function->name.c_str()};
  return traced(call_cuLibraryGetKernel, &lookup,
                [&] { return static_cast<CUresult>(function->behaviour.load_error); });
}

CUresult cuFuncGetModule(CUmodule* module, CUfunction function) {
  if (!is_function(function)) return CUDA_ERROR_INVALID_HANDLE;
  *module = function->module;
  return CUDA_SUCCESS;
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  if (!is_function(function)) return CUDA_ERROR_INVALID_HANDLE;
  *value = 0;
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK) *value = most_threads(function);
  if (attribute == CU_FUNC_ATTRIBUTE_NUM_REGS) *value = function->behaviour.registers;
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) {
    *value = limit::shared_by_default;
  }
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream stream, void** arguments, void** /*extra*/) {
  const auto launch = [&](CUctx_st& context) {
    const CUresult error =
        check_launch(function, {grid_x, grid_y, grid_z}, {block_x, block_y, block_z}, shared);
    if (error != CUDA_SUCCESS) return error;
    stand_in::Work work;
    work.behaviour = function->behaviour;
    work.binding = stand_in::binding_of(function->module);
    work.grid = {grid_x, grid_y, grid_z};
    work.block = {block_x, block_y, block_z};
    work.incremented = pointer_argument(arguments, work.behaviour.incremented_argument);
    work.awaited = pointer_argument(arguments, work.behaviour.awaited_argument);
    context.submit(stream, work);
    return CUDA_SUCCESS;
  };
  const stand_in::inject::DriverLaunch parameters{
      function,
      {grid_x, grid_y, grid_z},
      {block_x, block_y, block_z},
      shared,
      reinterpret_cast<cuda_printf_safe::driver::Stream>(stream)};
  return stand_in::traced(stand_in::call_cuLaunchKernel, &parameters, [&] {
    const CUresult result = in_context(launch);
    return result == CUDA_SUCCESS && stand_in::launches_block() ? wait_unless_captured(stream)
                                                                : result;
  });
}

CUresult cuLaunchKernelEx(const CUlaunchConfig* config, CUfunction function, void** arguments,
                          void** extra) {
  return cuLaunchKernel(function, config->gridDimX, config->gridDimY, config->gridDimZ,
                        config->blockDimX, config->blockDimY, config->blockDimZ,
                        config->sharedMemBytes, config->hStream, arguments, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y,
                                   unsigned grid_z, unsigned block_x, unsigned block_y,
                                   unsigned block_z, unsigned shared, CUstream stream,
                                   void** arguments) {
  if (volume({grid_x, grid_y, grid_z}) > limit::resident_blocks) {
    return CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE;
  }
  return cuLaunchKernel(function, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared, stream,
                        arguments, nullptr);
}

// An executable graph is its graph.
CUresult cuGraphLaunch(CUgraphExec graph, CUstream stream) {
  return in_context([&](CUctx_st& context) {
    if (graph == nullptr) return CUDA_ERROR_INVALID_VALUE;
    for (const auto& work : reinterpret_cast<CUgraph>(graph)->work) context.submit(stream, work);
    return CUDA_SUCCESS;
  });
}

// What cuda.h declares only from CUDA 12.3, or only for per-thread default streams.
extern "C" {

CUresult cuFuncGetName(const char** name, CUfunction function) {
  if (stand_in::driver_version() < 12030) return CUDA_ERROR_NOT_FOUND;
  if (!is_function(function)) return CUDA_ERROR_INVALID_HANDLE;
  *name = function->name.c_str();
  return CUDA_SUCCESS;
}

CUresult cuKernelGetName(const char** name, CUkernel kernel) {
  return cuFuncGetName(name, kernel != nullptr ? as_function(kernel)->function_of_kernel : nullptr);
}

CUresult cuLaunchKernel_ptsz(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                             unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                             CUstream stream, void** arguments, void** extra) {
  return cuLaunchKernel(function, grid_x, grid_y, grid_z, block_x, block_y, block_z, shared,
                        per_thread(stream), arguments, extra);
}

CUresult cuLaunchKernelEx_ptsz(const CUlaunchConfig* config, CUfunction function, void** arguments,
                               void** extra) {
  CUlaunchConfig copy = *config;
  copy.hStream = per_thread(copy.hStream);
  return cuLaunchKernelEx(&copy, function, arguments, extra);
}

CUresult cuLaunchCooperativeKernel_ptsz(CUfunction function, unsigned grid_x, unsigned grid_y,
                                        unsigned grid_z, unsigned block_x, unsigned block_y,
                                        unsigned block_z, unsigned shared, CUstream stream,
                                        void** arguments) {
  return cuLaunchCooperativeKernel(function, grid_x, grid_y, grid_z, block_x, block_y, block_z,
                                   shared, per_thread(stream), arguments);
}

CUresult cuGraphLaunch_ptsz(CUgraphExec graph, CUstream stream) {
  return cuGraphLaunch(graph, per_thread(stream));
}

}  // extern "C"
