// What the driver says about this machine.
#pragma once

#include <string>

#include "driver/driver.hpp"

namespace cuda_printf_safe::driver {

// Why this error from cuInit (or there being no driver) leaves no GPU, and the fix.
struct Absence {
  std::string cause;
  std::string fix;
  bool is_hidden_by_variable = false;  // CUDA_VISIBLE_DEVICES
};
Absence explain_absence(Result init_error);

// 0 if the driver does not know it.
int attribute_of(Device device, int attribute);

std::string name_of(Device device);

// False also if the driver does not say.
bool primary_is_inactive(Device device);

// "CUDA_ERROR_ILLEGAL_ADDRESS", or "error 700" if the driver cannot name it.
std::string error_name(Result error);

}  // namespace cuda_printf_safe::driver
