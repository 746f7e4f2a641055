// The configure-time helper. Its contract is in request.hpp.
#include <cstdio>

#include "compat/text.hpp"
#include "compat/verdict.hpp"
#include "probe/ask_compiler.hpp"
#include "probe/ask_driver.hpp"
#include "probe/named_gpus.hpp"
#include "probe/request.hpp"
#include "probe/saved.hpp"
#include "probe/this_platform.hpp"
#include "probe/utf8.hpp"

namespace cuda_printf_safe::probe {
namespace {

// Empty where the driver has to be asked.
std::optional<compat::Machine> machine_from_options(const Options& options, Answer& answer) {
  const std::string gpus = options.text("gpus");
  const std::string path = options.text("inventory");
  if (!gpus.empty() && !path.empty()) {
    throw compat::InputError(
        "CudaPrintfSafe_GPUS (" + compat::excerpt(gpus) + ") and CudaPrintfSafe_INVENTORY (" +
        path + ") are both set, and only one can name the GPUs." +
        compat::fix("clear one, in the environment too", "-DCudaPrintfSafe_GPUS="));
  }
  if (!gpus.empty() || !path.empty()) {
    return named_machine({"CudaPrintfSafe_GPUS", gpus}, {"CudaPrintfSafe_INVENTORY", path},
                         answer.status);
  }
  if (options.is_on("cross-compiling")) {
    return compat::Machine{{},
                           "",
                           {"cross-compiling, so this machine's GPUs do not count",
                            "set CudaPrintfSafe_INVENTORY to the target's inventory"}};
  }
  return std::nullopt;
}

compat::Compiler compiler_from_options(const Options& options) {
  const std::string id = options.text("compiler-id");
  if (id.empty() || id == "NVIDIA") {
    return ask_nvcc(options.text("compiler"));
  }
  const auto clang = compat::parse_version(options.text("compiler-version"));
  const auto toolkit = compat::parse_version(options.text("toolkit-version"));
  if (id == "Clang" && clang && toolkit)
    return compat::compiler_from_tables(*toolkit, clang->major);
  throw compat::InputError(
      "The CUDA compiler " + options.text("compiler") + " (" + id +
      ") is neither nvcc nor a Clang with a known version and toolkit, so its targets are "
      "unknown." +
      compat::fix("configure a fresh build folder with", "-DCMAKE_CUDA_COMPILER=nvcc"));
}

compat::UserChoice choice_from_options(const Options& options) {
  compat::UserChoice choice;
  choice.architectures = options.text("architectures");
  choice.flags = options.text("flags");
  if (const std::string from = options.text("architectures-from"); !from.empty())
    choice.architectures_from = from;
  if (const std::string from = options.text("flags-from"); !from.empty()) choice.flags_from = from;
  return choice;
}

// A node without a GPU keeps what the last node with one saw.
compat::Machine remember_or_recall(compat::Machine machine, std::string& last_detection) {
  if (!machine.gpus.empty()) {
    last_detection = save(machine);
  } else if (const std::optional<compat::Machine> last = load_machine(last_detection)) {
    machine.gpus = last->gpus;
  }
  return machine;
}

compat::Verdict answer_choice(const compat::Situation& situation, const Options& options,
                              Answer& answer) {
  for (const compat::Gpu& gpu : situation.machine.gpus) {
    compat::append(answer.detected_gpus, ";", to_string(gpu.capability));
  }
  compat::Verdict verdict = compat::decide(situation, choice_from_options(options));
  answer.warnings = verdict.warnings;
  answer.error = verdict.error;
  answer.architectures = verdict.architectures;
  answer.torch_arch_list = compat::to_torch_list(verdict.codes);
  return verdict;
}

void configure(const std::string& this_program, const Options& options, Answer& answer) {
  answer.last_detection = options.text("last-detection");
  compat::Situation situation;
  situation.platform = this_platform;
  situation.require_gpu = options.is_on("require-gpu");
  situation.architecture_specific = options.is_on("arch-specific");
  if (const std::optional<compat::Machine> given = machine_from_options(options, answer)) {
    situation.compiler = compiler_from_options(options);
    situation.machine = *given;
  } else {
    DriverQuestion question(this_program);
    situation.compiler = compiler_from_options(options);
    situation.machine = remember_or_recall(question.wait(), answer.last_detection);
  }
  answer.detection = save(situation);
  const compat::Verdict verdict = answer_choice(situation, options, answer);
  for (const std::string& line : verdict.status) answer.status.push_back(line);
}

void judge(const Options& options, Answer& answer) {
  const std::optional<compat::Situation> situation = load_situation(options.text("detection"));
  if (!situation) throw UsageError{"--detection is not one that configure answered"};
  if (answer_choice(*situation, options, answer).is_users_choice) {
    answer.architectures.clear();
  } else {
    answer.warnings.clear();  // they are about the machine, not about this target
  }
}

Answer run(const std::string& this_program, const std::string& command,
           const std::vector<std::string>& arguments) {
  const std::string choice = "architectures architectures-from flags flags-from";
  Answer answer;
  try {
    if (command == "configure") {
      configure(this_program,
                Options(arguments,
                        "compiler compiler-id compiler-version toolkit-version gpus "
                        "inventory require-gpu arch-specific cross-compiling last-detection " +
                            choice),
                answer);
    } else if (command == "judge") {
      judge(Options(arguments, "detection " + choice), answer);
    } else if (command == "preflight") {
      const Options options(arguments, "compiler host-compiler flags");
      check_toolchain(options.text("compiler"), options.text("host-compiler"),
                      options.text("flags"), compat::Audience::cmake);
    } else {
      throw UsageError{"unknown command " + compat::in_quotes(command) +
                       "; use configure, judge or preflight"};
    }
  } catch (const compat::InputError& error) {
    answer.error = error.what();
  }
  return answer;
}

}  // namespace
}  // namespace cuda_printf_safe::probe

int main(int argc, char** argv) {
  namespace probe = cuda_printf_safe::probe;
  std::vector<std::string> words = probe::command_line(argc, argv);
  if (words.size() < 2) words.resize(2);
  const std::string& command = words[1];
  if (command == probe::driver_question_command) probe::answer_driver_question();
  const std::vector<std::string> arguments(words.begin() + 2, words.end());
  try {
    std::fputs(probe::to_json(probe::run(words[0], command, arguments)).c_str(), stdout);
    return 0;
  } catch (const probe::UsageError& error) {
    std::fprintf(stderr, "cuda-printf-safe-helper: %s\n", error.message.c_str());
    return 2;
  }
}
