#include "cli/check.hpp"

#include "cli/toolkits.hpp"
#include "compat/text.hpp"

namespace cuda_printf_safe::cli {
namespace {

constexpr int highest_plausible_cuda = 99;

std::optional<compat::Version> parse_cuda_version(const std::string& text) {
  const auto version = compat::parse_version(text);
  const bool is_plausible =
      version && version->major >= 1 && version->major <= highest_plausible_cuda;
  return is_plausible ? version : std::nullopt;
}

compat::Compiler compiler_named(const std::string& toolkit) {
  const auto version = parse_cuda_version(toolkit);
  if (!version) {
    throw compat::InputError("--toolkit has " + compat::in_quotes(toolkit) +
                             ", which is not a CUDA version such as 12.9.");
  }
  if (compat::find_toolkit_row(*version) == nullptr) {
    print_warning("CUDA " + to_string(*version) +
                  " is not a release known here, so the answer is a guess from earlier ones." +
                  compat::fix("put its nvcc on the PATH, and leave out", "--toolkit"));
  }
  return compat::compiler_from_tables(*version);
}

compat::Driver driver_named(const std::string& driver) {
  if (const auto by_number = compat::parse_driver(driver)) return *by_number;
  if (const auto cuda = parse_cuda_version(driver)) return {*cuda, ""};
  throw compat::InputError("--driver has " + compat::in_quotes(driver) +
                           ", which is neither a driver such as 470.82 nor its CUDA version.");
}

}  // namespace

Status check(const CheckOptions& options) {
  compat::Situation situation = situation_of(
      options.toolkit.empty() ? *toolkit_on_path().compiler : compiler_named(options.toolkit),
      named_or_this_machine(options.targets));
  compat::Machine& machine = situation.machine;
  if (!options.driver.empty()) {
    const compat::Driver driver = driver_named(options.driver);
    for (compat::Gpu& gpu : machine.gpus) gpu.driver = driver;
  }
  if (machine.gpus.empty() && machine.absence.kind != compat::NoGpu::Kind::named_none) {
    throw Refusal(explain_no_gpu(situation));
  }
  // A build may be meant for another machine; this question is about these GPUs.
  if (machine.listed_in.empty() && !options.architectures.empty())
    machine.listed_in = "this machine";

  compat::UserChoice choice;
  choice.architectures = options.architectures;
  choice.architectures_from = "--archs";
  const compat::Verdict verdict = decide(situation, choice);
  accept(verdict);
  std::puts(compat::to_cmake_list(verdict.codes).c_str());
  return works;
}

void accept(const compat::Verdict& verdict) {
  for (const std::string& warning : verdict.warnings) print_warning(warning);
  if (!verdict.error.empty()) throw Refusal(verdict.error);
}

}  // namespace cuda_printf_safe::cli
