// The process's kernels, as static constructors register them with cudart.
#pragma once

#include "guard/guard.hpp"

namespace cuda_printf_safe::guard {

// The variables through which a module's printf finds its ring.
struct BindingName {
  const char* symbol;
  const BindingName* next;
  bool may_be_unloaded = false;
};

struct KernelInfo {
  const char* mangled_name = nullptr;
  driver::Function function = nullptr;
  driver::Result load_error = 0;  // why there is no function
  const char* fatbin = nullptr;
  const BindingName* bindings = nullptr;  // null: it has CUDA's own printf
};

extern const Registry this_registry;

// Describes a CUfunction or a CUkernel in the current context.
KernelInfo describe_driver_handle(const void* handle);

// Describes whatever a launch through this API accepts. It may create the context and load the
// kernel, as the launch is about to.
KernelInfo describe_handle(const Frontend& frontend, const void* handle);

}  // namespace cuda_printf_safe::guard
