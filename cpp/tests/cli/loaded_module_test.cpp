// A file of device code that was compiled with `flags` prints when a program loads it.
#include "command.hpp"

namespace cuda_printf_safe::test {
namespace {

const std::string build = R"(cp "$SOURCES"/*.cu .; flags=$(cuda-printf-safe flags)
    nvcc $flags -ptx kernel.cu
    nvcc $flags loader.cu -lcuda -o loader
    nvcc loader.cu -lcuda -o plain_loader)";
const Environment sources = {{"SOURCES", source_dir() / "test-projects/loaded_module"}};

// OUTPUT applies to lossless printf alone.
const Environment to_stderr = kernels("greet:print=hello") + setting("OUTPUT", "stderr");
const std::string greetings = "hello\nhello\nhello\nhello\n";

using LoadedModule = Command;

TEST_F(LoadedModule, PrintsWithTheRuntimeOrUnderRun) {
  ASSERT_THAT(shell(build, sources + Environment{{"NVCC_APPEND_FLAGS", "-cudart shared"}}),
              ends(0, ""));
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
  EXPECT_THAT(shell_on_this_machine(
                  "nvcc -arch=native -fatbin kernel.cu; compute-sanitizer ./loader kernel.fatbin"),
              ends(0, "<any>\n" + greetings + "<any>ERROR SUMMARY: 0 errors\n"));
}

}  // namespace
}  // namespace cuda_printf_safe::test
