// The buffer of CUDA's own printf, which BUFFER and `run` enlarge.
#pragma once

#include "driver/driver.hpp"

namespace cuda_printf_safe::guard {

// For the current context. It fails once a kernel has printed there.
driver::Result size_builtin_buffer();

// The same, with a warning if it fails.
void size_builtin_buffer_or_warn(driver::Device gpu);

}  // namespace cuda_printf_safe::guard
