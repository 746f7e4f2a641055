// The one function that decides what to build for, or why nothing can work.
#pragma once

#include <string>
#include <vector>

#include "compat/architectures.hpp"
#include "compat/compiler.hpp"
#include "compat/gpus.hpp"
#include "compat/remedies.hpp"
#include "compat/toolkits.hpp"

namespace cuda_printf_safe::compat {

// Why no GPU is visible now.
struct NoGpu {
  enum class Kind { no_device, broken_driver, stub_driver, hidden_by_variable, named_none };

  std::string cause;
  std::string fix;
  Kind kind = Kind::no_device;
};

struct Machine {
  Gpus gpus;
  std::string listed_in;  // who named the GPUs, all of which must then work; "" if detected
  NoGpu absence;          // if it has a cause, `gpus` is empty or holds the last detection
  Gpus kinds = {};        // an inventory's: see Inventory::kinds
};

struct Situation {
  Compiler compiler;
  Machine machine;
  Platform platform = Platform::on_linux;  // whose driver numbers messages give
  Audience audience = Audience::cmake;
  bool require_gpu = false;
  bool architecture_specific = false;
};

// Empty, or "native", where the user leaves the choice to us.
struct UserChoice {
  std::string architectures;
  std::string architectures_from = "CMAKE_CUDA_ARCHITECTURES";
  std::string flags;
  std::string flags_from = "CMAKE_CUDA_FLAGS";
};

struct Verdict {
  std::vector<std::string> status;
  std::vector<std::string> warnings;
  std::string error;  // if set, there are no architectures and no codes
  bool is_users_choice = false;
  std::string architectures;  // for CMake; "" keeps the user's, "OFF" leaves it to their flags
  Codes codes;                // what the build will hold, whoever chose
};

// With the fix.
std::string explain_no_gpu(const Situation& situation);

// Throws InputError if the user's choice cannot be read.
Verdict decide(const Situation& situation, const UserChoice& choice = {});

}  // namespace cuda_printf_safe::compat
