// The GPUs that a subcommand is about: those named, or this machine's.
#pragma once

#include <optional>
#include <string>

#include "compat/verdict.hpp"

namespace cuda_printf_safe::cli {

struct GpuOptions {
  std::string gpus;
  std::string inventory;
};

// By the options or, without them, by the environment.
std::optional<compat::Machine> named_machine(const GpuOptions& options);

struct LocalMachine {
  compat::Machine machine;
  std::vector<compat::Gpu> devices;  // one by one
  std::string library;               // the driver's; "" if none was loaded
};

LocalMachine ask_this_machine();

compat::Machine named_or_this_machine(const GpuOptions& options);

}  // namespace cuda_printf_safe::cli
