// Programs that must behave just as they do without us.
#include "scenario.hpp"

namespace cuda_printf_safe::test {
namespace {

class Unchanged : public Scenario {
 protected:
  // Only `our_messages` may differ.
  static void expect_same(const Arguments& program, const Environment& environment, int status,
                          const std::string& out, const std::string& our_messages = "") {
    const Outcome plain = run_program(program, environment, Build::without_us);
    EXPECT_THAT(plain, ends(status, out));
    EXPECT_THAT(run_program(program, environment), ends(status, plain.out, our_messages));
  }
};
RUN_ON_BOTH(Unchanged);

const Environment always = setting("SYNC", "always");

TEST_P(Unchanged, ErrorCodesAndTheProgramsOwnStatus) {
  const std::string codes =
      "peek: cudaErrorInvalid<any>\n"
      "get after a good launch: cudaErrorInvalid<any>\n"
      "get again: cudaSuccess\n"
      "explicit launch: cudaErrorInvalid<any>\n"
      "get: cudaErrorInvalid<any>\n"
      "synchronize: cudaSuccess\n"
      "get after the faulting launch: cudaSuccess\n"
      "synchronize after the fault: cudaErrorIllegalAddress\n"
      "launch after the fault: cudaErrorIllegalAddress\n";
  const std::string messages =
      error(not_launched("kernel idle()", block_too_large)) +
      error(not_launched("kernel idle()", "<any>: the grid is 0 x 1 x 1<any>")) +
      error(faulted("kernel crash(int*)", invalid_address)) +
      error(
          not_launched("kernel idle()", "cudaErrorIllegalAddress: an earlier kernel faulted<any>"));
  for (const int status : {0, 5}) {
    expect_same({"handled_errors", std::to_string(status)}, kernels("crash:increment=0"), status,
                codes, messages);
  }
}

TEST_P(Unchanged, GraphCaptureAndReplay) {
  const Environment count = kernels("count:increment=0,print=counted");
  for (const char* manner : {"alone", "beside-a-launch", "blocking"}) {
    for (const Environment& environment : {count, count + always, count + blocking_launches}) {
      expect_same({"graph_capture", manner}, environment, 0,
                  "capture: cudaSuccess\ncounted\ncounted\ncounted\ncounted\n"
                  "replays: cudaSuccess, counter 4\n");
    }
  }
}

TEST_P(Unchanged, ABlockingLaunchHasPrintedWhenItReturns) {
  expect_same({"no_synchronize", "return", "20", "0"},
              kernels("greet:ms=20,print=hello") + blocking_launches, 0,
              "hello\nhello\nmain returns\n");
}

const Environment meeting = kernels("ping:increment=0,await=1;pong:increment=0,await=1");
const std::string met = "cudaSuccess, flags 1 1\n";

TEST_P(Unchanged, KernelsThatWaitForEachOther) {
  expect_same({"waiting_kernels", "each-other"}, meeting, 0, met);
}

TEST_P(Unchanged, AKernelThatWaitsForTheHost) {
  expect_same({"waiting_kernels", "host"}, meeting, 0, met);
}

TEST_P(Unchanged, SyncAlwaysGivesUpOnAKernelThatWaitsForTheHost) {
  expect_same({"waiting_kernels", "host"}, meeting + always + setting("TIMEOUT", "0.5"), 0, met,
              warning("gave up after 0.5 s waiting for kernel ping(int*, int*) on GPU 0 <any>",
                      "CUDA_PRINTF_SAFE_TIMEOUT"));
}

TEST_P(Unchanged, EightHostThreads) {
  const Environment script = kernels("count:increment=0;greet:print=hello");
  for (const Environment& environment : {script, script + always}) {
    expect_same(
        {"host_threads"}, environment, 0,
        "hello\nhello\nhello\nhello\nhello\nhello\nhello\nhello\ncudaSuccess, total 1600\n");
  }
}

const Environment greet = kernels("greet:ms=20,print=hello");
const std::string child_succeeded = "the child's wait status is 0\n";

TEST_P(Unchanged, ForkBeforeCuda) {
  expect_same({"forking", "before-cuda"}, greet, 0, "hello\nhello\n" + child_succeeded);
}

TEST_P(Unchanged, ForkAfterALaunch) {
  expect_same({"forking", "after-launch"}, greet, 0, "hello\nhello\nhello\n" + child_succeeded);
}

TEST_P(Unchanged, AChildDoesNotInheritItsParentsFailure) {
  EXPECT_THAT(run_program({"forking", "after-failure"}, greet),
              ends(unnoticed_failure, "hello\n" + child_succeeded,
                   error(not_launched("kernel greet()", block_too_large))));
}

}  // namespace
}  // namespace cuda_printf_safe::test
