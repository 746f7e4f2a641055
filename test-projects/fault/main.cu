// Usage: fault address|misaligned|trap|assert|late [synchronize|reset|poll]
#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <string>

#include "../check.cuh"

__global__ void greet() { printf("hello\n"); }

__global__ void crash(int* address) {
  printf("before the fault\n");
  *address = 1;
}

__global__ void give_up() { __trap(); }

__global__ void insist(int answer) { assert(answer == 42); }

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const std::string fault = argv[1];
  const std::string ending = argc > 2 ? argv[2] : "return";
  char* memory = nullptr;
  cudaHostAlloc(&memory, 64, cudaHostAllocMapped);

  greet<<<1, 1>>>();
  if (fault == "address") crash<<<1, 1>>>(nullptr);
  if (fault == "misaligned") crash<<<1, 1>>>(reinterpret_cast<int*>(memory + 1));
  if (fault == "trap") give_up<<<1, 1>>>();
  if (fault == "assert") insist<<<1, 1>>>(41);
  if (fault == "late") {
    crash<<<1, 1>>>(reinterpret_cast<int*>(memory));
    greet<<<1, 1>>>();
    crash<<<1, 1>>>(nullptr);
  }

  if (ending == "synchronize") cudaDeviceSynchronize();
  if (ending == "reset") cudaDeviceReset();
  if (ending == "poll") poll_or_abort();
  return 0;
}
