// The driver's memory calls. A device address is a host address.
#include <cstdlib>
#include <cstring>

#include "context.hpp"

using stand_in::in_context;

CUresult cuMemHostRegister(void* /*memory*/, size_t /*bytes*/, unsigned /*flags*/) {
  return in_context([](CUctx_st&) { return static_cast<CUresult>(stand_in::pinning_error()); });
}

CUresult cuMemHostUnregister(void* /*memory*/) {
  return in_context([](CUctx_st&) { return CUDA_SUCCESS; });
}

CUresult cuMemHostGetDevicePointer(CUdeviceptr* address, void* memory, unsigned /*flags*/) {
  *address = reinterpret_cast<CUdeviceptr>(memory);
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t bytes) {
  return in_context([&](CUctx_st&) {
    *address = reinterpret_cast<CUdeviceptr>(std::malloc(bytes));
    return CUDA_SUCCESS;
  });
}

CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t bytes, CUstream /*stream*/) {
  return in_context([&](CUctx_st&) {
    std::memcpy(reinterpret_cast<void*>(to), from, bytes);  // NOLINT(performance-no-int-to-ptr)
    return CUDA_SUCCESS;
  });
}

CUresult cuCtxSetLimit(CUlimit /*limit*/, size_t /*value*/) {
  return in_context([](CUctx_st&) { return CUDA_SUCCESS; });
}
