// Projects of every shape. Most are in programs/, whose own tests check them; the others need a
// configure of their own.
#include <gmock/gmock.h>

#include "support/gpu.hpp"
#include "support/project.hpp"

namespace cuda_printf_safe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string one_gpu = "-DCudaPrintfSafe_GPUS=9.0";

bool is_installed(const std::string& program) {
  return run({"sh", "-c", "command -v " + program}).status == 0;
}

MATCHER(Succeeds, "") { return arg.status == 0; }

class Shapes : public testing::Test {
 protected:
  testing::AssertionResult builds(const Path& project, const Arguments& options,
                                  const Environment& environment = {}) const {
    for (const Outcome& step : {configure_project(project, build_, options, environment),
                                build_project(build_, {}, environment)}) {
      if (step.status != 0 || !step.err.empty()) return testing::AssertionFailure() << step;
    }
    return testing::AssertionSuccess();
  }

  // With a space in the paths of the sources, the package and the build.
  testing::AssertionResult builds_programs(const std::string& gpus) const {
    const Path sources = scratch_ / "source tree";
    const Path programs = "cpp/tests/shapes/programs";
    const Path prefix = scratch_ / "package prefix";
    copy_folder(source_dir() / programs, sources / programs);
    copy_folder(source_dir() / "test-projects", sources / "test-projects");
    copy_folder(staged_prefix(), prefix);
    return builds(sources / programs, {gpus}, {{"CMAKE_PREFIX_PATH", prefix}});
  }

  Outcome run_tests(const std::string& selection, const Environment& environment = {}) const {
    return run({ctest_command(), "--test-dir", build_, "--output-on-failure", "--no-tests=error",
                "--parallel", "4", selection, "gpu"},
               environment, std::chrono::minutes(5));
  }

  void expect_diagnosis(const Path& program) const {
    const Outcome outcome = run({build_ / program}, {{"CUDA_VISIBLE_DEVICES", ""}});
    EXPECT_EQ(outcome.status, 70) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("was not launched"));
  }

  void expect_nothing_to_rebuild() const {
    const auto idle = AllOf(Not(HasSubstr("Building")), Not(HasSubstr("Linking")));
    EXPECT_THAT(build_project(build_).out, AllOf(idle, Not(HasSubstr("Configuring"))));
    EXPECT_THAT(run({cmake_command(), build_}), Succeeds());
    const Outcome after_configuring = build_project(build_);
    EXPECT_THAT(after_configuring, Succeeds());
    EXPECT_THAT(after_configuring.out, idle);
  }

  Path scratch_ = fresh_scratch_dir();
  Path build_ = scratch_ / "build tree";

 private:
  static void copy_folder(const Path& from, const Path& to) {
    std::filesystem::create_directories(to);
    std::filesystem::copy(from, to, std::filesystem::copy_options::recursive);
  }
};

TEST_F(Shapes, BuildOnceAndDiagnoseAMissingGpu) {
  ASSERT_TRUE(builds_programs(one_gpu));
  EXPECT_THAT(run_tests("--label-exclude"), Succeeds());
  expect_nothing_to_rebuild();
}

TEST_F(Shapes, PrintLosslesslyOnGpu) {
  SKIP_WITHOUT_GPU();
  ASSERT_TRUE(builds_programs("-DCudaPrintfSafe_GPUS="));
  EXPECT_THAT(run_tests("--label-regex", {{"TESTS_REQUIRE_GPU", "1"}}), Succeeds());
}

TEST_F(Shapes, CudaAloneIsEnabledLate) {
  ASSERT_TRUE(builds("late_enable_language", {one_gpu}));
  expect_diagnosis("hello");
}

TEST_F(Shapes, OnlyAnInnerProjectEnablesCuda) {
  ASSERT_TRUE(builds("nested_projects", {one_gpu}));
  expect_diagnosis("calls_inner_project");
}

TEST_F(Shapes, ObjectsWithCudasOwnPrintfStillBringTheChecks) {
  ASSERT_TRUE(builds("object_library", {one_gpu, "-DCudaPrintfSafe_PRINTF=builtin"}));
  expect_diagnosis("inherits_objects_as_sources");
  expect_diagnosis("inherits_objects_as_items");
}

TEST_F(Shapes, ASubdirectoryImportsTheKernels) {
  const Path prefix = scratch_ / "installed";
  ASSERT_TRUE(builds("exported_library", {one_gpu}));
  ASSERT_THAT(run({cmake_command(), "--install", build_, "--prefix", prefix}), Succeeds());
  std::filesystem::remove_all(build_);

  ASSERT_TRUE(builds("imported_library", {one_gpu, "-DGreeting_ROOT=" + prefix.string()}));
  expect_diagnosis("programs/imports_static");
  expect_diagnosis("programs/imports_exempt");
}

TEST_F(Shapes, CudaIsFoundAtTheEndOfALongChainOfLibraries) {
  ASSERT_THAT(configure_project("library_chain", build_, {one_gpu}), Succeeds());
  EXPECT_THAT(build_project(build_, {"--", "-t", "commands", "calls_chain"}).out,
              HasSubstr("--wrap=cuLaunchKernel"));
}

// As auditwheel, conda and Nix do. It moves sections to make room for the longer path.
TEST_F(Shapes, ProgramsAndLibrariesSurvivePatchelf) {
  if (!is_installed("patchelf")) GTEST_SKIP() << "patchelf is not installed";
  ASSERT_TRUE(builds("shared_library", {one_gpu}));
  const std::string rpath = "$ORIGIN:/" + std::string(500, 'x');
  for (const char* file : {"libshared.so", "calls_shared"}) {
    ASSERT_THAT(run({"patchelf", "--set-rpath", rpath, build_ / file}), Succeeds());
  }
  expect_diagnosis("calls_shared");
}

TEST_F(Shapes, CcacheServesASecondCompile) {
  if (!is_installed("ccache")) GTEST_SKIP() << "ccache is not installed";
  const Environment cache = {{"CCACHE_DIR", scratch_ / "cache"}};
  ASSERT_TRUE(builds("one_line", {one_gpu, "-DCMAKE_CUDA_COMPILER_LAUNCHER=ccache"}, cache));
  ASSERT_THAT(build_project(build_, {"--clean-first"}, cache), Succeeds());
  EXPECT_THAT(run({"ccache", "--print-stats"}, cache).out, HasSubstr("direct_cache_hit\t1\n"));
  expect_diagnosis("hello");
}

// The prebuilt runtime is for another processor, so this build compiles its own.
TEST_F(Shapes, CrossCompileForTheNamedGpu) {
  if (!is_installed("aarch64-linux-gnu-g++") || run({"uname", "-m"}).out != "x86_64\n") {
    GTEST_SKIP() << "there is no cross compiler from x86-64 to AArch64";
  }
  ASSERT_TRUE(
      builds("static_library", {"-DCudaPrintfSafe_GPUS=8.7", "-G", "Unix Makefiles", "--toolchain",
                                source_dir() / "cpp/tests/shapes/aarch64.cmake"}));
  const Path program = build_ / "calls_archive";
  EXPECT_THAT(
      run({"aarch64-linux-gnu-readelf", "--file-header", "--symbols", "--wide", program}).out,
      AllOf(HasSubstr("AArch64"), HasSubstr("cuda_printf_safe_guard")));
  EXPECT_THAT(run({"grep", "-q", "sm_87", program}), Succeeds());
  expect_nothing_to_rebuild();
}

}  // namespace
}  // namespace cuda_printf_safe::test
