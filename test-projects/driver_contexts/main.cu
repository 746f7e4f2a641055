// Usage: driver_contexts CASE
#include <cuda.h>

#include <cstdio>
#include <map>
#include <string>

// The one form that every driver has.
extern "C" CUresult cuCtxCreate_v2(CUcontext* context, unsigned flags, CUdevice device);

constexpr char ptx[] = R"(
.version 7.0
.target sm_52
.address_size 64
.visible .entry crash() { trap; }
.visible .entry spin() { again: bra again; }
)";

void use_primary(CUdevice device) {
  CUcontext context = nullptr;
  cuDevicePrimaryCtxRetain(&context, device);
  cuCtxSetCurrent(context);
}

CUstream launch(const char* name) {
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  CUstream stream = nullptr;
  cuModuleLoadData(&module, ptx);
  cuModuleGetFunction(&function, module, name);
  cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING);
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, nullptr, nullptr);
  return stream;
}

void release_after_a_fault() {
  const CUstream stream = launch("crash");
  while (cuStreamQuery(stream) == CUDA_ERROR_NOT_READY) {
  }
  cuDevicePrimaryCtxRelease(0);
}

void release_one_of_two() {
  use_primary(0);
  launch("spin");
  cuDevicePrimaryCtxRelease(0);
}

void reset_between_faults() {
  launch("crash");
  cuDevicePrimaryCtxReset(0);
  use_primary(0);
  launch("crash");
}

void reset_beside_another_context() {
  CUcontext context = nullptr;
  cuCtxCreate_v2(&context, 0, 0);
  launch("spin");
  cuDevicePrimaryCtxReset(0);
}

void wait_for_another_gpu() {
  use_primary(1);
  const CUstream stream = launch("crash");
  use_primary(0);
  cuStreamSynchronize(stream);
}

void name_the_fault_in_a_callback() {
  const auto name = [](CUstream, CUresult status, void*) {
    const char* text = "";
    cuGetErrorName(status, &text);
  };
  cuStreamAddCallback(launch("crash"), name, nullptr, 0);
}

const std::map<std::string, void (*)()> cases = {
    {"release", release_after_a_fault},    {"shared-release", release_one_of_two},
    {"reset", reset_between_faults},       {"reset-beside", reset_beside_another_context},
    {"another-gpu", wait_for_another_gpu}, {"callback", name_the_fault_in_a_callback},
};

int main(int argc, char** argv) {
  if (argc != 2 || cases.count(argv[1]) == 0) return 2;
  if (cuInit(0) != CUDA_SUCCESS) return 1;
  use_primary(0);
  cases.at(argv[1])();
  std::puts("done");
}
