// Compiled to a PTX, cubin or fatbin file, which loader.cu loads.
#include <cstdio>

extern "C" __global__ void greet() { printf("hello\n"); }
