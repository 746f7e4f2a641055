#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <sstream>

#include "support/gpu.hpp"
#include "support/paths.hpp"

namespace cuda_printf_safe::test {
namespace {

using testing::HasSubstr;

class Inspect : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::current_path(fresh_scratch_dir());
    write("main.cu", R"(
      __global__ void kernel() {}
      int main() {
        kernel<<<1, 1>>>();
        return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
      })");
    write("other.cu", "__global__ void other() {}");
  }

  static void write(const Path& file, const std::string& bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
  }

  static std::string bytes_of(const Path& file) {
    return (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
  }

  static void shell(const std::string& script) {
    const Outcome outcome =
        run({"sh", "-ec", R"(nvcc() { "$NVCC" "$@"; }; )" + script}, {{"NVCC", nvcc_command()}});
    ASSERT_EQ(outcome.status, 0) << outcome;
  }

  static void expect(Arguments arguments, int status, const Arguments& parts) {
    arguments.insert(arguments.begin(), {staged_command(), "inspect"});
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status) << outcome;
    for (const std::string& part : parts)
      EXPECT_THAT(outcome.out + outcome.err, HasSubstr(part)) << outcome;
  }

  // In 100 MB of address space and 2 s of processor time.
  static Outcome inspect_within_bounds(const std::string& bytes) {
    write("damaged", bytes);
    return run({"sh", "-c", R"(ulimit -v 100000; ulimit -t 2; exec "$0" inspect damaged)",
                staged_command()});
  }
};

TEST_F(Inspect, ReadsEveryContainerAndIgnoresTheEmptyModuleOfNvccsLink) {
  shell(R"(
    nvcc -arch=sm_90 -Xcompiler -fPIC -c main.cu -o a_long_name_for_an_object.o
    nvcc -arch=sm_90 a_long*.o -o program
    nvcc -arch=sm_80 -Xfatbin -compress-all -shared a_long*.o -o compressed.so
    ar rc static.a other.cu a_long*.o
    mkdir folder
    ar rcT folder/thin.a a_long*.o
    ar rcT nested.a static.a)");
  for (const char* file : {"a_long_name_for_an_object.o", "program", "compressed.so", "static.a",
                           "folder/thin.a", "nested.a"}) {
    expect({file, "--gpus", "9.0,12.0"}, 0,
           {": 1 module of device code", "GPU 9.0: runs\n", "GPU 12.0: runs, from PTX\n"});
  }
  expect({"program"}, 0, {"and 1 without a kernel", "runs on: 9.0\n", "its PTX, on: 10.0 "});
  expect({"compressed.so", "--gpus", "8.0"}, 1,
         {"GPU 8.0: does not run", "can run none of sm_90, compute_90", "check --gpus 8.0"});
  shell("rm a_long*.o");
  expect({"folder/thin.a"}, 2, {"a_long_name_for_an_object.o: No such file"});
}

TEST_F(Inspect, HoldsEveryModuleToTheGpuAndItsDriver) {
  shell(R"(
    nvcc -gencode arch=compute_80,code=sm_80 -Xfatbin -compress-all -c main.cu
    nvcc -gencode arch=compute_90a,code=sm_90a -gencode arch=compute_80,code=compute_80 -c other.cu
    ar rc both.a main.o other.o)");
  expect({"both.a", "--gpus", "8.6,9.0"}, 1,
         {"sm_90a", "GPU 8.6: runs, from PTX", "GPU 9.0: 1 of 2 modules do not run"});
  expect({"both.a"}, 0, {"only some modules run on: 8.7"});

  // Without PTX, only the machine code tells which toolkit wrote it.
  write("nodes.csv", "A100, 8.0, 470.82, old\nA100, 8.0, 990.10, new\n");
  expect({"main.o", "--inventory", "nodes.csv"}, 1,
         {"cannot be served:\n  old\n", "too old to run programs from CUDA 1"});
}

TEST_F(Inspect, KnowsThatTheDriverRepeatsADeviceLinkOnlyWithCodeForEveryInput) {
  shell(R"(
    nvcc -arch=sm_80 -dc main.cu
    nvcc -gencode arch=compute_80,code=sm_80 -dc other.cu
    nvcc -arch=sm_80 main.o -o with_ptx
    nvcc -arch=sm_80 main.o other.o -o mixed
    nvcc -gencode arch=compute_80,code=lto_80 -dc other.cu -o lto.o
    ar rc some_lto.a main.o lto.o)");
  expect({"main.o", "--gpus", "9.0"}, 0, {"GPU 9.0: runs, from PTX"});
  expect({"with_ptx", "--gpus", "8.0,9.0"}, 0, {"GPU 8.0: runs\n", "GPU 9.0: runs, from PTX"});
  expect({"mixed", "--gpus", "8.0,9.0"}, 1, {"GPU 8.0: runs\n", "GPU 9.0: does not run"});
  expect({"lto.o"}, 1, {"no machine code or PTX", "link-time optimisation"});
  expect({"some_lto.a"}, 0, {"1 left to link-time optimisation"});
}

TEST_F(Inspect, AgreesWithWhatHappensOnGpu) {
  SKIP_WITHOUT_GPU();
  write("here.csv", run({staged_command(), "probe"}).out);
  // The driver links those files that have code for the GPU, so only a launch shows the other's
  // lack.
  write("other.cu", R"(
    __global__ void other() {}
    extern "C" int __real_main();
    extern "C" int __wrap_main() {
      other<<<1, 1>>>();
      return __real_main();
    })");
  shell(R"(
    nvcc -arch=sm_75 main.cu -o with_ptx
    nvcc -gencode arch=compute_75,code=sm_75 main.cu -o without_ptx
    nvcc -arch=sm_75 -dc main.cu
    nvcc -gencode arch=compute_75,code=sm_75 -dc other.cu
    nvcc -arch=sm_75 main.o -o separable
    nvcc -arch=sm_75 main.o other.o -Xlinker --wrap=main -o separable_in_part
    nvcc -arch=sm_75 -dlto main.cu -o lto)");
  for (const char* program :
       {"./with_ptx", "./without_ptx", "./separable", "./separable_in_part", "./lto"}) {
    expect({program, "--inventory", "here.csv"}, run({program}).status, {});
  }
}

TEST_F(Inspect, NamesWhatAForeignFileIs) {
  const std::string padding(100, '\0');
  for (const auto& [bytes, cause] :
       std::map<std::string, std::string>{{"", "it is empty"},
                                          {"text", "not an ELF executable"},
                                          {"#!/bin/sh\n", "a script"},
                                          {"MZ", "a Windows program"},
                                          {"PK\x03\x04", "a wheel"},
                                          {"\177ELF\1\1" + padding, "32-bit"},
                                          {"\177ELF\2\1" + padding, "stripped"}}) {
    write("file", bytes);
    expect({"file"}, 2, {"file cannot be inspected: ", cause});
  }
  shell("mkfifo pipe");
  for (const char* file : {".", "pipe", "/dev/zero"}) expect({file}, 2, {"not a regular file"});
  expect({"missing"}, 2, {"No such file"});
  expect({staged_command()}, 1, {"holds no machine code or PTX"});
}

TEST_F(Inspect, RefusesTruncatedFilesAndSurvivesDamagedOnes) {
  shell(R"(
    nvcc -arch=sm_80 -Xfatbin -compress-all -c main.cu
    nvcc -arch=sm_80 -fatbin main.cu
    ar rc one.a main.o
    cp main.o twin.o
    ar rc two.a main.o twin.o)");
  expect({"main.fatbin", "--gpus", "8.6"}, 0, {"GPU 8.6: runs\n"});
  const std::string archive = bytes_of("two.a");
  EXPECT_THAT(inspect_within_bounds(archive.substr(0, archive.find("twin.o/"))).err,
              HasSubstr("truncated"));

  std::mt19937 random(1);
  for (const char* file : {"main.o", "main.fatbin", "one.a"}) {
    const std::string whole = bytes_of(file);
    for (int round = 0; round < 20; ++round) {
      const Outcome outcome =
          inspect_within_bounds(whole.substr(0, 9 + random() % (whole.size() - 10)));
      ASSERT_EQ(outcome.status, 2) << file << outcome;
      ASSERT_THAT(outcome.err, HasSubstr("truncated"));
    }
    // Headers and tables are at the start, at the fatbin and at the end.
    const std::size_t places[] = {0, whole.find("\x50\xED\x55\xBA"), whole.size() - 1024};
    for (int round = 0; round < 120; ++round) {
      std::string damaged = whole;
      const std::size_t place = places[round % 3];
      const std::size_t reach = round % 2 == 0 ? 128 : 1024;
      for (int i = 0; i < 4; ++i)
        damaged.at(place + random() % reach) = static_cast<char>(random());
      const Outcome outcome = inspect_within_bounds(damaged);
      ASSERT_LE(outcome.status, 2) << file << outcome;
      if (outcome.status == 2) {
        ASSERT_THAT(outcome.err, HasSubstr("damaged cannot be inspected: "));
      }
    }
  }
}

TEST_F(Inspect, CountsTheSameImagesAsCuobjdump) {
  if (run({"sh", "-c", "command -v cuobjdump"}).status != 0)
    GTEST_SKIP() << "no cuobjdump on the PATH";
  // Both print lines such as "sm_90a 12". cuobjdump leaves out the f of a family's code.
  const std::string ours = R"("$0" inspect "$1" |
    awk '/^  / { sub(/f$/, "", $1); n[$1] += $NF } END { for (c in n) print c, n[c] }' | sort)";
  const std::string theirs = R"(cuobjdump --list-elf --list-ptx "$0" |
    awk -F. '/^(ELF|PTX) file/ { c = $(NF - 1); sub(/f$/, "", c); if ($NF == "ptx") sub(/sm/, "compute", c); n[c]++ }
             END { for (c in n) print c, n[c] }' | sort)";
  constexpr std::uintmax_t slow_for_cuobjdump = 60'000'000;  // ci/benchmark has a larger
  int with_code = 0;
  for (const auto& file : std::filesystem::directory_iterator(TOOLKIT_LIBRARIES)) {
    if (file.is_symlink() || !file.is_regular_file() || file.file_size() > slow_for_cuobjdump)
      continue;
    const std::string listed = run({"sh", "-c", theirs, file.path()}).out;
    EXPECT_EQ(run({"sh", "-c", ours, staged_command(), file.path()}).out, listed) << file;
    if (!listed.empty()) ++with_code;
  }
  EXPECT_GT(with_code, 0);
}

}  // namespace
}  // namespace cuda_printf_safe::test
