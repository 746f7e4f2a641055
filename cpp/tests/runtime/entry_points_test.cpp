// Every launch entry point, and its per-thread twin, is checked and waited for.
#include "scenario.hpp"

namespace cuda_printf_safe::test {
namespace {

class EntryPoint : public Scenario {
 protected:
  static void expect_guarded(const std::string& entry) {
    const bool is_graph = entry.find("Graph") != std::string::npos;
    const std::string subject = is_graph ? "a graph" : "kernel greet(int*)";
    const std::string suspect = is_graph ? "a graph (graphs captured greet(int*))" : subject;
    const int refused_status = entry == "chevrons" ? unnoticed_failure : 0;
    const Environment script =
        kernels("greet:ms=20,print=hello,increment=0") + setting("SYNC", "always");
    // The kernel's line comes first only if the wait was on the right stream.
    const std::string waited = "hello\nthe launch gave 0\n";

    for (const char* program : {"entry_points", "entry_points_per_thread"}) {
      EXPECT_THAT(run_program({program, entry, "good"}, script), ends(0, waited));
      EXPECT_THAT(run_program({program, entry, "faulting"}, script),
                  ends(unnoticed_failure, waited, error(faulted(suspect, invalid_address))));
      EXPECT_THAT(run_program({program, entry, "refused"}, script),
                  ends(refused_status, "the launch gave <any>\n",
                       error(not_launched(subject, is_graph ? "<any>" : block_too_large))));
    }
  }
};
RUN_ON_BOTH(EntryPoint);

TEST_P(EntryPoint, Chevrons) { expect_guarded("chevrons"); }
TEST_P(EntryPoint, RuntimeLaunch) { expect_guarded("cudaLaunchKernel"); }
TEST_P(EntryPoint, RuntimeLaunchEx) { expect_guarded("cudaLaunchKernelExC"); }
TEST_P(EntryPoint, RuntimeCooperative) { expect_guarded("cudaLaunchCooperativeKernel"); }
TEST_P(EntryPoint, RuntimeGraph) { expect_guarded("cudaGraphLaunch"); }
TEST_P(EntryPoint, DriverLaunch) { expect_guarded("cuLaunchKernel"); }
TEST_P(EntryPoint, DriverLaunchEx) { expect_guarded("cuLaunchKernelEx"); }
TEST_P(EntryPoint, DriverCooperative) { expect_guarded("cuLaunchCooperativeKernel"); }
TEST_P(EntryPoint, DriverGraph) { expect_guarded("cuGraphLaunch"); }

using DriverApi = Scenario;
RUN_ON_BOTH(DriverApi);

const Environment trap = kernels("give_up:fault=719");
const std::string trapped =
    error(faulted("kernel give_up", "CUDA_ERROR_<any>: it executed a trap<any>"));

TEST_P(DriverApi, NamesAFunctionAndAKernelHandle) {
  for (const char* container : {"module", "library"}) {
    EXPECT_THAT(run_program({"driver_api", container, "1", "ignore"}, trap),
                ends(unnoticed_failure, "ignored\n", trapped));
    EXPECT_THAT(run_program({"driver_api", container, "2048", "ignore"}, trap),
                ends(0, "ignored\n",
                     error(not_launched("kernel give_up", "CUDA_ERROR_" + block_too_large))));
  }
}

using OldDriver = Scenario;
RUN_ON_STAND_IN(OldDriver);

TEST_P(OldDriver, AKernelHandleThatItCannotDescribeGetsNoFalseCause) {
  EXPECT_THAT(
      run_program({"driver_api", "library", "1", "ignore"},
                  kernels("give_up:refuse=1") + Environment{{"STAND_IN_DRIVER_VERSION", "12000"}}),
      ends(0, "ignored\n",
           error(not_launched("a kernel", "CUDA_ERROR_INVALID_VALUE: <any>"), "CUDA_LOG_FILE")));
}

TEST_P(DriverApi, GettingTheErrorNoticesIt) {
  for (const char* reaction : {"name", "string", "compare"}) {
    EXPECT_THAT(run_program({"driver_api", "module", "1", reaction}, trap),
                ends(0, "<any>\n", trapped));
  }
}

}  // namespace
}  // namespace cuda_printf_safe::test
