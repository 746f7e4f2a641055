#include "situations.hpp"

namespace cuda_printf_safe::compat {
namespace {

struct Row {
  const char* name;
  Situation situation;
  UserChoice choice;
  std::string architectures;
  Parts warning;
  Parts error;
};

void PrintTo(const Row& row, std::ostream* stream) { *stream << row.name; }

UserChoice list(const std::string& architectures,
                const std::string& from = "CMAKE_CUDA_ARCHITECTURES") {
  return {architectures, from, "", "CMAKE_CUDA_FLAGS"};
}

UserChoice flags(const std::string& text, const std::string& architectures = "") {
  UserChoice choice = list(architectures);
  choice.flags = text;
  return choice;
}

Situation with(bool Situation::*option, Situation situation) {
  situation.*option = true;
  return situation;
}

Situation specific(const Situation& situation) {
  return with(&Situation::architecture_specific, situation);
}
Situation required(const Situation& situation) { return with(&Situation::require_gpu, situation); }

Situation by_clang(int clang, Situation situation) {
  situation.compiler = compiler_from_tables(situation.compiler.toolkit, clang);
  return situation;
}

Situation on_windows(Situation situation) {
  situation.platform = Platform::on_windows;
  return situation;
}

Situation absent(const NoGpu& absence, Situation situation) {
  situation.machine.absence = absence;
  return situation;
}

Situation offering(const std::string& capabilities, Situation situation) {
  situation.compiler.capabilities.clear();
  for (const Gpu& gpu : parse_gpu_list(capabilities, "the test")) {
    situation.compiler.capabilities.push_back(gpu.capability);
  }
  return situation;
}

const std::string cuda_13_default = "75-real;80-real;90-real;100-real;110-real;120";

// clang-format off
const Row rows[] = {
  {"KnownGpus", local("12.9", "9.0;8.6;9.0"), {}, "86-real;90", {}, {}},
  {"NativeIsNoChoice", local("12.9", "8.6"), list("native"), "86", {}, {}},
  {"KeplerAndMaxwellCluster", listed("11.1", "3.5;5.0", "470.256.02"), {}, "35-real;50", {}, {}},
  {"FermiWithoutItsOwnPtx", local("8.0", "2.1"), {}, "20", {}, {}},
  {"NewerMinor", local("11.0", "8.6"), {}, "80", {"CUDA 11.1", "sm_80"}, {}},
  {"NewerMajor", local("12.4", "12.0"), {}, "90-virtual", {"CUDA 12.8", "compute_90"}, {}},
  {"NewerMajorBesideKnown", local("12.4", "8.6;10.0"), {}, "86-real;90-virtual", {"12.8"}, {}},
  {"HoleInTheToolkit", local("12.8", "10.3"), {}, "100", {"CUDA 12.9"}, {}},
  {"TegraTakesNoMachineCode", local("11.1", "8.7"), {}, "86-virtual", {"CUDA 11.4"}, {}},
  {"GpuPastTheTables", local("13.0", "14.0"), {}, "121-virtual", {"GPU 14.0 is unknown"}, {}},
  {"ToolkitPastTheTables", offering("9.0;14.0", local("15.0", "14.0")), {}, "140", {}, {}},
  {"DroppedPastTheTables", offering("9.0", local("15.0", "7.5")), {}, "", {}, {"CUDA 13.4"}},
  {"KeplerDropped", local("11.0", "3.0"), {}, "", {},
   {"GPU 3.0", "by CUDA 11.0", "is CUDA 10.2", "\n  -DCMAKE_CUDA_COMPILER=/usr/local/cuda-10.2/"}},
  {"PascalDropped", local("13.0", "6.1", "535.54"), {}, "", {}, {"GPU 6.1", "13.0", "CUDA 12.9"}},
  {"NoPrintf", local("6.5", "1.2"), {}, "", {}, {"GPU 1.2 has no printf"}},
  {"DroppedAndNoPrintf", local("11.0", "1.3"), {}, "", {}, {"CUDA 6.5", "has no printf"}},
  {"OldDisplayCard", local("13.0", "6.1;8.6"), {}, "86", {"GPU 6.1", "CUDA 12.9"}, {}},
  {"OldCardInAList", listed("13.0", "6.1;8.6"), {}, "", {}, {"Every GPU in the list", "GPU 6.1"}},
  {"OlderMajorDriver", local("13.0", "8.6", "12.2"), {}, "", {}, {"driver 580 or", "cuda-12.2"}},
  {"OlderMajorOnWindows", on_windows(local("12.4", "8.6", "472.12")), {}, "", {},
   {"driver 528.33", "v11.4/bin/nvcc.exe"}},
  {"OlderMajorPastTheTables", local("14.1", "9.0", "13.0"), {}, "", {}, {"a driver for CUDA 14.0"}},
  {"OlderMinorDriver", local("12.9", "7.5", "12.2"), {}, "75", {}, {}},
  {"OlderMinorNeedsPtx", local("11.7", "9.0", "11.4"), {}, "", {}, {"too new", "515.43.04"}},
  {"OlderMinorBeforeCuda11", local("10.2", "7.5", "418.67"), {}, "", {}, {"driver 440.33"}},
  {"BelowTheMinorFloor", local("11.2", "7.5", "450.51.06"), {}, "", {}, {"driver 450.80.02"}},
  {"DriverPastTheTables", local("13.4", "9.0", "700.10"), {}, "90", {}, {}},
  {"NoGpu", local("13.0", ""), {}, cuda_13_default, {}, {}},
  {"NoGpuSkipsTargetsWithoutPrintf", local("5.0", ""), {}, "20-real;30", {}, {}},
  {"BrokenDriver", absent({"error 803", "reboot", NoGpu::Kind::broken_driver}, local("13.0", "")), {}, cuda_13_default,
   {"error 803", "reboot"}, {}},
  {"LoginNode", absent({"none visible", "srun"}, local("13.0", "9.0")), {}, "90", {}, {}},
  {"RequiredButAbsent", required(local("13.0", "")), {}, "", {}, {"REQUIRE_GPU", "no driver"}},
  {"RequiredButOnlyRemembered", required(absent({"none visible", "srun"}, local("13.0", "9.0"))),
   {}, "", {}, {"REQUIRE_GPU", "none visible"}},
  {"RequiredButMissed", required(local("13.0", "8.6")), list("90"), "", {}, {"REQUIRE_GPU"}},
  {"Specific", specific(local("13.0", "8.6;9.0;10.0")), {}, "86-real;90a-real;100a", {}, {}},
  {"SpecificBeforeItExists", specific(local("11.8", "9.0")), {}, "90", {}, {}},
  {"SpecificBesideNewer", specific(local("12.4", "9.0;10.0")), {}, "90-virtual;90a-real",
   {"12.8"}, {}},
  {"ClangAlwaysEmitsMachineCode", by_clang(18, local("12.9", "12.0")), {}, "90",
   {"newer than Clang 18"}, {}},
  {"UserKept", local("13.0", "8.6"), list("80"), "", {}, {}},
  {"UserAll", listed("12.9", "5.0;12.1"), list("all"), "", {}, {}},
  {"UserAllMajor", listed("12.9", "6.1;8.9"), list("all-major"), "", {}, {}},
  {"UserOffIsTheDefault", listed("11.1", "3.5;5.0"), list("OFF"), "", {},
   {"GPU 3.5 can run none of sm_52", "GPU 5.0", "-DCMAKE_CUDA_ARCHITECTURES=\"35-real;50\""}},
  {"UserDropped", local("13.0", "8.6"), list("52", "CUDAARCHS"), "", {},
   {"CUDAARCHS asks for sm_52", "CUDA 12.9", "=\"86\""}},
  {"UserTooNew", local("12.8", ""), list("100f"), "", {}, {"sm_100f", "CUDA 12.9"}},
  {"UserInvented", local("13.0", ""), list("86a"), "", {}, {"sm_86a, which is unknown"}},
  {"UserMissesAListedGpu", listed("13.0", "8.6;9.0"), list("86-real", "target t"), "", {},
   {"GPU 9.0", "set target t to:\n  \"86-real;90\""}},
  {"UserMissesThisMachine", local("13.0", "8.6"), list("90"), "", {"another machine"}, {}},
  {"UserMissesOneLocalGpu", local("13.0", "7.5;9.0"), list("90"), "", {}, {}},
  {"UserPtxTooNew", local("12.9", "7.5", "12.2"), list("52"), "",
   {"compute_52", "too new for its driver", "575.51.03", "=\"75\""}, {}},
  {"UserPtxTooNewInAList", listed("12.9", "7.5", "535.54"), list("52"), "", {}, {"too new"}},
  {"UserOnADroppedGpu", local("13.0", "6.1"), list("90"), "", {"another machine", "12.9"}, {}},
  {"UserWithoutPrintf", local("6.5", "2.0"), list("13"), "", {"sm_13", "no printf"}, {}},
  {"FlagsAlone", local("13.0", "8.6"), flags("-O2 -arch=sm_80"), "OFF", {}, {}},
  {"FlagsThatChooseNothing", local("13.0", "8.6"), flags("-O2 -lineinfo"), "86", {}, {}},
  {"FlagsAddToTheList", listed("13.0", "7.5;9.0"), flags("-arch=sm_75", "90-real"), "", {}, {}},
  {"FlagsMiss", listed("13.0", "7.5"), flags("-arch sm_80"), "", {},
   {"CMAKE_CUDA_FLAGS", "\n  -gencode=arch=compute_75,code=sm_75"}},
  {"FlagsThroughDroppedPtx", local("13.0", "8.0"), flags("-gencode arch=compute_70,code=sm_80"),
   "", {}, {"compute_70", "CUDA 12.9"}},
  {"NativeFlag", local("13.0", "8.6"), flags("-arch=native"), "OFF", {}, {}},
  {"NativeFlagForAList", listed("13.0", "8.6"), flags("-arch=native"), "OFF",
   {"cannot be checked"}, {}},
};
// clang-format on

class Choosing : public testing::TestWithParam<Row> {};

TEST_P(Choosing, Decides) {
  const Row& row = GetParam();
  const Verdict verdict = decide(row.situation, row.choice);
  EXPECT_EQ(verdict.architectures, row.architectures);
  EXPECT_TRUE(says(joined(verdict.warnings), row.warning));
  EXPECT_TRUE(says(verdict.error, row.error));
  for (const std::string& message : verdict.warnings)
    EXPECT_TRUE(says(message, {"\nFix: ", ":\n  "}));
  if (!row.error.empty()) {
    EXPECT_TRUE(says(verdict.error, {"\nFix: ", ":\n  "}));
  }
}

INSTANTIATE_TEST_SUITE_P(Table, Choosing, testing::ValuesIn(rows),
                         testing::PrintToStringParamName());

TEST(Status, NamesTheGpusTheDriverTheToolkitAndTheChoice) {
  EXPECT_EQ(decide(local("12.9", "7.5", "12.2")).status,
            (Parts{"GPU 7.5 with a CUDA 12.2 driver", "toolkit: CUDA 12.9", "architectures: 75"}));
}

TEST(Status, SaysWhyThereIsNoGpuAndThatTheLastDetectionIsKept) {
  const Verdict verdict = decide(absent({"none visible", "srun"}, local("13.0", "9.0")));
  EXPECT_TRUE(says(joined(verdict.status), {"no GPU found: none visible", "last detection"}));
}

TEST(Status, NamesALocalGpuThatTheUsersChoiceLeavesOut) {
  const Verdict verdict = decide(local("13.0", "7.5;9.0"), list("90"));
  EXPECT_TRUE(says(joined(verdict.status), {"does not run on GPU 7.5"}));
}

TEST(HostCompilerCheck, NamesTheLimitTheFirstToolkitAndTheFix) {
  EXPECT_TRUE(says(check_host_compiler({12, 0}, {"gcc", false, 13}),
                   {"GCC 13", "up to GCC 12", "CUDA 12.4", "-DCMAKE_CUDA_HOST_COMPILER=g++-12"}));
  EXPECT_TRUE(says(check_host_compiler({13, 0}, {"clang", true, 21}), {"clang++-20"}));
  EXPECT_EQ(check_host_compiler({12, 4}, {"gcc", false, 13}), "");
  EXPECT_EQ(check_host_compiler({7, 0}, {"clang", true, 3}), "");
}

}  // namespace
}  // namespace cuda_printf_safe::compat
