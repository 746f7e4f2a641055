#include "probe/ask_compiler.hpp"

#include "compat/architectures.hpp"
#include "compat/text.hpp"
#include "probe/environment.hpp"
#include "probe/process.hpp"
#include "probe/this_platform.hpp"

namespace cuda_printf_safe::probe {
namespace {

Outcome run_compiler(const std::vector<std::string>& command) {
  constexpr double seconds = 60;  // a cold network file system is slow
  return Process(command).finish(seconds);
}

bool succeeded(const Outcome& outcome) { return outcome.end == Outcome::End::succeeded; }

// The version that follows `label`, as in "release 13.0, V13.0.88".
std::optional<compat::Version> version_after(const std::string& text, const std::string& label) {
  const std::size_t found = text.find(label);
  if (found == text.npos) return std::nullopt;
  const std::size_t start = found + label.size();
  return compat::parse_version(
      text.substr(start, text.find_first_not_of("0123456789.", start) - start));
}

std::string explain_failure(const Outcome& outcome) {
  return outcome.output.empty() ? outcome.how
                                : outcome.how + ", " + compat::in_quotes(outcome.output);
}

std::string fix_missing_nvcc() {
  const std::string install =
      "install the CUDA toolkit from https://developer.nvidia.com/cuda-downloads";
  if (this_platform == compat::Platform::on_windows) {
    return compat::fix(install + " and open a new prompt, or say where it is",
                       "-DCMAKE_CUDA_COMPILER=C:/path/to/cuda/bin/nvcc.exe");
  }
  for (const char* usual : {"/usr/local/cuda/bin/nvcc", "/opt/cuda/bin/nvcc"}) {
    if (succeeded(run_compiler({usual, "--version"}))) {
      return compat::fix("use the one that is installed",
                         std::string("-DCMAKE_CUDA_COMPILER=") + usual);
    }
  }
  return compat::fix(install + " (on a cluster: module load cuda), or say where it is",
                     "-DCMAKE_CUDA_COMPILER=/path/to/cuda/bin/nvcc");
}

compat::Version toolkit_in(const Outcome& banner, const std::string& path) {
  if (const auto version = version_after(banner.output, ", release ")) return *version;
  throw compat::InputError("The CUDA compiler " + path +
                           " does not answer --version as nvcc does (" + explain_failure(banner) +
                           ")." + fix_missing_nvcc());
}

// As nvcc picks it. "" is gcc from PATH.
std::string chosen_host_compiler(const std::string& host_compiler, const std::string& flags) {
  if (!host_compiler.empty()) return host_compiler;
  const std::vector<compat::Flag> found = compat::find_flags(flags, "-ccbin --compiler-bindir");
  return found.empty() ? environment("NVCC_CCBIN") : found.back().value;
}

Outcome list_macros(const std::string& path) {
  return run_compiler({path, "-dM", "-E", "-x", "c++", "/dev/null"});
}

compat::HostCompiler host_compiler_in(const Outcome& macros, const std::string& path) {
  const auto clang = version_after(macros.output, "#define __clang_major__ ");
  const auto version = clang ? clang : version_after(macros.output, "#define __GNUC__ ");
  return {path, clang.has_value(), version ? version->major : 0};
}

}  // namespace

compat::Compiler ask_nvcc(const std::string& path) {
  compat::Compiler nvcc;
  nvcc.toolkit = toolkit_in(run_compiler({path, "--version"}), path);
  const Outcome listing = run_compiler({path, "--list-gpu-code"});
  for (const std::string& word : compat::split(listing.output, " \r\n")) {
    std::string_view name = word;
    if (!compat::remove_prefix(name, "sm_")) continue;
    if (const auto code = compat::parse_architecture(name)) {
      compat::insert_ascending(nvcc.capabilities, code->capability);
    }
  }
  return succeeded(listing) && !nvcc.capabilities.empty()
             ? nvcc
             : compat::compiler_from_tables(nvcc.toolkit);
}

compat::HostCompiler check_toolchain(const std::string& compiler, const std::string& host_compiler,
                                     const std::string& flags, compat::Audience audience) {
  if (compiler.empty()) {
    throw compat::InputError(
        "No CUDA compiler was found: nvcc is not in PATH, and neither CMAKE_CUDA_COMPILER nor "
        "CUDACXX names one." +
        fix_missing_nvcc());
  }
  const Outcome banner = run_compiler({compiler, "--version"});
  if (compat::contains(banner.output, "clang version")) return {};  // its own host compiler
  const compat::Version toolkit = toolkit_in(banner, compiler);
  if (this_platform == compat::Platform::on_windows) return {};  // the tables do not cover MSVC

  const std::string all_flags =
      environment("NVCC_PREPEND_FLAGS") + ' ' + flags + ' ' + environment("NVCC_APPEND_FLAGS");
  const std::string chosen = chosen_host_compiler(host_compiler, all_flags);
  const std::string path = chosen.empty() ? "gcc" : chosen;
  const Outcome macros = list_macros(path);
  compat::HostCompiler host = host_compiler_in(macros, path);
  if (compat::contains(all_flags, "-allow-unsupported-compiler")) return host;
  const std::string refusal =
      succeeded(macros)
          ? compat::check_host_compiler(toolkit, host, audience)
          : "nvcc needs a host C++ compiler, and " + path + " does not run (" +
                explain_failure(macros) + ")." +
                compat::fix_by_host_compiler(audience, "install g++ or another", "/path/to/g++");
  if (refusal.empty()) return host;

  // nvcc has the last word: a distribution's may bring its own GCC, and -ccbin may be a folder.
  std::vector<std::string> trial{compiler, "-E", "-x", "cu", "/dev/null", "-o", "/dev/null"};
  if (!chosen.empty()) trial.push_back("-ccbin=" + chosen);
  if (!succeeded(run_compiler(trial))) throw compat::InputError(refusal);
  return host;
}

}  // namespace cuda_printf_safe::probe
