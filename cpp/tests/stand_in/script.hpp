// What the environment tells the stand-in driver and cudart to be.
//
// STAND_IN_GPUS            `name:capability`, separated by commas; empty for no GPU.
//                          The default is `Stand-in GPU:9.0`.
// STAND_IN_DRIVER_VERSION  What cuDriverGetVersion gives, like 12020. The default is the toolkit's.
//                          An old one also lacks context ids and kernels' names.
// STAND_IN_INIT            What cuInit does: `hang`, `crash`, or return this error code.
//                          With 34 every call that can be made before cuInit fails, as in the stub.
// STAND_IN_CONTEXT         `crash`: creating a context does.
// STAND_IN_PROFILER        If set, another tool holds CUPTI.
// STAND_IN_WATCHDOG        1 if the GPUs drive a display.
// STAND_IN_PINNING         The error code with which registering host memory fails.
// CUDA_VISIBLE_DEVICES     Indices into STAND_IN_GPUS. As in CUDA, a bad one ends the list.
// CUDA_LAUNCH_BLOCKING     1: a kernel's launch waits for it, and returns its fault.
// STAND_IN_KERNELS         `kernel:action,action;kernel:action`. Kernels never execute; one that is
//                          not named here ends at once.
//
// action        the kernel
// unloadable=E  cannot be loaded, with error E
// refuse=E      is refused at launch, with error E
// registers=N   uses N registers a thread
// print=TEXT    prints this line as it ends: through the real writer if its module has a binding,
//               and otherwise so that only a synchronise delivers it
// each=TEXT     prints this line from every thread, the last thread first, in two calls
// hold=TEXT     the same, in one call of cuPrintf
// flood=N       first prints the numbers below N, a line each, on a thread of its own
// width=N       pads the flood's numbers to N characters
// increment=I   adds 1, as it starts, to the int that its argument I points to; null faults
// await=I       runs until the int that its argument I points to is not 0
// ms=N          runs for N milliseconds
// hang          never ends
// fault=E       ends with the sticky error E
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace stand_in {

struct Gpu {
  std::string name;
  int major;
  int minor;
};

struct Behaviour {
  int load_error = 0;
  int launch_error = 0;
  int registers = 16;
  std::string text;
  std::string each_threads_text;
  bool is_held = false;
  int flood_lines = 0;
  int flood_width = 0;
  std::optional<int> incremented_argument;
  std::optional<int> awaited_argument;
  std::chrono::milliseconds duration{0};
  int fault = 0;
};

std::vector<Gpu> visible_gpus();
int driver_version();
bool has_watchdog();
bool launches_block();
int pinning_error();
bool is_stub();

// Hangs, crashes or returns an error code.
int act_out_init();

// `symbol` may be mangled.
Behaviour behaviour_of(const std::string& symbol);

}  // namespace stand_in
