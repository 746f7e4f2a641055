#pragma once

#include <stdexcept>

inline void check(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorName(error));
}

inline void create_context() { check(cudaFree(nullptr)); }

inline void finish_launches() {
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
}
