#include "cli/toolkits.hpp"

#include "cli/console.hpp"
#include "compat/text.hpp"
#include "probe/ask_compiler.hpp"
#include "probe/environment.hpp"

namespace cuda_printf_safe::cli {
namespace {

Toolkit ask(const Path& nvcc) {
  Toolkit toolkit{nvcc, std::nullopt, false, ""};
  try {
    toolkit.compiler = probe::ask_nvcc(nvcc);
  } catch (const compat::InputError&) {
    toolkit.compiler.reset();
  }
  for (const std::string variable : {"CUDA_PATH", "CUDA_HOME", "CUDACXX"}) {
    const Path value = probe::environment(variable.c_str());
    std::error_code error;
    if (!value.empty() &&
        equivalent(variable == "CUDACXX" ? value : value / "bin/nvcc", nvcc, error)) {
      toolkit.expected_by = variable;
    }
  }
  return toolkit;
}

}  // namespace

std::vector<Toolkit> find_toolkits() {
  Paths programs = on_path("nvcc");
  const bool has_one_on_path = !programs.empty();
  add_once(programs, probe::environment("CUDACXX"));
  for (const Path& folder : toolkit_folders()) add_once(programs, folder / "bin/nvcc");
  std::vector<Toolkit> toolkits;
  for (const Path& nvcc : programs) toolkits.push_back(ask(nvcc));
  if (has_one_on_path) toolkits.front().is_on_path = true;
  return toolkits;
}

std::string fix_by(const Toolkit& toolkit) {
  return compat::fix_by_nvcc(compat::Audience::shell,
                             "use the installed " + to_string(*toolkit.compiler), toolkit.nvcc);
}

std::string explain_missing_nvcc(const std::vector<Toolkit>& toolkits) {
  const std::string cause = !toolkits.empty() && toolkits.front().is_on_path
                                ? toolkits.front().nvcc.string() + " does not answer as nvcc does."
                                : "No nvcc is on the PATH.";
  for (const Toolkit& toolkit : toolkits) {
    if (toolkit.compiler) return cause + fix_by(toolkit);
  }
  return cause + compat::fix("install the CUDA toolkit (on a cluster: module load cuda), from",
                             "https://developer.nvidia.com/cuda-downloads");
}

Toolkit toolkit_on_path() {
  const Paths programs = on_path("nvcc");
  if (!programs.empty()) {
    if (Toolkit toolkit = ask(programs.front()); toolkit.compiler) return toolkit;
  }
  throw Refusal(explain_missing_nvcc(find_toolkits()));
}

compat::Situation situation_of(const compat::Compiler& compiler, const compat::Machine& machine) {
  compat::Situation situation;
  situation.compiler = compiler;
  situation.machine = machine;
  situation.audience = compat::Audience::shell;
  return situation;
}

}  // namespace cuda_printf_safe::cli
