// Usage: loader FILE
// Launches greet from a module, from the module that takes its place, and from two libraries.
#include <cuda.h>

#include <fstream>
#include <iterator>
#include <string>
#include <thread>

void launch(CUfunction function) {
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr);
}

void launch_from_a_module(const std::string& image) {
  CUmodule module = nullptr;
  CUfunction function = nullptr;
  cuModuleLoadData(&module, image.c_str());
  cuModuleGetFunction(&function, module, "greet");
  launch(function);
  cuCtxSynchronize();
  cuModuleUnload(module);
}

CUkernel kernel_of_a_library(const std::string& image) {
  CUlibrary library = nullptr;
  CUkernel kernel = nullptr;
  cuLibraryLoadData(&library, image.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0);
  cuLibraryGetKernel(&kernel, library, "greet");
  return kernel;
}

void launch_from_a_thread_without_a_context(CUkernel kernel) {
  std::thread([=] {
    cudaLaunchKernel(static_cast<const void*>(kernel), 1, 1, nullptr, 0, nullptr);
  }).join();
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream file(argv[1], std::ios::binary);
  const std::string image(std::istreambuf_iterator<char>(file), {});
  CUcontext context = nullptr;
  if (cuInit(0) != CUDA_SUCCESS || cuDevicePrimaryCtxRetain(&context, 0) != CUDA_SUCCESS) return 1;
  cuCtxSetCurrent(context);
  launch_from_a_module(image);
  launch_from_a_module(image);
  launch(reinterpret_cast<CUfunction>(kernel_of_a_library(image)));
  launch_from_a_thread_without_a_context(kernel_of_a_library(image));
  return cuCtxSynchronize();
}
