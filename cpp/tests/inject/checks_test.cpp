// What `run` finds in programs that were built without us.
#include "under_run.hpp"

namespace cuda_printf_safe::test {
namespace {

using RunChecks = RunScenario;
RUN_ON_BOTH(RunChecks);

const std::string too_large = error(not_launched("kernel big(int)", block_too_large));
const std::string crashed = error(faulted("kernel crash(int*)", invalid_address));
const Environment crashing = kernels("greet:print=hello;crash:print=before the fault,increment=0");

TEST_P(RunChecks, WaitsAtExit) {
  EXPECT_THAT(
      run_checked({"no_synchronize", "return", "300", "0"}, kernels("greet:ms=300,print=hello")),
      ends(0, "main returns\nhello\nhello\n"));
}

TEST_P(RunChecks, ARefusedLaunchFailsUnlessNoticed) {
  EXPECT_THAT(run_checked({"bad_launch", "block"}), ends(unnoticed_failure, "<any>\n", too_large));
  EXPECT_THAT(run_checked({"bad_launch", "block", "get"}), ends(0, "<any>\n", too_large));
}

TEST_P(RunChecks, AMissingImageNamesTheKernelAndTheCode) {
  EXPECT_THAT(
      run_checked({"code_for_another_gpu"}, kernels("greet:unloadable=209")),
      ends(unnoticed_failure, "<any>\n",
           error(not_launched("kernel greet()",
                              "<any>: the program holds sm_<any> code and the GPU is <any>"),
                 "-arch=sm_")));
}

TEST_P(RunChecks, AFaultNamesItsKernel) {
  EXPECT_THAT(run_checked({"fault", "address", "synchronize"}, crashing),
              ends(unnoticed_failure, "hello\nbefore the fault\n", crashed));
}

TEST_P(RunChecks, AResetHidesNoFault) {
  const Outcome outcome =
      run_checked({"fault", "address", "reset"}, crashing + setting("SYNC", "exit"));
  EXPECT_EQ(outcome.status, unnoticed_failure) << outcome;
  EXPECT_THAT(outcome.err, testing::ContainsRegex("crash.* faulted on GPU 0"));
}

TEST_P(RunChecks, AReleaseHidesNoFault) {
  EXPECT_THAT(run_checked({"driver_contexts", "release"},
                          kernels("crash:ms=20,fault=719") + setting("SYNC", "exit")),
              ends(unnoticed_failure, "done\n", error(faulted("kernel crash", "<any>trap<any>"))));
}

TEST_P(RunChecks, TheDriverApi) {
  const std::string trapped = error(faulted("kernel give_up", "<any>trap<any>"));
  const Environment trap = kernels("give_up:fault=719");
  EXPECT_THAT(run_checked({"driver_api", "module", "1", "ignore"}, trap),
              ends(unnoticed_failure, "ignored\n", trapped));
  EXPECT_THAT(run_checked({"driver_api", "library", "1", "compare"}, trap),
              ends(0, "<any>\n", trapped));
}

TEST_P(RunChecks, HandledErrorsKeepTheirCodesAndStatus) {
  const Environment script = kernels("crash:increment=0");
  const Outcome plain = run_program({"handled_errors", "0"}, script, Build::without_us);
  const Outcome checked = run_checked({"handled_errors", "0"}, script);
  EXPECT_EQ(checked.status, 0) << checked;
  EXPECT_EQ(checked.out, plain.out);
}

TEST_P(RunChecks, ACaptureIsUndisturbed) {
  const Arguments program = {"graph_capture", "alone"};
  const Environment script = kernels("count:increment=0,print=counted");
  const Outcome plain = run_program(program, script, Build::without_us);
  EXPECT_THAT(run_checked(program, script), ends(0, plain.out));
}

TEST_P(RunChecks, AWrappedProgramReportsNothingTwice) {
  EXPECT_THAT(run_checked({"bad_launch", "block"}, {}, Build::with_us),
              ends(unnoticed_failure, "<any>\n", too_large));
  EXPECT_THAT(run_checked({"fault", "address", "synchronize"}, crashing, Build::with_us),
              ends(unnoticed_failure, "hello\nbefore the fault\n", crashed));
  EXPECT_THAT(
      run_checked({"code_for_another_gpu"}, kernels("greet:unloadable=209"), Build::with_us),
      ends(unnoticed_failure, "<any>\n", error(not_launched("kernel greet()", "<any>"))));
}

TEST_P(RunChecks, ChildProcessesAreCovered) {
  const std::string program = path_of("bad_launch", Build::without_us);
  EXPECT_THAT(run_command(under_run({"sh", "-c", "\"$0\" block; echo status $?", program})),
              ends(0, "<any>\nstatus 70\n", too_large));
}

}  // namespace
}  // namespace cuda_printf_safe::test
