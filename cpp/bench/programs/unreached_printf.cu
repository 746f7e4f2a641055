// Real work around a printf that never runs. It has a file to itself, so that the other kernels'
// modules hold no printf.
#include <cstdio>

#include "check.cuh"
#include "launches.hpp"

namespace {

constexpr int cells = 1 << 22;
constexpr int block = 256;

__global__ void relax(const float* from, float* to) {
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  float value = from[cell];
  for (int reach = 1; reach <= 32; ++reach) {
    const float around = from[(cell + reach) % cells] + from[(cell + cells - reach) % cells];
    value = 0.5F * value + 0.25F * sqrtf(around * around + 1);
    if (value < 0) printf("cell %d is negative at reach %d: %f\n", cell, reach, value);
  }
  to[cell] = value;
}

float* zeroed_cells() {
  float* data = nullptr;
  check(cudaMalloc(&data, cells * sizeof(float)));
  check(cudaMemset(data, 0, cells * sizeof(float)));
  return data;
}

}  // namespace

void compute_with_unreached_printf(int count) {
  static const float* const from = zeroed_cells();
  static float* const to = zeroed_cells();
  for (int i = 0; i < count; ++i) relax<<<cells / block, block>>>(from, to);
}
