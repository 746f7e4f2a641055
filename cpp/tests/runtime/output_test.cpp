// Lossless printf's settings, and consumers that are slow, gone or full.
#include <csignal>

#include "scenario.hpp"

namespace cuda_printf_safe::test {
namespace {

const Arguments two_launches = {"no_synchronize", "return", "0", "0"};
const Environment hello = kernels("greet:print=hello") + setting("SYNC", "always");
const std::string both_greetings = "hello\nhello\nmain returns\n";

class Output : public Scenario {
 protected:
  // In the script, `program` launches greet twice and prints a line of its own.
  static Outcome run_script(const std::string& script, const Environment& environment) {
    const Path program = programs_dir(GetParam(), Build::with_us) / "bin/no_synchronize";
    const std::string start = R"(set -o pipefail; cd "$1"; program() { "$0" return 0 0; }; )";
    return run({"bash", "-c", start + script, program, fresh_scratch_dir()},
               stand_in_environment() + environment, std::chrono::seconds(30));
  }
};
RUN_ON_STAND_IN(Output);

TEST_P(Output, GoesToStderr) {
  EXPECT_THAT(run_program(two_launches, hello + setting("OUTPUT", "stderr")),
              ends(0, "main returns\n", "hello\nhello\n"));
}

TEST_P(Output, GoesToAFileNamedForTheProcessHostAndRank) {
  const Environment rank = {{"OMPI_COMM_WORLD_RANK", "7"}};
  EXPECT_THAT(run_script(R"sh("$0" return 0 0 & wait $! && cat "$!-$(uname -n)-7-%.txt")sh",
                         hello + rank + setting("OUTPUT", "%p-%h-%r-%%.txt")),
              ends(0, "main returns\nhello\nhello\n"));
}

TEST_P(Output, ALaterRunOverwritesTheFile) {
  EXPECT_THAT(
      run_script("{ program; program; } >/dev/null; cat out", hello + setting("OUTPUT", "out")),
      ends(0, "hello\nhello\n"));
  const Environment batch_script = {{"SLURM_PROCID", "0"}};
  EXPECT_THAT(run_script("{ program; program; } >/dev/null; cat out",
                         hello + batch_script + setting("OUTPUT", "out")),
              ends(0, "hello\nhello\n"));
}

TEST_P(Output, ARankKeepsTheTextOfOneThatHasEnded) {
  const std::string script =
      "for rank in 0 1 1; do PMI_SIZE=2 PMI_RANK=$rank program; done >/dev/null; grep -c . out*";
  EXPECT_THAT(run_script(script, hello + setting("OUTPUT", "out")), ends(0, "6\n"));
  EXPECT_THAT(run_script(script, hello + setting("OUTPUT", "out.%r")),
              ends(0, "out.0:2\nout.1:2\n"));
}

TEST_P(Output, TextWrittenSinceTheProcessStartedIsKept) {
  EXPECT_THAT(run_script("echo sibling >out; touch -d '1 minute' out; program; cat out",
                         hello + setting("OUTPUT", "out")),
              ends(0, "main returns\nsibling\nhello\nhello\n"));
}

TEST_P(Output, FallsBackToStdoutIfTheFileCannotBeOpened) {
  EXPECT_THAT(run_script("program", hello + setting("OUTPUT", "absent/file")),
              ends(0, both_greetings,
                   warning("CUDA_PRINTF_SAFE_OUTPUT: absent/file cannot be opened (No such file or "
                           "directory); using stdout",
                           "a folder that exists")));
}

const std::string compare_with_two_floods =
    "grep -v main | cmp - <(seq 0 49999; seq 0 49999) && echo same";

TEST_P(Output, IsCompleteWithAnyBuffer) {
  for (const char* size : {"65536", "64K", "100kB", "1MiB"}) {
    EXPECT_THAT(run_script("program | " + compare_with_two_floods, kernels("greet:flood=50000") +
                                                                       setting("BUFFER", size) +
                                                                       setting("SYNC", "always")),
                ends(0, "same\n"));
  }
}

TEST_P(Output, ABadBufferFallsBackToTheDefault) {
  for (const std::string size : {"large", "0", "63K", "2G", "-1M", "8X"}) {
    EXPECT_THAT(
        run_program(two_launches, hello + setting("BUFFER", size)),
        ends(0, both_greetings,
             warning("CUDA_PRINTF_SAFE_BUFFER=" + size + " is not understood; using the default",
                     "a size from 64K to 1G")));
  }
}

// More text than the ring and the queue hold.
const Environment wide_flood = kernels("greet:flood=50000,width=200") + setting("BUFFER", "64K");

TEST_P(Output, ASlowPipeLosesNothingAndDoesNotCountAgainstTheTimeout) {
  EXPECT_THAT(run_script("program | { sleep 3; sed 's/^ *//; s/main returns//; /^$/d'; } | " +
                             compare_with_two_floods,
                         wide_flood + setting("TIMEOUT", "2")),
              ends(0, "same\n"));
}

TEST_P(Output, AClosedPipeEndsTheProgram) {
  EXPECT_THAT(run_script("program | head -n 1 >/dev/null", wide_flood), ends(128 + SIGPIPE, ""));
}

std::string dropped(const std::string& cause, const std::string& count) {
  return error("printf output is being dropped: " + cause, "CUDA_PRINTF_SAFE_OUTPUT=path") +
         "cuda-printf-safe: error: " + count + " printf calls were dropped\n";
}

TEST_P(Output, AClosedPipeIsCountedWhereTheSignalIsIgnored) {
  EXPECT_THAT(run_script("trap '' PIPE; exec > >(true); wait $!; program", wide_flood),
              ends(0, "", dropped("writing to stdout failed: Broken pipe", "100000")));
}

TEST_P(Output, AFullDiskIsCountedAndFailsAStrictRun) {
  EXPECT_THAT(run_program(two_launches, wide_flood + setting("OUTPUT", "/dev/full") +
                                            setting("ON_ERROR", "strict")),
              ends(unnoticed_failure, "main returns\n",
                   dropped("writing to /dev/full failed: No space left on device", "100000")));
}

// The consumer reads nothing until output is dropped, so a kernel that waited would never end.
TEST_P(Output, AStalledConsumerDoesNotStallAGpuWithAWatchdog) {
  const std::string script = R"(
      program 2>errors | { until grep -qs dropped errors; do sleep 0.05; done; wc -l >lines; }
      status=$?; cat errors >&2
      echo $(($(cat lines) + $(grep -o '[0-9]* printf calls' errors | cut -d ' ' -f 1)))
      exit $status)";
  EXPECT_THAT(
      run_script(script, kernels("greet:flood=30000,width=10000") + setting("BUFFER", "64K") +
                             Environment{{"STAND_IN_WATCHDOG", "1"}}),
      ends(0, "60001\n", dropped("nothing reads it<any>", "<any>")));
}

TEST_P(Output, SurvivesAResetAndIsBoundAgain) {
  EXPECT_THAT(run_program({"no_synchronize", "reset-and-launch", "0", "0"}, hello),
              ends(0, "hello\n" + both_greetings));
}

TEST_P(Output, ABindingThatFailsIsReported) {
  EXPECT_THAT(run_program(two_launches, hello + Environment{{"STAND_IN_PINNING", "2"}}),
              ends(0, "main returns\n",
                   error("printf may print nothing in kernel greet(int) on GPU 0 (<any>): pinning "
                         "<any> KiB failed: CUDA_ERROR_OUT_OF_MEMORY",
                         "CudaPrintfSafe_PRINTF=builtin")));
}

TEST_P(Output, ABindingThatFailsFailsAStrictRun) {
  EXPECT_THAT(run_program(two_launches, hello + Environment{{"STAND_IN_PINNING", "2"}} +
                                            setting("ON_ERROR", "strict")),
              ends(unnoticed_failure, "main returns\n", error("printf may print nothing<any>")));
}

}  // namespace
}  // namespace cuda_printf_safe::test
