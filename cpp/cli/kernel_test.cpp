#include "cli/kernel_test.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "cli/carried_ptx.hpp"
#include "cli/flags.hpp"
#include "cli/package.hpp"
#include "cli/temporary.hpp"
#include "compat/text.hpp"
#include "driver/machine.hpp"
#include "probe/process.hpp"

namespace cuda_printf_safe::cli {
namespace {

constexpr double seconds_to_compile = 120;
constexpr double seconds_to_run = 60;

// Both kernels print this.
constexpr const char* greeting = "hello 42";

constexpr const char* source = R"(#include <cstdio>
__global__ void doctor() { printf("hello %d\n", 42); }
int main() {
  int count = 1;
  cudaGetDeviceCount(&count);
  for (int device = 0; device < count || device == 0; ++device) {
    cudaSetDevice(device);
    doctor<<<1, 1>>>();
    cudaError_t error = cudaGetLastError();
    if (error == cudaSuccess) error = cudaDeviceSynchronize();
    if (error != cudaSuccess) printf("GPU %d: %s\n", device, cudaGetErrorString(error));
  }
}
)";

KernelTest read_test(const probe::Outcome& outcome) {
  KernelTest test;
  for (const std::string& line : compat::split(outcome.output, "\n")) {
    std::string_view message = line;
    if (line == greeting) {
      ++test.printing_gpus;
    } else if (compat::remove_prefix(message, "  fix: ")) {
      if (test.fix.empty()) test.fix = message;
    } else if (test.failure.empty()) {
      compat::remove_prefix(message, "cuda-printf-safe: error: ");
      test.failure = message;
    }
  }
  if (outcome.end == probe::Outcome::End::timed_out) test.failure = outcome.how;
  if (test.failure.empty() && outcome.end == probe::Outcome::End::failed) {
    test.failure = "it ended with " + outcome.how;
    if (outcome.how == std::strerror(EACCES)) {
      test.fix = "set TMPDIR to a folder from which programs may run";
    }
  }
  if (test.failure.empty() && test.printing_gpus == 0) test.failure = "it printed nothing";
  return test;
}

KernelTest run_test(const std::vector<std::string>& command) {
  // The user's settings would reshape the greeting or send it elsewhere.
  for (const char* name : {"OUTPUT", "PREFIX", "FILTER", "FORMAT"}) {
    unsetenv(fmt::format("CUDA_PRINTF_SAFE_{}", name).c_str());
  }
  return read_test(probe::Process(command).finish(seconds_to_run));
}

std::string first_complaint(const probe::Outcome& outcome) {
  for (const std::string& line : compat::split(outcome.output, "\n")) {
    for (const char* sign : {"error", "fatal", "undefined", "cannot"}) {
      if (compat::contains(line, sign)) return line;
    }
  }
  return outcome.how;
}

driver::Result print_from_ptx(int ordinal) {
  const driver::Api& api = driver::api();
  driver::Result (*load)(driver::Module*, const char*) = nullptr;
  driver::Result (*find)(driver::Function*, driver::Module, const char*) = nullptr;
  driver::Result (*launch)(driver::Function, unsigned, unsigned, unsigned, unsigned, unsigned,
                           unsigned, unsigned, driver::Stream, void**, void**) = nullptr;
  driver::bind_call(load, driver::find_symbol("cuModuleLoadData"));
  driver::bind_call(find, driver::find_symbol("cuModuleGetFunction"));
  driver::bind_call(launch, driver::find_symbol("cuLaunchKernel"));

  driver::Device device = 0;
  driver::Context context = nullptr;
  driver::Module module = nullptr;
  driver::Function kernel = nullptr;
  if (const auto error = api.device_get(&device, ordinal)) return error;
  if (const auto error = api.primary_retain(&context, device)) return error;
  if (const auto error = api.context_set_current(context)) return error;
  const int major = driver::attribute_of(device, driver::device_attribute::capability_major);
  if (const auto error = load(&module, carried_ptx(major).c_str())) return error;
  if (const auto error = find(&kernel, module, "doctor")) return error;
  if (const auto error = launch(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr))
    return error;
  return api.context_synchronize();
}

}  // namespace

KernelTest test_with_nvcc(const Toolkit& toolkit, const compat::Codes& codes) {
  const TemporaryFolder folder;
  std::ofstream(folder / "doctor.cu") << source;
  std::vector<std::string> command = nvcc_flags(toolkit, codes, {});
  command.insert(command.begin(), {toolkit.nvcc, folder / "doctor.cu", "-o", folder / "doctor"});
  const probe::Outcome compiled = probe::Process(command).finish(seconds_to_compile);
  if (compiled.end != probe::Outcome::End::succeeded) {
    const bool is_our_runtime = compat::contains(compiled.output, "cuda_printf_safe_core.o");
    return {0, "nvcc did not build it: " + first_complaint(compiled),
            is_our_runtime ? "build and install cuda-printf-safe with nvcc's host compiler" : ""};
  }
  return run_test({folder / "doctor"});
}

KernelTest test_without_toolkit() { return run_test({this_program(), carried_ptx_command}); }

void run_carried_ptx() {
  int count = 0;
  driver::api().init(0);
  driver::api().device_count(&count);
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    if (const driver::Result error = print_from_ptx(ordinal)) {
      fmt::print("GPU {}: {}\n", ordinal, driver::error_name(error));
    }
  }
  std::fflush(stdout);
  std::_Exit(0);  // the driver's exit handlers are slow
}

}  // namespace cuda_printf_safe::cli
