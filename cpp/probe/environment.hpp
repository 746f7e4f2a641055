#pragma once

#include <cstdlib>
#include <string>

namespace cuda_printf_safe::probe {

// "" if it is unset.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace cuda_printf_safe::probe
