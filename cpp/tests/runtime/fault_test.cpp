// A kernel faults and the program ignores it.
#include <csignal>

#include "scenario.hpp"

namespace cuda_printf_safe::test {
namespace {

using Fault = Scenario;
RUN_ON_BOTH(Fault);

const std::string greet = "greet:print=hello;";
const Environment crash = kernels(greet + "crash:ms=20,print=before the fault,increment=0");
const std::string until_the_fault = "hello\nbefore the fault\n";
const std::string crash_named =
    error(faulted("kernel crash(int*)", "cudaErrorIllegalAddress" + invalid_address),
          "compute-sanitizer");
const std::string crash_suspected =
    error(faulted("one of the kernels launched since the last clean wait (<any>crash(int*)<any>)",
                  invalid_address),
          "CUDA_PRINTF_SAFE_SYNC=always");

TEST_P(Fault, InvalidAddress) {
  EXPECT_THAT(run_program({"fault", "address"}, crash),
              ends(unnoticed_failure, until_the_fault, crash_named));
}

TEST_P(Fault, MisalignedAddress) {
  EXPECT_THAT(run_program({"fault", "misaligned"},
                          kernels(greet + "crash:print=before the fault,fault=716")),
              ends(unnoticed_failure, until_the_fault,
                   error(faulted("kernel crash(int*)",
                                 "cudaErrorMisalignedAddress: <any>misaligned<any>"))));
}

TEST_P(Fault, Trap) {
  EXPECT_THAT(run_program({"fault", "trap"}, kernels(greet + "give_up:fault=719")),
              ends(unnoticed_failure, "hello\n",
                   error(faulted("kernel give_up()", "cudaError<any>: it executed a trap<any>"))));
}

TEST_P(Fault, Assert) {
  const std::string from_cuda = GetParam() == BackEnd::gpu ? "<any>answer == 42<any>\n" : "";
  EXPECT_THAT(
      run_program({"fault", "assert"}, kernels(greet + "insist:fault=710")),
      ends(unnoticed_failure, "hello\n",
           from_cuda + error(faulted("kernel insist(int)", "cudaErrorAssert: an assert failed"))));
}

TEST_P(Fault, AnIgnoredSynchronizeNeitherNoticesNorRepeatsIt) {
  EXPECT_THAT(run_program({"fault", "address", "synchronize"}, crash),
              ends(unnoticed_failure, until_the_fault, crash_named));
}

TEST_P(Fault, AResetDoesNotHideIt) {
  EXPECT_THAT(run_program({"fault", "address", "reset"}, crash + setting("SYNC", "exit")),
              ends(unnoticed_failure, until_the_fault, crash_suspected));
}

TEST_P(Fault, InALaterLaunchListsTheSuspects) {
  for (const char* ending : {"return", "synchronize"}) {
    const Outcome outcome = run_program({"fault", "late", ending}, crash);
    EXPECT_THAT(outcome,
                ends(unnoticed_failure, until_the_fault + until_the_fault, crash_suspected));
    EXPECT_THAT(outcome.err, testing::HasSubstr("greet()"));
  }
}

TEST_P(Fault, OutputPrecedesAnAbortByAProgramThatPolls) {
  EXPECT_THAT(run_program({"fault", "late", "poll"}, crash),
              ends(128 + SIGABRT, until_the_fault + until_the_fault, "cudaErrorIllegalAddress\n"));
}

TEST_P(Fault, ThatABlockingLaunchReturnsIsItsOwn) {
  EXPECT_THAT(run_program({"fault", "address"}, crash + blocking_launches),
              ends(unnoticed_failure, until_the_fault, crash_named));
  EXPECT_THAT(run_program({"fault", "late"}, crash + blocking_launches),
              ends(unnoticed_failure, until_the_fault + until_the_fault, crash_named));
}

TEST_P(Fault, InALaterLaunchIsNamedUnderSyncAlways) {
  EXPECT_THAT(run_program({"fault", "late"}, crash + setting("SYNC", "always")),
              ends(unnoticed_failure, until_the_fault + until_the_fault, crash_named));
}

}  // namespace
}  // namespace cuda_printf_safe::test
