#include "cli/vprintf_library.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "cli/cache.hpp"
#include "cli/console.hpp"
#include "cli/temporary.hpp"
#include "compat/text.hpp"
#include "probe/environment.hpp"
#include "probe/process.hpp"

namespace cuda_printf_safe::cli {
namespace {

constexpr double seconds_to_compile = 300;

// The compiler names a module after its first external function, or else at random.
constexpr const char* source = R"(
__attribute__((visibility("hidden"))) void cuda_printf_safe_vprintf_module() {}
#include <cuda_printf_safe/detail/define_vprintf.hpp>
)";

std::string all_that_it_depends_on(const Toolkit& toolkit, const std::vector<std::string>& flags,
                                   const Path& headers) {
  std::ostringstream key;
  key << canonical(toolkit.nvcc) << to_string(*toolkit.compiler);
  for (const std::string& flag : flags) key << flag;
  for (const char* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN"}) {
    key << probe::environment(name);
  }
  for (const Path& header : matching(headers, "cuda_printf_safe/{,detail/}*.hpp")) {
    key << std::ifstream(header).rdbuf();
  }
  return key.str();
}

}  // namespace

Path build_vprintf_library(const Toolkit& toolkit, const std::vector<std::string>& flags,
                           const Path& headers) {
  Path place = place_in_cache("vprintf", all_that_it_depends_on(toolkit, flags, headers));
  const std::string name = fmt::format("lib{}.a", vprintf_library);
  if (exists(place / name)) return place;

  // A parallel make asks several times at once, so the library appears by a rename.
  create_directories(place);
  const TemporaryFolder folder(place);
  std::ofstream(folder / "vprintf.cu") << source;
  std::vector<std::string> command = {toolkit.nvcc,          "-lib",    "-rdc=true",
                                      "-Xcompiler=-fPIC",    "-Xptxas", REGISTER_CAP,
                                      folder / "vprintf.cu", "-o",      folder / name.c_str()};
  command.insert(command.end(), flags.begin(), flags.end());
  const probe::Outcome outcome = probe::Process(command).finish(seconds_to_compile);
  if (outcome.end != probe::Outcome::End::succeeded) {
    throw Refusal("nvcc cannot build the device function vprintf:\n" + outcome.output +
                  compat::fix("if you give nvcc -ccbin, give it here too",
                              "export NVCC_PREPEND_FLAGS=-ccbin=/path/to/g++"));
  }
  rename(folder / name.c_str(), place / name);
  return place;
}

}  // namespace cuda_printf_safe::cli
