// Ends a scenario with status 1 when a call of either CUDA API fails.
#pragma once

#include <cstdio>
#include <cstdlib>

inline void check_result(int result, const char* call) {
  if (result == 0) return;
  std::fprintf(stderr, "%s gave %d\n", call, result);
  std::exit(1);
}

// Ends it at once, with no exit handlers, when polling the default stream gives an error.
inline void poll_or_abort() {
  cudaError_t result = cudaErrorNotReady;
  while (result == cudaErrorNotReady) result = cudaStreamQuery(nullptr);
  if (result == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorName(result));
  std::abort();
}

#define CHECK(call) check_result(call, #call)
