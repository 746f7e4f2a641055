// The helper as a program: its contract, and what it does when the driver or nvcc misbehave.

#include <fstream>

#include "situations.hpp"
#include "support/paths.hpp"

namespace cuda_printf_safe::compat {
namespace {

using test::Arguments;
using test::Environment;

test::Outcome helper(Arguments arguments, const Environment& environment = {}) {
  arguments.insert(arguments.begin(), HELPER_PATH);
  return test::run(arguments, test::operator+(test::stand_in_environment(), environment));
}

// The JSON of one member, which the helper writes on a line of its own.
std::string member(const test::Outcome& outcome, const std::string& name) {
  EXPECT_EQ(outcome.status, 0) << outcome;
  for (const std::string& text : split(outcome.out, "\n")) {
    std::string_view line = text;
    if (!remove_prefix(line, "  \"" + name + "\": ")) continue;
    remove_suffix(line, ",");
    if (remove_prefix(line, "\"")) remove_suffix(line, "\"");
    return std::string(line);
  }
  ADD_FAILURE() << "no " << name << " in " << outcome;
  return "";
}

class Helper : public testing::Test {
 protected:
  std::string script(const std::string& name, const std::string& body) const {
    const test::Path path = folder_ / name;
    std::ofstream(path) << "#!/bin/sh\n" << body << '\n';
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path.string();
  }

  // An nvcc that knows only --version.
  std::string old_nvcc(const std::string& release) const {
    return script("nvcc", "[ \"$1\" = --version ] && echo 'Cuda compilation tools, release " +
                              release + ", V'");
  }

  test::Outcome configure(Arguments options, const Environment& environment = {}) const {
    options.insert(options.begin(), {"configure", "--compiler=" + old_nvcc("12.9")});
    return helper(options, environment);
  }

  const test::Path folder_ = test::fresh_scratch_dir();
};

TEST_F(Helper, BelievesNvccBeforeTheTables) {
  const std::string nvcc = script("future", "printf 'tools, release 15.0, V\\nsm_140\\nsm_90\\n'");
  const auto answer = configure({"--compiler=" + nvcc, "--gpus=none"});
  EXPECT_EQ(member(answer, "architectures"), "90-real;140");
  EXPECT_TRUE(says(member(answer, "status"), {"toolkit: CUDA 15.0"}));
}

TEST_F(Helper, TheTablesAgreeWithTheInstalledNvcc) {
  const auto answer = configure(
      {"--compiler=" + test::nvcc_command().string(), "--gpus=none", "--architectures=all"});
  const std::string status = member(answer, "status");
  const std::string label = "toolkit: CUDA ";
  const std::string toolkit = split(status.substr(status.find(label) + label.size()), "\"")[0];
  const Compiler tables = compiler_from_tables(version(toolkit));
  EXPECT_EQ(member(answer, "torch_arch_list"),
            to_torch_list(parse_cmake_list("all", "", tables).codes));
}

TEST_F(Helper, TakesClangsTargetsFromTheTables) {
  const auto answer = configure({"--compiler-id=Clang", "--compiler-version=14.0.6",
                                 "--toolkit-version=11.8.89", "--gpus=8.9"});
  EXPECT_EQ(member(answer, "architectures"), "86");
  EXPECT_TRUE(says(member(answer, "warnings"), {"newer than Clang 14"}));
}

TEST_F(Helper, OutlivesABrokenDriver) {
  for (const auto& [behaviour, cause] : Environment{{"hang", "did not answer within 1 s"},
                                                    {"crash", "crashed"},
                                                    {"803", "error 803"},
                                                    {"804", "error 804"}}) {
    const std::string timeout = behaviour == "hang" ? "1" : "";
    const auto answer =
        configure({}, {{"STAND_IN_INIT", behaviour}, {"CUDA_PRINTF_SAFE_DRIVER_TIMEOUT", timeout}});
    EXPECT_TRUE(says(member(answer, "warnings"), {cause}));
    EXPECT_EQ(member(answer, "architectures"),
              "50-real;60-real;70-real;80-real;90-real;100-real;120");
  }
}

TEST_F(Helper, SaysWhyThereIsNoGpuWithoutAWarning) {
  for (const auto& [answer, cause] : std::vector<std::pair<test::Outcome, std::string>>{
           {configure({}, {{"STAND_IN_INIT", "34"}}), "stub"},
           {configure({}, {{"CUDA_VISIBLE_DEVICES", "-1"}}), "CUDA_VISIBLE_DEVICES"},
           {configure({"--cross-compiling=1"}, {{"STAND_IN_INIT", "crash"}}), "cross-compiling"}}) {
    EXPECT_TRUE(says(member(answer, "status"), {"no GPU found", cause}));
    EXPECT_EQ(member(answer, "warnings"), "[]");
  }
}

TEST_F(Helper, KeepsTheLastDetectionOnlyWhileNoGpuIsVisible) {
  const std::string saved =
      member(configure({}, {{"STAND_IN_GPUS", "A \"[x];_\\ B:8.6"}}), "last_detection");
  EXPECT_EQ(saved.find_first_of("; \"[]\\"), saved.npos) << saved;
  const Environment login_node{{"STAND_IN_GPUS", ""}};
  const auto kept = configure({"--last-detection=" + saved}, login_node);
  EXPECT_TRUE(says(member(kept, "status"), {"GPU 8.6 (A \\\"[x];_\\\\ B)"}));
  EXPECT_EQ(member(kept, "last_detection"), saved);
  EXPECT_EQ(member(configure({"--last-detection=" + saved}), "architectures"), "90");
  const auto cut = configure({"--last-detection=" + saved.substr(0, 12)}, login_node);
  EXPECT_EQ(member(cut, "detected_gpus"), "");
}

TEST_F(Helper, JudgesATargetFromTheSavedDetection) {
  const std::string detection = "--detection=" + member(configure({"--gpus=8.6"}), "detection");
  const auto refused = helper({"judge", detection, "--architectures=90", "--architectures-from=t"});
  EXPECT_TRUE(says(member(refused, "error"), {"t (90)", "GPU 8.6"}));
  EXPECT_EQ(member(helper({"judge", detection, "--architectures=native"}), "architectures"), "86");
  EXPECT_EQ(member(helper({"judge", detection, "--flags=-arch=sm_80"}), "architectures"), "");
}

TEST_F(Helper, RefusesBadSettingsInItsAnswer) {
  EXPECT_TRUE(says(member(configure({"--gpus=86", "--inventory=f"}), "error"), {"both set"}));
  EXPECT_TRUE(says(member(configure({"--inventory=" + folder_.string()}), "error"),
                   {"cannot be read: Is a directory"}));
  EXPECT_TRUE(says(member(configure({"--inventory=$a b"}), "error"), {"csv > '$a b'"}));
  EXPECT_TRUE(says(member(configure({"--inventory=/dev/zero"}), "error"), {"32 MiB"}));
  EXPECT_TRUE(says(member(configure({}, {{"CUDA_PRINTF_SAFE_DRIVER_TIMEOUT", "soon"}}), "error"),
                   {"soon", "not a number of seconds"}));
}

TEST_F(Helper, ReadsAHundredThousandLines) {
  const test::Path inventory = folder_ / "gpus.csv";
  std::ofstream file(inventory);
  for (int i = 0; i < 100000; ++i) {
    file << "NVIDIA H100 80GB HBM3, 9.0, 580." << i % 199 << ".06, node\n";
  }
  file.close();
  EXPECT_TRUE(says(configure({"--inventory=" + inventory.string()}).out, {"and 99999 more"}));
}

TEST_F(Helper, WrongUsageIsStatusTwo) {
  for (const auto& [arguments, message] : std::vector<std::pair<Arguments, std::string>>{
           {{}, "unknown command"},
           {{"configure", "--gpu=86"}, "unknown option \"--gpu=86\""},
           {{"configure", "--require-gpu=ON"}, "takes 0 or 1"},
           {{"judge", "--detection=v1:1"}, "--detection is not"}}) {
    const auto outcome = helper(arguments);
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_TRUE(says(outcome.err, {message}));
  }
}

TEST_F(Helper, PreflightExplainsAMissingCompiler) {
  EXPECT_TRUE(
      says(member(helper({"preflight"}), "error"), {"No CUDA compiler", "-DCMAKE_CUDA_COMPILER="}));
  const std::string absent = (folder_ / "absent").string();
  EXPECT_TRUE(
      says(member(helper({"preflight", "--compiler=" + absent}), "error"), {"No such file"}));
  const auto answer =
      helper({"preflight", "--compiler=" + old_nvcc("12.0"), "--host-compiler=" + absent});
  EXPECT_TRUE(says(member(answer, "error"), {"needs a host C++ compiler"}));
}

TEST_F(Helper, PreflightRefusesANewHostCompilerOnlyIfNvccDoes) {
  const std::string ccbin = "--flags=-ccbin " + script("gcc", "echo '#define __GNUC__ 13'");
  const std::string strict = "--compiler=" + old_nvcc("12.0");
  const std::string lenient = "--compiler=" + script("lenient", "echo 'tools, release 12.0, V'");
  EXPECT_TRUE(says(member(helper({"preflight", strict, ccbin}), "error"), {"GCC 13", "g++-12"}));
  EXPECT_EQ(member(helper({"preflight", strict, ccbin + " -allow-unsupported-compiler"}), "error"),
            "");
  EXPECT_EQ(member(helper({"preflight", lenient, ccbin}), "error"), "");
}

}  // namespace
}  // namespace cuda_printf_safe::compat
