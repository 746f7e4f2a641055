// Verdicts on toolkits that cannot be installed, with a script standing in for nvcc.
#include "configure/build_tree.hpp"

namespace cuda_printf_safe::test {
namespace {

Environment toolkit(const std::string& version, const std::string& code = "") {
  return {
      {"CUDACXX", tool("nvcc")}, {"STAND_IN_NVCC_VERSION", version}, {"STAND_IN_NVCC_CODE", code}};
}

const Environment cuda_11_1 = toolkit("11.1", "35 37 50 52 53 60 61 62 70 72 75 80 86");
const Environment cuda_12_9 =
    toolkit("12.9", "50 52 53 60 61 62 70 72 75 80 86 87 89 90 100 101 103 120 121");
const Environment cuda_13_0 = toolkit("13.0", "75 80 86 87 88 89 90 100 103 110 120 121");

Environment driver(const std::string& version) { return {{"STAND_IN_DRIVER_VERSION", version}}; }

class ConfigureToolkit : public testing::Test {
 protected:
  const BuildTree tree{"cuda_never_enabled", Start::empty};
};

TEST_F(ConfigureToolkit, Cuda11RefusesKeplerAndNames10_2) {
  EXPECT_TRUE(refuses(tree.configure({}, cuda_11_1 + machine_with("GTX 680:3.0")),
                      {"GTX 680", "11.1", "10.2"}));
}

TEST_F(ConfigureToolkit, Cuda13RefusesPascalAndNames12_9) {
  EXPECT_TRUE(
      refuses(tree.configure({}, cuda_13_0 + driver("13000") + machine_with("GTX 1080:6.1")),
              {"GTX 1080", "13.0", "12.9"}));
}

TEST_F(ConfigureToolkit, InventoryServesAClusterFromANodeWithoutGpu) {
  const Path inventory = tree.write("cluster [a].csv",
                                    "name, compute_cap, driver_version, host\n"
                                    "NVIDIA GeForce GT 710, 3.5, 470.256.02, node1\n"
                                    "NVIDIA GeForce GTX 750 Ti, 5.0, 470.256.02, node2\n");
  const Environment login_node = cuda_11_1 + machine_with("");
  ASSERT_TRUE(succeeds(
      tree.configure({}, login_node + Environment{{"CUDA_PRINTF_SAFE_INVENTORY", inventory}})));
  EXPECT_EQ(tree.cached("CMAKE_CUDA_ARCHITECTURES"), "35-real;50");
  EXPECT_TRUE(refuses(tree.configure({"-DCudaPrintfSafe_INVENTORY=" + inventory.string(),
                                      "-DCMAKE_CUDA_ARCHITECTURES=52"},
                                     login_node),
                      {"52", "GT 710"}));
}

TEST_F(ConfigureToolkit, SaysThatFindCudaIgnoresTheChoice) {
  const Path find_cuda = tree.write("find_cuda.cmake", "macro(cuda_add_library)\nendmacro()\n");
  EXPECT_TRUE(warns(tree.configure({"-DCMAKE_PROJECT_INCLUDE=" + find_cuda.string()}, cuda_13_0),
                    {"what FindCUDA compiles", "enable_language(CUDA)"}));
}

TEST_F(ConfigureToolkit, TeslaIsToldThatItHasNoPrintf) {
  EXPECT_TRUE(refuses(tree.configure({}, toolkit("6.5") + machine_with("GT 240:1.2")),
                      {"GT 240", "printf"}));
}

TEST_F(ConfigureToolkit, OlderMinorDriverTakesMachineCodeButNotPtx) {
  const Environment machine = cuda_12_9 + driver("12020") + machine_with("T4:7.5");
  ASSERT_TRUE(succeeds(tree.configure({}, machine)));
  EXPECT_EQ(tree.cached("CMAKE_CUDA_ARCHITECTURES"), "75");
  EXPECT_TRUE(warns(tree.configure({"-DCMAKE_CUDA_ARCHITECTURES=52"}, machine),
                    {"PTX from CUDA 12.9 is too new for its driver"}));
}

TEST_F(ConfigureToolkit, OlderMajorDriverIsRefused) {
  EXPECT_TRUE(refuses(tree.configure({}, cuda_13_0 + driver("12020")), {"12.2", "580"}));
}

TEST_F(ConfigureToolkit, GpuNewerThanTheToolkitGetsPtx) {
  ASSERT_TRUE(warns(tree.configure({}, cuda_11_1), {"11.8"}));
  EXPECT_EQ(tree.cached("CMAKE_CUDA_ARCHITECTURES"), "86-virtual");
}

TEST_F(ConfigureToolkit, OldDisplayCardIsLeftOut) {
  ASSERT_TRUE(
      warns(tree.configure({}, cuda_12_9 + driver("12090") + machine_with("GT 710:3.5,H100:9.0")),
            {"GT 710"}));
  EXPECT_EQ(tree.cached("CMAKE_CUDA_ARCHITECTURES"), "90");
}

TEST_F(ConfigureToolkit, NoGpuGetsOneArchitectureForEachMajorVersion) {
  ASSERT_TRUE(succeeds(tree.configure({}, cuda_13_0 + machine_with("")), {"no GPU is visible"}));
  EXPECT_EQ(tree.cached("CMAKE_CUDA_ARCHITECTURES"),
            "75-real;80-real;90-real;100-real;110-real;120");
}

}  // namespace
}  // namespace cuda_printf_safe::test
