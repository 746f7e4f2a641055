// A file of device code that was compiled with `flags` prints when a program loads it.
#include "command.hpp"

namespace cuda_printf_safe::test {
namespace {

const std::string build = R"(cp "$SOURCES"/*.cu .; flags=$(cuda-printf-safe flags)
    nvcc $flags -ptx kernel.cu
    nvcc $flags -cudart shared loader.cu -lcuda -o loader
    nvcc -cudart none -x c++ loader.cu -lcuda -o plain_loader)";
const Environment sources = {{"SOURCES", source_dir() / "test-projects/loaded_module"}};

// OUTPUT applies to lossless printf alone.
const Environment to_stderr = kernels("greet:print=hello") + setting("OUTPUT", "stderr");
const std::string greetings = "hello\nhello\nhello\n";

using LoadedModule = Command;

TEST_F(LoadedModule, PrintsWithTheRuntimeOrUnderRun) {
  ASSERT_THAT(shell(build, sources), ends(0, ""));
  EXPECT_THAT(shell("./loader kernel.ptx", to_stderr), ends(0, "", greetings));
  EXPECT_THAT(shell("cuda-printf-safe run -- ./plain_loader kernel.ptx", to_stderr),
              ends(0, "", greetings));
}

class LoadedModuleOnGpu : public Command {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_GPU();
    ASSERT_THAT(shell_on_this_machine(build + "; nvcc $flags -fatbin kernel.cu", sources),
                ends(0, ""));
  }
};

TEST_F(LoadedModuleOnGpu, PrintsWithTheRuntimeOrUnderRun) {
  for (const std::string loader : {"./loader", "cuda-printf-safe run -- ./plain_loader"}) {
    for (const char* file : {" kernel.ptx", " kernel.fatbin"}) {
      EXPECT_THAT(shell_on_this_machine(loader + file, to_stderr), ends(0, "", greetings));
    }
  }
}

TEST_F(LoadedModuleOnGpu, APlainOneHasNoErrorUnderComputeSanitizer) {
  if (shell_on_this_machine("command -v compute-sanitizer").status != 0) {
    GTEST_SKIP() << "compute-sanitizer is not installed";
  }
  // The third launch is left out: telling a library's kernel from a function takes a failing call.
  const Outcome outcome = shell_on_this_machine(
      R"(nvcc -arch=native -fatbin kernel.cu; sed -i '/^  launch_from_a_library/d' loader.cu
         nvcc $(cuda-printf-safe flags) loader.cu -lcuda; compute-sanitizer ./a.out kernel.fatbin)");
  EXPECT_THAT(outcome, ends(0, "<any>\nhello\nhello\n<any>ERROR SUMMARY: 0 errors\n"));
}

}  // namespace
}  // namespace cuda_printf_safe::test
