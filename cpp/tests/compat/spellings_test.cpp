#include "situations.hpp"

namespace cuda_printf_safe::compat {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

const Compiler nvcc = compiler_from_tables({13, 0});

TEST(RunsOn, FollowsTheRuleOfEachKindOfCode) {
  const std::string gpus = "7.5 8.0 8.6 8.7 9.0 10.0 10.1 10.3 12.0 12.1";
  for (const auto& [entry, expected] : Pairs{{"80-real", "8.0 8.6"},
                                             {"87-real", "8.7"},
                                             {"103-virtual", "10.3 12.0 12.1"},
                                             {"90a", "9.0"},
                                             {"100f-virtual", "10.0 10.3"},
                                             {"120f-real", "12.0 12.1"}}) {
    const Code code = parse_cmake_list(entry, "", nvcc).codes.back();
    std::string found;
    for (const Gpu& gpu : parse_gpu_list(gpus, "")) {
      if (runs_on(code, gpu.capability)) append(found, " ", to_string(gpu.capability));
    }
    EXPECT_EQ(found, expected) << entry;
  }
}

TEST(Toolkits, AreFoundFromPtxAndGiveTheirDrivers) {
  EXPECT_EQ(to_string(toolkit_of_ptx({8, 5})), "12.5");
  EXPECT_EQ(to_string(toolkit_of_ptx({9, 2})), "13.2");
  EXPECT_EQ(to_string(toolkit_of_ptx({9, 7})), "13.7");
  EXPECT_EQ(driver_for_ptx({13, 2}), "595.45.04");
  EXPECT_EQ(driver_for_ptx({13, 2}, Platform::on_windows), "595");
  EXPECT_EQ(driver_for_machine_code({13, 9}), "580");
  EXPECT_EQ(driver_for_machine_code({14, 0}), "");
}

TEST(Drivers, OfBothPlatformsGiveTheirOwnToolkit) {
  for (const ToolkitRow& row : toolkit_table) {
    for (const std::string number : {row.driver.on_linux, row.driver.on_windows}) {
      if (number.empty()) continue;
      EXPECT_EQ(to_string(parse_driver(number).value().cuda), to_string(row.version)) << number;
    }
  }
  for (const char* bad : {"", "12.2", "580.", "580..1", "580.1.2.3", "r580", "99999999999999999"}) {
    EXPECT_FALSE(parse_driver(bad)) << bad;
  }
}

TEST(GpuList, TakesEverySpellingAndRefusesTheRest) {
  const Gpus gpus = parse_gpu_list("sm_120;8.6, 86 SM_86", "X");
  ASSERT_EQ(gpus.size(), 2U);
  EXPECT_EQ(to_string(gpus[0]) + to_string(gpus[1]), "GPU 8.6GPU 12.0");
  for (const auto& [list, cause] : Pairs{{"8.6;H100", "X has \"H100\""},
                                         {"8,6", "\"8\""},
                                         {"8.60", "not a compute capability"},
                                         {"90a", "\"90a\""},
                                         {"12", "\n  12.0"},
                                         {";", "names no GPU"}}) {
    const std::string text = list;
    EXPECT_TRUE(says(refusal_of([&] { parse_gpu_list(text, "X"); }), {cause, "Fix: "}));
  }
}

TEST(CmakeList, IsSortedAndSpelledForCmakeAndTorch) {
  const Codes codes = parse_cmake_list("100-virtual;90a;86-real;86-real", "", nvcc).codes;
  EXPECT_EQ(to_cmake_list(codes), "86-real;90a;100-virtual");
  EXPECT_EQ(to_torch_list(codes), "8.6;9.0a+PTX;10.0+PTX");
  for (const std::string bad : {"8.6", "sm_86", "86-fast", "8", "all;86"}) {
    EXPECT_TRUE(says(refusal_of([&] { parse_cmake_list(bad, "X", nvcc); }),
                     {"X has", "not an architecture"}));
  }
}

TEST(Flags, GiveTheCodeThatTheCompilerEmbeds) {
  for (const auto& [flags, codes] : Pairs{
           {"-O3 -Xcompiler -arch=x86 -Xcompiler=/arch:AVX2", ""},
           {"-arch=sm_75 --gpu-architecture sm_86", "sm_86, compute_86"},
           {"-arch=compute_80", "compute_80"},
           {"--ptxas-options -arch=sm_80", ""},
           {"-arch=compute_90a", "compute_90, compute_90a"},
           {"-arch=sm_90a", "compute_90, sm_90a, compute_90a"},
           {"-arch=compute_80 -code=sm_80,sm_86", "sm_80, sm_86"},
           {"SHELL:-gencode arch=compute_80,code=lto_80", "sm_80"},
           {"-gencode;arch=compute_80,code=\\\"sm_86,compute_80\\\"", "compute_80, sm_86"},
           {"--generate-code=arch=compute_90,code=[compute_90,sm_90]", "sm_90, compute_90"},
           {"-arch=all-major", "sm_75, sm_80, sm_90, sm_100, sm_110, sm_120, compute_120"},
           {"--cuda-gpu-arch=sm_80", "sm_80, compute_80"},
           {"--offload-arch=sm_80,sm_90 --no-cuda-include-ptx=sm_80", "sm_80, sm_90, compute_90"},
       }) {
    EXPECT_EQ(to_string(parse_flags(flags, "X", nvcc).codes), codes) << flags;
  }
  for (const std::string bad : {"-arch=86", "-arch", "-gencode=sm_80", "-gencode arch=compute_80",
                                "--offload-arch=gfx90a"}) {
    EXPECT_TRUE(says(refusal_of([&] { parse_flags(bad, "X", nvcc); }),
                     {"X has", "does not name an architecture"}))
        << bad;
  }
}

}  // namespace
}  // namespace cuda_printf_safe::compat
