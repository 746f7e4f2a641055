// The way into the guard. It is plain data and function pointers, because one image's guard serves
// all images of the process, whatever compiled them.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdio>

#include "driver/driver.hpp"

namespace cuda_printf_safe::guard {

// Raise it with any change to this file or the ring: only images that agree on it share a guard.
#define CUDA_PRINTF_SAFE_GUARD_ABI 4

struct Dimensions {
  unsigned x, y, z;
};

struct Shape {
  Dimensions grid;
  Dimensions block;
  std::size_t dynamic_shared;
};

// The API through which the program made a call: cudart or the driver's.
struct Frontend {
  // Two of cudart's alone. Where they fail so does the launch, which sets the last error as ever.
  void (*enter_context)();
  driver::Result (*load_function)(driver::Function* function, const void* host_function);
  const char* (*error_name)(driver::Result error);
  int (*toolkit_version)();  // 0 if unknown
};

enum class LaunchKind {
  chevrons,  // <<<>>>, whose result the program never gets
  call,
  graph,
};

struct Launch {
  const Frontend* frontend;
  LaunchKind kind;
  const void* handle;
  driver::Stream stream;  // the default streams go by their handles, not by null
  Shape shape;
};

// The program's own call, which the guard makes exactly once.
class RealCall {
 public:
  template <typename Callable>
  explicit RealCall(const Callable& callable)
      : closure_(&callable),
        invoke_([](const void* closure) { return (*static_cast<const Callable*>(closure))(); }) {}

  driver::Result operator()() const { return invoke_(closure_); }

 private:
  const void* closure_;
  driver::Result (*invoke_)(const void*);
};

// A launch that the guard has recorded in advance, so that the caller can make it alone. If it then
// fails, or a wait has begun meanwhile and so the epoch has moved, the guard must be told.
struct SteadyLaunch {
  const std::atomic<std::uint64_t>* epoch;  // null: this launch needs Guard::launch
  std::uint64_t recorded_in;
};

// What a blocking call has waited for when it succeeds.
enum class Waited { some_work, whole_context };

// What a call is about to end: one context or, if that is null, a device's primary context.
struct Ending {
  driver::Context context;
  driver::Device device;
  bool may_go_on = false;  // after a release, which need not be the last
};

// What cudart is told, and what it tells, about the program's device code.
struct Registry {
  void (*add_module)(const void* module, const void* fatbin_wrapper);
  void (*add_kernel)(const void* module, const void* host_function, const char* mangled_name);
  void (*add_variable)(const void* module, const char* symbol);
  void (*add_kernel_handle)(const void* kernel_handle, const void* host_function);
};

// A launch or a load that failed before there was a kernel to hand to the driver.
struct Refusal {
  const char* mangled_name;  // null if unknown, as is the fatbin
  const char* fatbin;
  driver::Result error;
};

// For `run`, which is told of the program's calls before and after they happen. The guard ignores
// the calls that it makes or wraps itself, so nothing is reported twice.
struct Observer {
  void (*start)();
  void* (*before_launch)(const Launch& launch);
  void (*after_launch)(const Launch& launch, void* from_before, driver::Result result);
  void (*refused)(const Launch& launch, const Refusal& refusal);
  std::uint64_t (*before_wait)(Waited waited);
  void (*after_wait)(std::uint64_t from_before, driver::Result result);
  void (*context_created)();  // the current one
  void (*before_teardown)(const Ending& ending);
  void (*context_ends)(driver::Context context);  // within the driver, which it does not call
  void (*noticed)(driver::Result error);
};

// The host's side of cuPrintf. `error` is that of the CUDA call just made for it.
struct Holding {
  driver::Result (*start)(const Frontend& frontend, driver::Result error);
  driver::Result (*display)(const Frontend& frontend, driver::Result error, std::FILE* file,
                            bool shows_threads);
  void (*end)();
};

struct Guard {
  const Registry* registry;
  const Observer* observer;
  const Holding* holding;
  SteadyLaunch (*begin_steady_launch)(const void* handle, driver::Stream stream);
  void (*revise_steady_launch)(const Launch& launch, driver::Result result);
  driver::Result (*launch)(const Launch& launch, RealCall call);
  driver::Result (*blocking_call)(Waited waited, RealCall call);
  driver::Result (*teardown)(const Ending& ending, RealCall call);
  // The kernel may now run in the current context without a launch of its own, as in a graph.
  void (*expose)(const Frontend& frontend, const void* handle);
  // The same in any context, for a CUkernel.
  void (*expose_everywhere)(const void* kernel_handle);
  // Device code is about to be unloaded, so the driver may give its handles to other kernels.
  void (*unloading)();
  // The program has looked at this error code.
  void (*noticed)(driver::Result error);
};

// This image's own guard. Callers go through process_guard() in guard/images.hpp.
extern const Guard this_guard asm("cuda_printf_safe_guard");

}  // namespace cuda_printf_safe::guard
