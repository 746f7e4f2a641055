// A module of launches, built once with CudaPrintfSafe and once without.
#pragma once

#include <vector>

// Does the named work `count` times and, unless that is 0, waits. It throws if CUDA fails.
extern "C" void run_launches(const char* work, int count);

using Kernel = void (*)();
std::vector<Kernel>& distinct_kernels();

void compute_with_unreached_printf(int count);
