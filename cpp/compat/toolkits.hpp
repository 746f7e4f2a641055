// Which toolkit supports which GPU, driver and host compiler.
#pragma once

#include <optional>
#include <string>

#include "compat/code.hpp"
#include "compat/tables.hpp"

namespace cuda_printf_safe::compat {

enum class Platform { on_linux, on_windows };

// Null if the tables do not have it.
const GpuRow* find_gpu_row(Version gpu);
const ToolkitRow* find_toolkit_row(Version toolkit);

// Empty while current toolkits still support the GPU.
std::optional<Version> last_toolkit_for(Version gpu);

// The toolkit that writes this version of PTX; extrapolated past the tables.
Version toolkit_of_ptx(Version ptx);

// The oldest driver that compiles this toolkit's PTX ("595.45.04"); empty if unknown.
std::string driver_for_ptx(Version toolkit, Platform platform = Platform::on_linux);

// The oldest driver that runs this toolkit's machine code ("580"); empty if unknown.
std::string driver_for_machine_code(Version toolkit, Platform platform = Platform::on_linux);

}  // namespace cuda_printf_safe::compat
