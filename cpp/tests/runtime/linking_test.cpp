// Injection with other linkers and compiler commands. No GPU is visible, so each launch fails.
#include <gmock/gmock.h>

#include "support/project.hpp"

namespace cuda_printf_safe::test {
namespace {

Path build(const Path& project, Arguments options, const Environment& environment = {}) {
  Path folder = fresh_scratch_dir();
  options.insert(options.end(), {"-DCudaPrintfSafe_GPUS=none", "-DCMAKE_CUDA_ARCHITECTURES=90"});
  const Outcome configured = configure_project(project, folder, options, environment);
  EXPECT_EQ(configured.status, 0) << configured;
  const Outcome built = build_project(folder);
  EXPECT_EQ(built.status, 0) << built;
  return folder;
}

using Linker = testing::TestWithParam<std::string>;
INSTANTIATE_TEST_SUITE_P(, Linker, testing::Values("gold", "lld", "mold"),
                         [](const auto& info) { return info.param; });

TEST_P(Linker, WrapsLaunchesAndRequiresNoOtherCall) {
  if (run({"sh", "-c", "command -v ld." + GetParam()}).status != 0) GTEST_SKIP() << "not installed";
  const Path folder =
      build("one_line", {"-DCMAKE_EXE_LINKER_FLAGS=-Wl,--enable-new-dtags -fuse-ld=" + GetParam()});
  const Outcome outcome = run({folder / "hello"}, {{"CUDA_VISIBLE_DEVICES", ""}});
  EXPECT_EQ(outcome.status, 70) << outcome;
  EXPECT_THAT(outcome.err, testing::HasSubstr("was not launched"));
  EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("repeated"))) << "guarded twice";

  // mold 1 makes every weak reference to a shared library strong.
  if (run({"ld." + GetParam(), "--version"}).out.rfind("mold 1.", 0) == 0) return;

  // Like an older cudart, the stand-in lacks calls that we wrap and the program does not make.
  ASSERT_EQ(configure_project("one_line", folder, {"-DCMAKE_CUDA_RUNTIME_LIBRARY=Shared"}).status,
            0);
  ASSERT_EQ(build_project(folder).status, 0);
  const Outcome bound =
      run({folder / "hello"}, stand_in_environment() + Environment{{"LD_BIND_NOW", "1"}});
  EXPECT_EQ(bound.status, 0) << bound;
}

TEST(Linking, TargetsBuiltWithoutCudaNeedNoCudartAndALauncherMayLeadTheCompiler) {
  const Path folder = build("cuda_under_condition", {}, {{"CXX", "env c++"}});
  EXPECT_EQ(run({folder / "as_cxx"}).status, 0);
  EXPECT_EQ(run({folder / "other_configuration"}).status, 0);
}

}  // namespace
}  // namespace cuda_printf_safe::test
