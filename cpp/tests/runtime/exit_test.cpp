// A program that ends without a synchronise.
#include "scenario.hpp"

namespace cuda_printf_safe::test {
namespace {

using Exit = Scenario;
RUN_ON_BOTH(Exit);

const Environment slow = kernels("greet:ms=200,print=hello");
const Environment endless = kernels("greet:hang");
const std::string endless_milliseconds = "100000";

// With the first-launch wait off, only the exit can deliver the output.
const Environment only_at_exit = slow + setting("SYNC", "exit");

std::string gave_up(const std::string& when) {
  return warning(
      "gave up after " + when + " waiting for greet(int) on GPU 0 (<any>); output may be missing",
      "CUDA_PRINTF_SAFE_TIMEOUT");
}

TEST_P(Exit, LosesTheOutputWithoutUs) {
  EXPECT_THAT(run_program({"no_synchronize", "return", "2000", "0"}, slow, Build::without_us),
              ends(0, "main returns\n"));
}

TEST_P(Exit, DeliversAllOutputByDefault) {
  const Outcome outcome = run_program({"no_synchronize", "exit-from-thread", "200", "0"}, slow);
  EXPECT_THAT(outcome, ends(0, "hello\nhello\n"));
}

TEST_P(Exit, WaitsAfterReturn) {
  EXPECT_THAT(run_program({"no_synchronize", "return", "200", "0"}, only_at_exit),
              ends(0, "main returns\nhello\nhello\n"));
}

TEST_P(Exit, WaitsInAThreadThatNeverUsedCuda) {
  EXPECT_THAT(run_program({"no_synchronize", "exit-from-thread", "200", "0"}, only_at_exit),
              ends(0, "hello\nhello\n"));
}

TEST_P(Exit, DeliversOutputAndKeepsAFailingStatus) {
  EXPECT_THAT(run_program({"no_synchronize", "return", "200", "3"}, only_at_exit),
              ends(3, "main returns\nhello\nhello\n"));
}

TEST_P(Exit, WaitsBeforeAReset) {
  EXPECT_THAT(run_program({"no_synchronize", "reset", "200", "0"}, only_at_exit),
              ends(0, "hello\nhello\nmain returns\n"));
}

TEST_P(Exit, WaitsForTheContextMadeAfterAReset) {
  EXPECT_THAT(run_program({"no_synchronize", "reset-and-launch", "200", "0"}, only_at_exit),
              ends(0, "hello\nhello\nmain returns\nhello\n"));
}

TEST_P(Exit, SaysWhatItWaitsForAndGivesUpAtTheTimeout) {
  EXPECT_THAT(
      run_program({"no_synchronize", "return", endless_milliseconds, "0"},
                  endless + setting("TIMEOUT", "2.5")),
      ends(
          0, "main returns\n",
          "cuda-printf-safe: warning: waiting up to 2.5 s at exit for greet(int) on GPU 0 <any>\n" +
              gave_up("2.5 s at exit")));
}

TEST_P(Exit, AFailingProgramWaitsTwoSecondsAtMost) {
  EXPECT_THAT(run_program({"no_synchronize", "return", endless_milliseconds, "3"},
                          endless + setting("TIMEOUT", "1000")),
              ends(3, "main returns\n", gave_up("2 s at exit")));
}

// The stand-in's wait lasts until all streams are idle at once, so it may run out.
TEST_P(Exit, EndsWhileOtherThreadsKeepLaunching) {
  const Outcome outcome = run_program({"host_threads", "until-exit"},
                                      kernels("count:ms=20") + setting("TIMEOUT", "0.3"));
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_EQ(outcome.out, "stopped\n");
}

TEST_P(Exit, SyncNeverDoesNotWait) {
  EXPECT_THAT(run_program({"no_synchronize", "return", endless_milliseconds, "0"},
                          endless + setting("SYNC", "never")),
              ends(0, "main returns\n"));
}

}  // namespace
}  // namespace cuda_printf_safe::test
