// The CUDA_PRINTF_SAFE_* environment variables.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

#include "guard/filter.hpp"
#include "output/layout.hpp"

namespace cuda_printf_safe::guard {

enum class Sync { first, always, exit, never };
enum class OnError { fail, strict, abort, warn };

struct Settings {
  Sync sync = Sync::first;
  std::chrono::milliseconds timeout = std::chrono::seconds(10);
  OnError on_error = OnError::fail;
  std::optional<std::size_t> buffer;  // bytes
  std::string output = "stdout";
  output::Style style;
  Filter filter;
  bool labels_launches = false;  // the above need each call's launch, so launches take turns
  bool launches_block = false;   // CUDA_LAUNCH_BLOCKING
};

// Read on first use. A bad value is reported, and its default is used.
const Settings& settings();

}  // namespace cuda_printf_safe::guard
