// The stand-in cudart, less its kernels. Like the real one, it works through the driver.
#include "cudart.hpp"

#include <cstdlib>
#include <utility>

#include "context.hpp"
#include "errors.hpp"
#include "per_thread.hpp"
#include "tools.hpp"

using stand_in::per_thread;
using stand_in::runtime_call;

namespace {

thread_local cudaError_t last_error = cudaSuccess;

cudaError_t start() {
  int version = 0;
  if (const CUresult error = cuDriverGetVersion(&version)) return static_cast<cudaError_t>(error);
  if (version / 1000 < STAND_IN_MAJOR) return cudaErrorInsufficientDriver;
  if (const CUresult error = cuInit(0)) return static_cast<cudaError_t>(error);
  CUcontext context = nullptr;
  cuDevicePrimaryCtxRetain(&context, 0);
  return static_cast<cudaError_t>(cuCtxSetCurrent(context));
}

}  // namespace

cudaError_t stand_in::runtime_call(const std::function<CUresult()>& call) {
  cudaError_t error = start();
  if (error == cudaSuccess) error = static_cast<cudaError_t>(call());
  if (error != cudaSuccess) last_error = error;
  return error;
}

extern "C" {

cudaError_t cudaGetLastError() {
  traced(stand_in::call_cudaGetLastError_v3020, nullptr,
         [] { return static_cast<CUresult>(last_error); });
  return std::exchange(last_error, cudaSuccess);
}

cudaError_t cudaPeekAtLastError() { return last_error; }

const char* cudaGetErrorName(cudaError_t error) {
  traced(stand_in::call_cudaGetErrorName_v6050, &error, [] { return CUDA_SUCCESS; });
#define STAND_IN_NAME(driver, runtime) \
  if (error == (runtime)) return #runtime;
  STAND_IN_ERRORS(STAND_IN_NAME)
  STAND_IN_NAME(none, cudaErrorInsufficientDriver)
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) { return cudaGetErrorName(error); }

cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = STAND_IN_MAJOR * 1000;
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() { return runtime_call(cuCtxSynchronize); }

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return runtime_call([&] { return cuStreamQuery(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return runtime_call([&] { return cuStreamSynchronize(stream); });
}

cudaError_t cudaFree(void* /*memory*/) {
  return runtime_call([] { return CUDA_SUCCESS; });
}

cudaError_t cudaDeviceGetLimit(size_t* /*value*/, cudaLimit /*limit*/) {
  return runtime_call([] { return CUDA_SUCCESS; });
}

cudaError_t cudaDeviceReset() {
  return runtime_call([] {
    return traced(stand_in::call_cudaDeviceReset_v3020, nullptr,
                  [] { return cuDevicePrimaryCtxReset(0); });
  });
}

cudaError_t cudaHostAlloc(void** memory, size_t size, unsigned /*flags*/) {
  return runtime_call([&] {
    *memory = std::malloc(size);
    return CUDA_SUCCESS;
  });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return runtime_call([&] { return cuStreamCreate(stream, flags); });
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return runtime_call(
      [&] { return cuStreamBeginCapture(stream, static_cast<CUstreamCaptureMode>(mode)); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return runtime_call([&] { return cuStreamEndCapture(stream, graph); });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  *executable = reinterpret_cast<cudaGraphExec_t>(graph);
  return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t graph, cudaStream_t stream) {
  return runtime_call([&] { return cuGraphLaunch(graph, stream); });
}

cudaError_t cudaStreamBeginCapture_ptsz(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return cudaStreamBeginCapture(per_thread(stream), mode);
}

cudaError_t cudaStreamEndCapture_ptsz(cudaStream_t stream, cudaGraph_t* graph) {
  return cudaStreamEndCapture(per_thread(stream), graph);
}

cudaError_t cudaGraphLaunch_ptsz(cudaGraphExec_t graph, cudaStream_t stream) {
  return cudaGraphLaunch(graph, per_thread(stream));
}

}  // extern "C"
