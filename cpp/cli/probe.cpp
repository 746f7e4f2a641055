#include "cli/probe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/job.hpp"
#include "cli/machines.hpp"
#include "compat/inventory.hpp"
#include "compat/text.hpp"
#include "probe/environment.hpp"

namespace cuda_printf_safe::cli {
namespace {

// Slurm's name for a node is the one that its options take.
std::string node_name() {
  std::string name = probe::environment("SLURMD_NODENAME");
  return name.empty() ? host_name() : name;
}

std::string cell(const std::string& text) {
  std::string plain = compat::excerpt(text);
  const auto is_special = [](char c) { return compat::contains(",;|\"", {&c, 1}); };
  std::replace_if(plain.begin(), plain.end(), is_special, ' ');
  return plain;
}

// Without its own number, that of the first driver for its CUDA version allows the same code.
std::string driver_cell(const compat::Driver& driver) {
  const std::string number =
      driver.number.empty() ? compat::driver_for_ptx(driver.cuda) : driver.number;
  return number.empty() ? "[N/A]" : number;
}

}  // namespace

Status print_inventory() {
  const LocalMachine local = ask_this_machine();
  const compat::NoGpu& absence = local.machine.absence;
  const std::string node = cell(node_name());
  if (local.devices.empty()) {
    // A reader skips a node that has no GPU, and refuses one whose GPUs are unknown.
    using Kind = compat::NoGpu::Kind;
    const bool is_unknown =
        absence.kind == Kind::broken_driver || absence.kind == Kind::stub_driver;
    fmt::print("{}{}: {}\n", is_unknown ? compat::failed_node_mark : compat::node_without_gpu_mark,
               node, cell(absence.cause));
    const std::string found =
        fmt::format("No GPU found on {}: {}.\nFix: {}", node, absence.cause, absence.fix);
    // When one rank fails, mpirun kills the rest, and their nodes would be missing without a trace.
    if (!rank_in_job()) throw Refusal(found);
    print_warning(found);
    return works;
  }
  // In one piece, since other nodes write to the same stream.
  std::string lines = "name, compute_cap, driver_version, host\n";
  for (const compat::Gpu& gpu : local.devices) {
    lines += fmt::format("{}, {}, {}, {}\n", cell(gpu.name), to_string(gpu.capability),
                         driver_cell(gpu.driver), node);
  }
  std::fputs(lines.c_str(), stdout);
  return works;
}

}  // namespace cuda_printf_safe::cli
