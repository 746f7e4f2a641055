#include "cli/flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/cache.hpp"
#include "cli/check.hpp"
#include "cli/package.hpp"
#include "cli/toolkits.hpp"
#include "cli/vprintf_library.hpp"
#include "compat/text.hpp"

namespace cuda_printf_safe::cli {
namespace {

constexpr int first_toolkit_with_checks = 11;
constexpr int first_toolkit_with_lossless_printf = 12;

using Flags = std::vector<std::string>;

Path under_a_plain_name(const Path& folder) {
  if (survives_a_shell(folder)) return folder;
  Path link = place_in_cache("package", folder);
  std::error_code error;
  create_directory_symlink(folder, link, error);
  if (std::error_code ignored; equivalent(link, folder, ignored)) return link;
  throw Refusal(
      fmt::format("cannot link {} to {}: {}", link.string(), folder.string(), error.message()));
}

Flags compile_flags(const Path& headers, bool is_lossless, bool links_vprintf) {
  Flags flags = {"-I" + headers.string()};
  if (is_lossless) {
    flags.insert(flags.end(),
                 {"-Xcompiler=-include," FIRST_HEADER, "--pre-include=" SECOND_HEADER});
  }
  if (links_vprintf) {
    flags.insert(flags.end(), {"-DCUDA_PRINTF_SAFE_LINKS_VPRINTF",
                               "--pre-include=cuda_printf_safe/detail/needs_separable_link.hpp"});
  }
  return flags;
}

Flags joined(Flags first, const Flags& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace

Flags nvcc_flags(const Toolkit& toolkit, const compat::Codes& codes, Wanted wanted) {
  const int major = toolkit.compiler->toolkit.major;
  Flags architectures = compat::split(compat::to_flags(codes, *toolkit.compiler), " ");
  if (major < first_toolkit_with_checks) return architectures;
  const std::string folder = under_a_plain_name(package_folder());
  const Path headers = folder + "/cpp/include";
  const bool is_lossless = major >= first_toolkit_with_lossless_printf && !wanted.builtin_printf;
  const bool links_vprintf = is_lossless && wanted.separable;
  const Flags compiling = joined(architectures, compile_flags(headers, is_lossless, links_vprintf));
  Flags flags = wanted.only_link ? architectures : compiling;
  if (links_vprintf && !wanted.only_compile) {
    flags.push_back("-L" + build_vprintf_library(toolkit, compiling, headers).string());
    flags.push_back(fmt::format("-l{}", vprintf_library));
    flags.emplace_back(
        "-Xlinker=--defsym=cuda_printf_safe_link_with_flags_separable="
        "cuda_printf_safe_runtime_must_be_linked");
  }
  if (!wanted.only_compile) {
    // As inputs of nvcc itself, the objects would be refused beside -c and compiled after -x cu.
    // They are in no archive, so need no -u. The object that hides a shared library's wrappers
    // would break some executables, and exported wrappers do no harm: each image binds to its own.
    for (const char* part : {"core", "cudart", "anchor"}) {
      flags.push_back(fmt::format("-Xlinker={}/prebuilt/cuda_printf_safe_{}.o", folder, part));
    }
    flags.insert(flags.end(), {"-Xlinker=" WRAP_OPTIONS, "-ldl", "-lpthread"});
  }
  return flags;
}

Status print_flags(const FlagsOptions& options) {
  const compat::Machine machine = named_or_this_machine(options.targets);
  const Toolkit toolkit = toolkit_on_path();
  const compat::Compiler& nvcc = *toolkit.compiler;
  const compat::Verdict verdict = decide(situation_of(nvcc, machine));
  accept(verdict);
  using Kind = compat::NoGpu::Kind;
  const Kind kind = machine.absence.kind;
  if (machine.gpus.empty() && kind != Kind::broken_driver && kind != Kind::named_none) {
    print_note("no GPU found: " + machine.absence.cause + "; building for " +
               verdict.architectures);
  }
  if (nvcc.toolkit.major < first_toolkit_with_checks) {
    print_note("the runtime is not added, because it needs CUDA 11 or later");
  } else if (nvcc.toolkit.major < first_toolkit_with_lossless_printf &&
             !options.wanted.builtin_printf) {
    print_note("using CUDA's own printf, because lossless needs CUDA 12");
  }
  fmt::print("{}\n", fmt::join(nvcc_flags(toolkit, verdict.codes, options.wanted), " "));
  return works;
}

}  // namespace cuda_printf_safe::cli
