#include "compat/verdict.hpp"

#include "compat/obstacles.hpp"
#include "compat/text.hpp"

namespace cuda_printf_safe::compat {
namespace {

// The user's choice, read.
struct Wish {
  Selection list;
  Selection flags;
  bool has_flags() const { return !flags.codes.empty() || flags.native; }
};

bool is_visible(const Machine& machine) { return machine.absence.cause.empty(); }

// `codes` may be empty, for whatever would suit each node.
std::string unserved_nodes(const Situation& situation, const Codes& codes) {
  return name_unserved_nodes(situation.machine.kinds, [&](const Gpu& gpu) {
    return gpu_obstacle(situation, gpu).empty() &&
           (codes.empty() || code_obstacle(situation, codes, gpu).empty());
  });
}

void describe(const Situation& situation, Verdict& verdict) {
  const Machine& machine = situation.machine;
  if (!is_visible(machine)) {
    verdict.status.push_back("no GPU found: " + machine.absence.cause);
    if (!machine.gpus.empty()) verdict.status.push_back("keeping the last detection");
  }
  for (const Gpu& gpu : machine.gpus) {
    std::string line = to_string(gpu);
    if (is_set(gpu.driver.cuda) || !gpu.driver.number.empty())
      line += " with " + to_string(gpu.driver);
    if (!machine.listed_in.empty()) line += ", from " + machine.listed_in;
    verdict.status.push_back(line);
  }
  verdict.status.push_back("toolkit: " + to_string(situation.compiler));
}

// What we would build: code for each usable GPU, or for every generation if there is none.
Codes recommend(const Situation& situation) {
  const Compiler& compiler = situation.compiler;
  std::vector<Version> capabilities;
  for (const Gpu& gpu : situation.machine.gpus) {
    if (gpu_obstacle(situation, gpu).empty()) capabilities.push_back(gpu.capability);
  }
  if (capabilities.empty()) capabilities = major_capabilities(compiler);

  Codes codes;
  for (const Version capability : capabilities) {
    std::optional<Code> code = best_code(compiler, capability);
    if (!code) continue;
    const Code specific{CodeKind::machine, capability, Variant::architecture_specific};
    if (situation.architecture_specific && can_build(compiler, specific)) code = specific;
    add(codes, *code);
    if (capability == capabilities.back())
      add(codes, {CodeKind::ptx, code->capability, code->variant});
    // Clang cannot emit PTX without its machine code.
    if (compiler.clang != 0) add(codes, {CodeKind::machine, code->capability, code->variant});
  }
  return codes;
}

std::string explain_substitute(const Situation& situation, const Gpu& gpu) {
  const Code own{CodeKind::machine, gpu.capability};
  const Code best = *best_code(situation.compiler, gpu.capability);
  return explain_unknown_target(situation.compiler, own, to_string(gpu)) + " It will run " +
         to_string(best) +
         (best.kind == CodeKind::ptx ? ", PTX that the driver compiles at the first start."
                                     : ", without its own newer features.") +
         fix_by_other_compiler(situation, own);
}

void choose(const Situation& situation, Verdict& verdict) {
  const Machine& machine = situation.machine;
  if (machine.absence.kind == NoGpu::Kind::broken_driver) {
    verdict.warnings.push_back(explain_no_gpu(situation));
  }

  std::string obstacles;
  bool has_usable_gpu = false;
  for (const Gpu& gpu : machine.gpus) {
    const std::string obstacle = gpu_obstacle(situation, gpu);
    if (!obstacle.empty()) {
      append(obstacles, "\n", obstacle);
      continue;
    }
    has_usable_gpu = true;
    if (!can_build(situation.compiler, {CodeKind::machine, gpu.capability})) {
      verdict.warnings.push_back(explain_substitute(situation, gpu));
    }
  }
  if (!obstacles.empty()) {
    if (!machine.listed_in.empty()) {
      verdict.error = "Every GPU in " + machine.listed_in + " must be usable.\n" +
                      unserved_nodes(situation, {}) + obstacles;
    } else if (!has_usable_gpu) {
      verdict.error = obstacles;
    } else {
      verdict.warnings.push_back("The build leaves out some of this machine's GPUs.\n" + obstacles);
    }
  }
  verdict.codes = recommend(situation);
  verdict.architectures = to_cmake_list(verdict.codes);
  if (verdict.codes.empty() && verdict.error.empty()) {
    verdict.error = to_string(situation.compiler) + " has no target with printf." +
                    fix_by_other_compiler(situation, {CodeKind::machine, {2, 0}});
  }
}

std::string fix_flags(const Situation& situation, const UserChoice& choice) {
  return fix("replace the architecture flags in " + choice.flags_from + " with",
             to_flags(recommend(situation), situation.compiler));
}

std::string fix_list(const Situation& situation, const UserChoice& choice) {
  const std::string list = '"' + to_cmake_list(recommend(situation)) + '"';
  // CUDAARCHS is read only at a first configure; after that the variable holds its value.
  if (choice.architectures_from == "CMAKE_CUDA_ARCHITECTURES" ||
      choice.architectures_from == "CUDAARCHS") {
    return fix("configure with", "-DCMAKE_CUDA_ARCHITECTURES=" + list);
  }
  return fix("set " + choice.architectures_from + " to", list);
}

// "" if the compiler has every target.
std::string explain_unbuildable(const Compiler& compiler, const Selection& selection,
                                const std::string& source) {
  for (const Codes* codes : {&selection.codes, &selection.intermediates}) {
    for (const Code& code : *codes) {
      if (can_build(compiler, code)) continue;
      return explain_unknown_target(compiler, code,
                                    source + " asks for " + to_string(code) + ", which");
    }
  }
  return "";
}

std::string check_buildable(const Situation& situation, const UserChoice& choice,
                            const Wish& wish) {
  const Compiler& compiler = situation.compiler;
  std::string error = explain_unbuildable(compiler, wish.list, choice.architectures_from);
  if (!error.empty()) return error + fix_list(situation, choice);
  error = explain_unbuildable(compiler, wish.flags, choice.flags_from);
  return error.empty() ? error : error + fix_flags(situation, choice);
}

// "CMAKE_CUDA_ARCHITECTURES (52)"
std::string name_choice(const UserChoice& choice, const Wish& wish) {
  std::string name;
  if (!choice.architectures.empty()) {
    name = choice.architectures_from + " (" + excerpt(choice.architectures) + ')';
  }
  if (wish.has_flags()) {
    append(name, " with ",
           choice.flags_from + " (" + (wish.flags.native ? "native" : to_string(wish.flags.codes)) +
               ')');
  }
  return name;
}

Codes codes_of(const Situation& situation, const Wish& wish) {
  const Compiler& compiler = situation.compiler;
  Codes codes = wish.list.codes;
  for (const Code& code : wish.flags.codes) add(codes, code);
  // The compiler resolves its own native by this machine's GPUs, whatever a list says.
  if (wish.flags.native && situation.machine.listed_in.empty() && is_visible(situation.machine)) {
    for (const Gpu& gpu : situation.machine.gpus) {
      const std::optional<Code> code = best_code(compiler, gpu.capability);
      if (code) add(codes, *code);
    }
  }
  if (codes.empty() && !wish.flags.native && compiler.clang == 0) {
    add(codes, {CodeKind::machine, default_capability(compiler)});
    add(codes, {CodeKind::ptx, default_capability(compiler)});
  }
  return codes;
}

void judge(const Situation& situation, const UserChoice& choice, const Wish& wish,
           Verdict& verdict) {
  const Machine& machine = situation.machine;
  const std::string name = name_choice(choice, wish);
  const std::string remedy = wish.list.codes.empty() && wish.has_flags()
                                 ? fix_flags(situation, choice)
                                 : fix_list(situation, choice);
  verdict.codes = codes_of(situation, wish);
  if (choice.architectures.empty()) verdict.architectures = "OFF";
  if (verdict.codes.empty() && !machine.gpus.empty()) {
    verdict.warnings.push_back(
        name + " leaves the architectures to the compiler, so they cannot be checked." + remedy);
  }
  if (!verdict.codes.empty() && !has_printf(verdict.codes.front().capability)) {
    verdict.warnings.push_back(name + " includes " + to_string(verdict.codes.front()) +
                               ", which has no printf." + remedy);
  }

  std::string unusable;  // whatever the architectures
  std::string missed;    // by these architectures
  std::string left_out;
  bool runs_somewhere = false;
  for (const Gpu& gpu : machine.gpus) {
    std::string obstacle = gpu_obstacle(situation, gpu);
    std::string& list = obstacle.empty() ? missed : unusable;
    if (obstacle.empty() && !verdict.codes.empty())
      obstacle = code_obstacle(situation, verdict.codes, gpu);
    if (obstacle.empty()) {
      runs_somewhere = true;
    } else {
      append(list, "\n", obstacle);
      append(left_out, ", ", to_string(gpu));
    }
  }
  if (left_out.empty()) return;

  std::string reasons = unusable;
  if (!missed.empty()) append(reasons, "\n", missed + remedy);
  const std::string nowhere = name + " runs on none of this machine's GPUs";
  if (!machine.listed_in.empty()) {
    verdict.error = name + " does not run on every GPU in " + machine.listed_in + ".\n" +
                    unserved_nodes(situation, verdict.codes) + reasons;
  } else if (runs_somewhere) {
    verdict.status.push_back(name + " does not run on " + left_out);
  } else if (situation.require_gpu) {
    verdict.error = nowhere + ", and CudaPrintfSafe_REQUIRE_GPU is on.\n" + reasons;
  } else {
    verdict.warnings.push_back(nowhere + "; it is kept, as it may be meant for another machine.\n" +
                               reasons);
  }
}

}  // namespace

std::string explain_no_gpu(const Situation& situation) {
  const NoGpu& absence = situation.machine.absence;
  return "No GPU found: " + absence.cause + '.' +
         fix(absence.fix + ". Or name the GPUs to build for",
             gpus_option(situation.audience, "\"8.6;9.0\""));
}

Verdict decide(const Situation& situation, const UserChoice& choice) {
  const Compiler& compiler = situation.compiler;
  const Wish wish{parse_cmake_list(choice.architectures, choice.architectures_from, compiler),
                  parse_flags(choice.flags, choice.flags_from, compiler)};
  Verdict verdict;
  verdict.is_users_choice =
      !wish.list.native && (!choice.architectures.empty() || wish.has_flags());
  describe(situation, verdict);

  verdict.error = situation.require_gpu && !is_visible(situation.machine)
                      ? "CudaPrintfSafe_REQUIRE_GPU is on. " + explain_no_gpu(situation)
                      : check_buildable(situation, choice, wish);
  if (!verdict.error.empty()) return verdict;

  if (verdict.is_users_choice) {
    judge(situation, choice, wish, verdict);
  } else {
    choose(situation, verdict);
    for (const Code& code : wish.flags.codes) add(verdict.codes, code);
  }

  if (!verdict.error.empty()) {
    verdict.architectures.clear();
    verdict.codes.clear();
  } else if (verdict.is_users_choice) {
    verdict.status.push_back("architectures: keeping " + name_choice(choice, wish));
  } else {
    verdict.status.push_back(
        "architectures: " + verdict.architectures +
        (situation.machine.gpus.empty() ? " (one for each GPU generation)" : ""));
  }
  return verdict;
}

}  // namespace cuda_printf_safe::compat
