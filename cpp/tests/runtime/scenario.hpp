// Lets one test run its program on the stand-ins and on a real GPU.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "programs.hpp"
#include "support/process.hpp"

namespace cuda_printf_safe::test {

constexpr int unnoticed_failure = 70;

// Causes that many tests provoke. An error's name depends on the API, and on the toolkit.
inline const std::string block_too_large =
    "<any>: the block has 2048 threads and the limit is 1024";
inline const std::string invalid_address = "<any>: it read or wrote an invalid address";

class Scenario : public testing::TestWithParam<BackEnd> {
 protected:
  void SetUp() override;

  static Path path_of(const std::string& program, Build build);
  static Outcome run_command(const Arguments& arguments, const Environment& environment = {});

  // The first argument names a program of test-projects/.
  static Outcome run_program(Arguments arguments, const Environment& environment = {},
                             Build build = Build::with_us);
};

std::string back_end_name(const testing::TestParamInfo<BackEnd>& info);

// Tells the stand-in what the program's kernels do on a GPU, which ignores it.
Environment kernels(const std::string& script);

// CUDA_PRINTF_SAFE_<name>=<value>
Environment setting(const std::string& name, const std::string& value);

inline const Environment blocking_launches = {{"CUDA_LAUNCH_BLOCKING", "1"}};

// Patterns for one message each, with the part of its fix that matters.
std::string error(const std::string& text, const std::string& fix = "");
std::string warning(const std::string& text, const std::string& fix = "");

// The text of the two kinds of error, on GPU 0.
std::string not_launched(const std::string& subject, const std::string& cause);
std::string faulted(const std::string& subject, const std::string& cause);

// `out` and `err` are patterns for the whole text, where `<any>` stands for any part of one line.
testing::Matcher<Outcome> ends(int status, const std::string& out, const std::string& err = "");

}  // namespace cuda_printf_safe::test

// `suite` is Scenario under another name, or derives from it.
#define RUN_ON(suite, ...) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(__VA_ARGS__), back_end_name)
#define RUN_ON_BOTH(suite) RUN_ON(suite, BackEnd::stand_in, BackEnd::gpu)
#define RUN_ON_STAND_IN(suite) RUN_ON(suite, BackEnd::stand_in)
