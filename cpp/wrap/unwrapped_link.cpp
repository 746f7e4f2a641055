// An injected archive holds the runtime, so it also links by its bare path, as through pkg-config
// or find_library. Nothing is wrapped then, and no kernel is ever bound to the ring.
#include "base/report.hpp"

extern "C" [[gnu::weak]] int cudaRuntimeGetVersion(int* version);
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void* __real___cudaRegisterFatBinary(const void* wrapper);

namespace cuda_printf_safe::wrap {
namespace {

[[gnu::constructor]] void warn_of_unwrapped_link() {
  const bool has_cudart = &cudaRuntimeGetVersion != nullptr;
  if (!has_cudart || &__real___cudaRegisterFatBinary != nullptr) return;
  report(Severity::warning,
         {"a static library that was built with CudaPrintfSafe is linked without its linker flags, "
          "so what its kernels print is lost",
          "link its exported CMake target, or build it with -DCudaPrintfSafe_PRINTF=builtin"});
}

}  // namespace
}  // namespace cuda_printf_safe::wrap
