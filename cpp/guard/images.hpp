// Each executable and library carries its own copy of the runtime. They find each other through
// their thread-local segments, which hidden visibility and version scripts leave alone.
#pragma once

#include "guard/guard.hpp"

namespace cuda_printf_safe::guard {

// No static-initialiser lock: a library's constructor may launch while it holds the loader's.
[[gnu::visibility("hidden")]] extern std::atomic<const Guard*> adopted_guard;
const Guard& adopt_first_guard();

// The guard of the first loaded image that has one.
inline const Guard& process_guard() {
  const Guard* guard = adopted_guard;
  return guard != nullptr ? *guard : adopt_first_guard();
}

// False in a host that only loads an injected library, such as Python.
bool executable_is_injected();

// Keeps dlclose from unloading the image that holds this address.
void pin_image(const void* address);

}  // namespace cuda_printf_safe::guard
