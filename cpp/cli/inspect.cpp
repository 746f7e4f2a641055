#include "cli/inspect.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/containers.hpp"
#include "cli/contents.hpp"
#include "cli/mapped_file.hpp"
#include "cli/toolkits.hpp"
#include "compat/obstacles.hpp"
#include "compat/tables.hpp"
#include "compat/text.hpp"

namespace cuda_printf_safe::cli {
namespace {

Contents read_contents(const Path& file) {
  Contents contents;
  try {
    visit_fatbins(MappedFile(file).bytes(), file.parent_path(),
                  [&](const auto& entries, Role role) { contents.add_module(entries, role); });
  } catch (const compat::InputError& error) {
    throw compat::InputError(file.string() + " cannot be inspected: " + error.what() + '.');
  }
  return contents;
}

struct Fit {
  std::size_t unusable_modules = 0;
  bool needs_ptx = false;
  std::string obstacle;  // that of the first unusable module
};

compat::Situation built_by(compat::Version toolkit) { return situation_of({toolkit, 0, {}}, {}); }

Fit fit_of(const ModuleKind& kind, const compat::Gpu& gpu) {
  Fit fit;
  fit.obstacle = compat::code_obstacle(built_by(kind.ptx_toolkit), kind.codes, gpu);
  fit.unusable_modules = fit.obstacle.empty() ? 0 : kind.count;
  fit.needs_ptx = std::none_of(kind.codes.begin(), kind.codes.end(), [&](const compat::Code& code) {
    return code.kind == compat::CodeKind::machine && runs_on(code, gpu.capability);
  });
  return fit;
}

bool driver_can_link(const Modules& inputs, const compat::Gpu& gpu) {
  return std::all_of(inputs.kinds().begin(), inputs.kinds().end(),
                     [&](const auto& named) { return fit_of(named.second, gpu).obstacle.empty(); });
}

Fit fit_of(const Contents& contents, const compat::Gpu& gpu) {
  Fit fit;
  fit.obstacle = compat::driver_obstacle(built_by(contents.toolkit()), gpu);
  if (!fit.obstacle.empty()) return {contents.needed().count(), false, fit.obstacle};
  const bool can_relink = driver_can_link(contents.link_inputs(), gpu);
  for (const auto& [name, kind] : contents.needed().kinds()) {
    const Fit part = fit_of(kind, gpu);
    fit.needs_ptx |= part.needs_ptx;
    if (kind.is_link_result && can_relink) continue;
    fit.unusable_modules += part.unusable_modules;
    if (fit.obstacle.empty()) fit.obstacle = part.obstacle;
  }
  return fit;
}

void print_heading(const std::string& file, const Contents& contents) {
  const std::size_t modules = contents.needed().count();
  std::string line =
      fmt::format("{}: {} module{} of device code", file, modules, modules == 1 ? "" : "s");
  if (contents.unneeded() > 0)
    line += fmt::format(", and {} without a kernel", contents.unneeded());
  if (contents.awaiting_lto() > 0) {
    line += fmt::format(", and {} left to link-time optimisation", contents.awaiting_lto());
  }
  fmt::print("{}\n", line);
}

void print_codes(const Contents& contents) {
  for (const compat::Code& code : contents.codes()) {
    fmt::print("  {:<14}{:<14}{:>6}\n", to_string(code),
               code.kind == compat::CodeKind::ptx ? "PTX" : "machine code",
               contents.images_of(code));
  }
  if (compat::is_set(contents.toolkit())) {
    fmt::print("built with CUDA {}\n", to_string(contents.toolkit()));
  }
}

void print_known_gpus(const Contents& contents) {
  std::string by_machine_code;
  std::string by_ptx;
  std::string in_part;
  for (const compat::GpuRow& row : compat::gpu_table) {
    const Fit fit = fit_of(contents, {row.capability, "", "", {}});
    if (fit.unusable_modules == contents.needed().count()) continue;
    compat::append(fit.unusable_modules > 0 ? in_part
                   : fit.needs_ptx          ? by_ptx
                                            : by_machine_code,
                   " ", to_string(row.capability));
  }
  if (!by_machine_code.empty()) fmt::print("runs on: {}\n", by_machine_code);
  if (!by_ptx.empty()) fmt::print("runs, once the driver has compiled its PTX, on: {}\n", by_ptx);
  if (!in_part.empty()) fmt::print("only some modules run on: {}\n", in_part);
}

std::string how_to_serve(const GpuOptions& targets) {
  std::string command = "cuda-printf-safe check";
  if (!targets.gpus.empty()) command += " --gpus " + compat::shell_word(targets.gpus);
  if (!targets.inventory.empty())
    command += " --inventory " + compat::shell_word(targets.inventory);
  return compat::fix("rebuild it with the architectures, or the toolkit, that this names", command);
}

Status judge(const Contents& contents, const compat::Machine& machine, const GpuOptions& targets) {
  std::string obstacles;
  for (const compat::Gpu& gpu : machine.gpus) {
    const Fit fit = fit_of(contents, gpu);
    const std::string verdict =
        fit.unusable_modules == 0
            ? painted(stdout, Tone::good, "runs") + (fit.needs_ptx ? ", from PTX" : "")
        : fit.unusable_modules == contents.needed().count()
            ? painted(stdout, Tone::bad, "does not run")
            : painted(stdout, Tone::bad,
                      fmt::format("{} of {} modules do not run", fit.unusable_modules,
                                  contents.needed().count()));
    fmt::print("{}: {}\n", to_string(gpu), verdict);
    if (!fit.obstacle.empty()) compat::append(obstacles, "\n", fit.obstacle);
  }
  if (obstacles.empty()) return works;
  const auto is_served = [&](const compat::Gpu& gpu) {
    return fit_of(contents, gpu).obstacle.empty();
  };
  throw Refusal("It does not run on every GPU in " + machine.listed_in + ".\n" +
                compat::name_unserved_nodes(machine.kinds, is_served) + obstacles +
                how_to_serve(targets));
}

}  // namespace

Status inspect(const InspectOptions& options) {
  const std::optional<compat::Machine> machine = named_machine(options.targets);
  const Contents contents = read_contents(options.file);
  if (contents.needed().count() == 0) {
    throw Refusal(
        options.file +
        " holds no machine code or PTX. Its kernels may be in a library "
        "that it loads, be compiled at run time, or await device link-time optimisation.");
  }
  print_heading(options.file, contents);
  print_codes(contents);
  if (machine && !machine->gpus.empty()) return judge(contents, *machine, options.targets);
  print_known_gpus(contents);
  return works;
}

}  // namespace cuda_printf_safe::cli
