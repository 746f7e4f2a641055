// A fault is reported for its own context, however that ends, and no other is waited for.
#include "scenario.hpp"

namespace cuda_printf_safe::test {
namespace {

// So that no first wait finds the fault.
const Environment crash = kernels("crash:ms=20,fault=719") + setting("SYNC", "exit");
const Environment spin = kernels("spin:hang") + setting("SYNC", "never");
const std::string trap = "CUDA_ERROR_<any>: it executed a trap<any>";
const std::string crashed = error(faulted("kernel crash", trap));

using Release = Scenario;
RUN_ON_BOTH(Release);

TEST_P(Release, DoesNotHideAFault) {
  EXPECT_THAT(run_program({"driver_contexts", "release"}, crash),
              ends(unnoticed_failure, "done\n", crashed));
}

using Contexts = Scenario;
RUN_ON_STAND_IN(Contexts);

TEST_P(Contexts, AReleaseThatIsNotTheLastDoesNotWait) {
  EXPECT_THAT(run_program({"driver_contexts", "shared-release"}, spin), ends(0, "done\n"));
}

TEST_P(Contexts, AResetDoesNotWaitForAContextThatOutlivesIt) {
  EXPECT_THAT(run_program({"driver_contexts", "reset-beside"}, spin), ends(0, "done\n"));
}

TEST_P(Contexts, AFaultAfterAResetIsSeenOnADriverWithoutContextIds) {
  EXPECT_THAT(run_program({"driver_contexts", "reset"},
                          crash + Environment{{"STAND_IN_DRIVER_VERSION", "11080"}}),
              ends(unnoticed_failure, "done\n",
                   error(faulted("a kernel", trap)) + "<any>repeated 1 more time<any>\n"));
}

TEST_P(Contexts, AFaultOnAnotherGpusStreamNamesThatGpu) {
  EXPECT_THAT(run_program({"driver_contexts", "another-gpu"},
                          crash + Environment{{"STAND_IN_GPUS", "First:9.0,Second:9.0"}}),
              ends(0, "done\n", error("kernel crash faulted on GPU 1 (Second, 9.0): " + trap)));
}

TEST_P(Contexts, AFaultNamedInAStreamsCallbackIsNoticed) {
  EXPECT_THAT(run_program({"driver_contexts", "callback"}, crash), ends(0, "done\n", crashed));
}

}  // namespace
}  // namespace cuda_printf_safe::test
