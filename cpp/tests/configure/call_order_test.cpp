// Where and how find_package is called.
#include "configure/build_tree.hpp"

namespace cuda_printf_safe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Environment no_nvcc = {{"CUDACXX", "/no/such/nvcc"}};

TEST(ConfigureCall, BeforeProjectChoosesAtEveryConfigure) {
  const BuildTree tree("before_project", Start::empty);
  ASSERT_TRUE(succeeds(tree.configure({"-DCMAKE_CUDA_ARCHITECTURES=native"})));
  EXPECT_EQ(tree.code_of(), "compute_90 sm_90");
  ASSERT_TRUE(succeeds(tree.configure({}, machine_with("A10:8.6"))));
  EXPECT_EQ(tree.code_of(), "compute_86 sm_86");
}

TEST(ConfigureCall, BeforeProjectExplainsAMissingNvccAndTheFixWorks) {
  const BuildTree tree("before_project", Start::empty);
  EXPECT_TRUE(refuses(tree.configure({"-DCMAKE_CUDA_COMPILER=/no/such/nvcc"}),
                      {"CudaPrintfSafe:", "/no/such/nvcc"}));
  ASSERT_TRUE(succeeds(tree.configure({"-DCMAKE_CUDA_COMPILER=" + nvcc_command().string()})));
  EXPECT_EQ(tree.code_of(), "compute_90 sm_90");
}

TEST(ConfigureCall, BeforeProjectExplainsAnUnsupportedHostCompiler) {
  const BuildTree tree("before_project", Start::empty);
  EXPECT_TRUE(refuses(tree.configure({}, {{"CUDAHOSTCXX", tool("future-g++")}}),
                      {"CudaPrintfSafe:", "99", "CMAKE_CUDA_HOST_COMPILER"}));
}

TEST(ConfigureCall, BeforeProjectExplainsAChoiceThatCannotBeBuilt) {
  const BuildTree tree("before_project", Start::empty);
  EXPECT_TRUE(
      refuses(tree.configure({"-DCMAKE_CUDA_ARCHITECTURES=30"}), {"CudaPrintfSafe:", "10.2"}));
}

TEST(ConfigureCall, VerdictIsAboutWhatTheProjectNamesLater) {
  const BuildTree tree("compiler_named_late", Start::empty);
  ASSERT_TRUE(succeeds(tree.configure({"-DWANTED_COMPILER=" + nvcc_command().string()}, no_nvcc)));
  EXPECT_EQ(tree.code_of(), "sm_90");
}

TEST(ConfigureCall, BeforeALateEnableLanguage) {
  const BuildTree tree("late_enable_language", Start::empty);
  ASSERT_TRUE(succeeds(tree.configure()));
  EXPECT_EQ(tree.code_of(), "compute_90 sm_90");
}

TEST(ConfigureCall, TwiceSaysEverythingOnce) {
  const BuildTree tree("found_twice");
  const Outcome outcome = tree.configure({}, machine_with("A10:8.6"));
  ASSERT_TRUE(succeeds(outcome, {"A10"}));
  EXPECT_EQ(outcome.out.find("A10"), outcome.out.rfind("A10")) << outcome;
  EXPECT_EQ(tree.code_of(), "compute_86 sm_86");
}

TEST(ConfigureCall, AFolderAddedTwiceIsAWarning) {
  const BuildTree tree("folder_added_twice");
  EXPECT_TRUE(warns(tree.configure(), {"program is added more than once", "no runtime"}));
}

TEST(ConfigureCall, WithoutRequiredARefusalOnlyGivesTheReason) {
  const BuildTree tree("optional_package", Start::empty);
  const Outcome outcome = tree.configure({}, machine_with("GTX 680:3.0"));
  EXPECT_TRUE(warns(outcome, {"GTX 680", "10.2"}));
  EXPECT_THAT(outcome.out, HasSubstr("building without CUDA"));
}

TEST(ConfigureCall, ForecastCountsTheArgumentsInCudacxx) {
  const BuildTree tree("optional_package", Start::empty);
  const std::string compiler = nvcc_command().string() + " -allow-unsupported-compiler";
  EXPECT_TRUE(
      succeeds(tree.configure({}, {{"CUDACXX", compiler}, {"CUDAHOSTCXX", tool("future-g++")}}),
               {"building with CUDA"}));
}

TEST(ConfigureCall, QuietPrintsNeitherRefusalNorStatus) {
  const BuildTree tree("optional_package", Start::empty);
  EXPECT_TRUE(succeeds(tree.configure({"-DFIND_OPTIONS=QUIET"}, no_nvcc),
                       {"building without CUDA", "/no/such/nvcc"}));
  const Outcome accepted = tree.configure();
  EXPECT_TRUE(succeeds(accepted, {"building with CUDA"}));
  EXPECT_THAT(accepted.out, Not(HasSubstr("CudaPrintfSafe")));
}

}  // namespace
}  // namespace cuda_printf_safe::test
