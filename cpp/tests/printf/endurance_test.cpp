// Faults under load, and runs too long to keep.
#include <sched.h>

#include <future>
#include <random>
#include <sstream>

#include "programs.hpp"

namespace cuda_printf_safe::test {
namespace {

using PrintfEnduranceOnGpu = OnGpu;

const std::string flawless = "0 torn, 0 repeated, 0 missing of ";

Outcome run_script(const std::string& script, const Path& folder) {
  const std::string start = R"(set -o pipefail; PATH=$0:$PATH; cd "$1"; )";
  return run({"bash", "-c", start + script, lossless_build_dir() / "bin", folder});
}

void expect_all_in_flat_memory(const std::string& command, const std::string& lines) {
  const Outcome outcome = run_script(command + " | check_numbered " + lines, fresh_scratch_dir());
  EXPECT_TRUE(ended(outcome, 0, testing::MatchesRegex("[0-9]+\n[0-9]+\n")));
  EXPECT_EQ(outcome.out, flawless + lines + '\n');
  long first_mib = 0;
  long last_mib = 0;
  std::istringstream(outcome.err) >> first_mib >> last_mib;
  EXPECT_LT(last_mib - first_mib, 32) << outcome;
}

TEST_F(PrintfEnduranceOnGpu, AHundredMillionLines) {
  expect_all_in_flat_memory("numbered flood 100000000 50", "100000000");
}

TEST_F(PrintfEnduranceOnGpu, AHundredResets) {
  expect_all_in_flat_memory("numbered resets 1000000 100", "1000000");
}

// Each synchronise after the first sleeps, to leave the core to the reader.
TEST_F(PrintfEnduranceOnGpu, FloodsOnOneCore) {
  expect_all_in_flat_memory(
      "taskset -c " + std::to_string(sched_getcpu()) + " numbered flood 4000000 8", "4000000");
}

// The stop lasts longer than any wait after which we give up on a writer.
TEST_F(PrintfEnduranceOnGpu, AStopAndContinueInMidFlood) {
  expect_all_in_flat_memory(
      R"({ echo $BASHPID >pid; exec numbered flood 8000000 2; } |
         { IFS= read -r line; kill -STOP $(<pid); sleep 3; kill -CONT $(<pid); echo "$line"; cat; })",
      "8000000");
}

TEST_F(PrintfEnduranceOnGpu, NoMemoryMayBeLocked) {
  // Root is exempt from the limit until it gives up the capability.
  expect_all_in_flat_memory(
      R"(ulimit -l 0; as_user=(); [[ $EUID != 0 ]] || as_user=(setpriv --bounding-set -ipc_lock)
         "${as_user[@]}" numbered flood 2000000 2)",
      "2000000");
}

TEST_F(PrintfEnduranceOnGpu, TwoHundredFaultsLoseNoCommittedLine) {
  constexpr unsigned lines = 400'000;
  const Path folder = fresh_scratch_dir();
  const auto run_some = [&](unsigned seed) {
    std::mt19937 random(seed);
    const std::string count = ' ' + std::to_string(lines) + ' ';
    const std::string marks = " marks" + std::to_string(seed);
    for (int round = 0; round < 25 && !HasFailure(); ++round) {
      const Outcome outcome =
          run_script("numbered fault" + count + std::to_string(random() % lines) + marks +
                         " | check_numbered" + count + marks,
                     folder);
      EXPECT_TRUE(ended(outcome, 0, testing::HasSubstr("faulted on GPU")));
      EXPECT_THAT(outcome.out, testing::MatchesRegex(flawless + "[1-9][0-9]*\n")) << outcome;
    }
  };
  std::vector<std::future<void>> workers;
  for (unsigned seed = 0; seed < 8; ++seed)
    workers.push_back(std::async(std::launch::async, run_some, seed));
}

}  // namespace
}  // namespace cuda_printf_safe::test
