// Output arrives from a kernel that does not end well.
#include <csignal>

#include "flood.hpp"

namespace cuda_printf_safe::test {
namespace {

using PrintfSurvivalOnGpu = OnGpu;

constexpr int block = 256;

// The program exits with 1 when its synchronise fails.
std::string output_until_the_fault(const Flood& flood, const std::string& cause) {
  Outcome outcome = run_program(flood.command());
  EXPECT_TRUE(ended(outcome, 1, testing::ContainsRegex("print_lines.* faulted on GPU .*" + cause)));
  return std::move(outcome.out);
}

void expect_a_whole_block_before(const std::string& failure, const std::string& cause) {
  const Flood flood = {failure, block, 4};
  EXPECT_TRUE(flood.is_complete(output_until_the_fault(flood, cause)));
}

TEST_F(PrintfSurvivalOnGpu, AHang) {
  const Outcome outcome = run_program({"hang"});
  EXPECT_TRUE(ended(outcome, 0));
  EXPECT_EQ(outcome.out, "hanging\nthe host saw it\nreleased\n");
}

TEST_F(PrintfSurvivalOnGpu, AFault) { expect_a_whole_block_before("address", "invalid address"); }

TEST_F(PrintfSurvivalOnGpu, ATrap) { expect_a_whole_block_before("trap", "trap"); }

// Other lanes publish its line.
TEST_F(PrintfSurvivalOnGpu, ATrapRightAfterTheCall) {
  for (const char* program : {"flood", "flood_debug", "flood_separable"}) {
    const Flood flood = {"trap-at-once", 32, 1, program};
    EXPECT_THAT(output_until_the_fault(flood, "trap"), testing::HasSubstr(flood.line(16, 0)))
        << program;
  }
}

TEST_F(PrintfSurvivalOnGpu, AnAssert) { expect_a_whole_block_before("assert", "an assert failed"); }

// Other warps die in the middle of a record, and their holes must not hide the records behind them.
void expect_the_faulting_block(const Flood& flood, const std::string& out) {
  EXPECT_TRUE(flood.is_intact(out));
  int from_the_faulting_block = 0;
  for (const std::string_view line : lines_of(out)) {
    if (thread_of(line) / block == flood.threads / 2 / block) ++from_the_faulting_block;
  }
  EXPECT_EQ(from_the_faulting_block, block);
}

TEST_F(PrintfSurvivalOnGpu, AFaultInTheMiddleOfAFlood) {
  const Flood flood = {"address", million};
  expect_the_faulting_block(flood, output_until_the_fault(flood, "invalid address"));
}

// With no wait after the launch, only the program's look at the error tells of the fault.
TEST_F(PrintfSurvivalOnGpu, AnAbortAfterAFaultInAFlood) {
  const Flood flood = {"polled", million};
  const Outcome outcome = run_program(flood.command(), {{"CUDA_PRINTF_SAFE_SYNC", "exit"}});
  EXPECT_TRUE(ended(outcome, 128 + SIGABRT, testing::HasSubstr("cudaErrorIllegalAddress")));
  expect_the_faulting_block(flood, outcome.out);
}

}  // namespace
}  // namespace cuda_printf_safe::test
