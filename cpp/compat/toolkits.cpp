#include "compat/toolkits.hpp"

namespace cuda_printf_safe::compat {
namespace {

std::string number_on(Platform platform, const DriverNumbers& numbers) {
  return platform == Platform::on_linux ? numbers.on_linux : numbers.on_windows;
}

}  // namespace

const GpuRow* find_gpu_row(Version gpu) {
  for (const GpuRow& row : gpu_table) {
    if (row.capability == gpu) return &row;
  }
  return nullptr;
}

const ToolkitRow* find_toolkit_row(Version toolkit) {
  for (const ToolkitRow& row : toolkit_table) {
    if (row.version == toolkit) return &row;
  }
  return nullptr;
}

std::optional<Version> last_toolkit_for(Version gpu) {
  const GpuRow* row = find_gpu_row(gpu);
  if (row == nullptr || !is_set(row->last_toolkit)) return std::nullopt;
  return row->last_toolkit;
}

Version toolkit_of_ptx(Version ptx) {
  for (const ToolkitRow& row : toolkit_table) {
    if (!(row.ptx < ptx)) return row.version;
  }
  // Since CUDA 13.0 and PTX 9.0 the two have moved in step.
  return {ptx.major + 4, ptx.minor};
}

std::string driver_for_ptx(Version toolkit, Platform platform) {
  const ToolkitRow* row = find_toolkit_row(toolkit);
  if (row == nullptr) return "";
  std::string number = number_on(platform, row->driver);
  if (!number.empty()) return number;
  // From CUDA 13 no Windows driver comes with the toolkit; the branch is that of Linux.
  const std::string on_linux = row->driver.on_linux;
  return on_linux.substr(0, on_linux.find('.'));
}

std::string driver_for_machine_code(Version toolkit, Platform platform) {
  if (toolkit.major < 11) return driver_for_ptx(toolkit, platform);
  std::string number;
  for (const ToolkitRow& row : toolkit_table) {
    if (row.version.major == toolkit.major && !(toolkit < row.version)) {
      number = number_on(platform, row.driver_for_machine_code);
    }
  }
  return number;
}

}  // namespace cuda_printf_safe::compat
