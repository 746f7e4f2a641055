// Asks nvcc and its host compiler. Both functions throw compat::InputError with the refusal.
#pragma once

#include <string>

#include "compat/compiler.hpp"

namespace cuda_printf_safe::probe {

// An nvcc too old to list its targets gets the tables'.
compat::Compiler ask_nvcc(const std::string& path);

// Refuses a missing CUDA compiler, and a host compiler that is missing or too new for nvcc.
// Returns that compiler, with a version of 0 where it is unknown.
compat::HostCompiler check_toolchain(const std::string& compiler, const std::string& host_compiler,
                                     const std::string& flags, compat::Audience audience);

}  // namespace cuda_printf_safe::probe
