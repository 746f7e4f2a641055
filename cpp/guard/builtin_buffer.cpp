#include "guard/builtin_buffer.hpp"

#include "base/report.hpp"
#include "driver/machine.hpp"
#include "driver/scopes.hpp"
#include "guard/naming.hpp"
#include "guard/settings.hpp"

namespace cuda_printf_safe::guard {

driver::Result size_builtin_buffer() {
  constexpr std::size_t bytes_under_run = std::size_t{256} << 20;
  const driver::RelaxedCapture relaxed;
  const std::size_t wanted = settings().buffer.value_or(bytes_under_run);
  std::size_t present = 0;
  driver::api().context_get_limit(&present, driver::limit_printf_buffer);
  const bool is_enough = settings().buffer ? present == wanted : present >= wanted;
  return is_enough ? driver::error::none
                   : driver::api().context_set_limit(driver::limit_printf_buffer, wanted);
}

void size_builtin_buffer_or_warn(driver::Device gpu) {
  if (const auto error = size_builtin_buffer()) {
    report(Severity::warning,
           {"CUDA_PRINTF_SAFE_BUFFER was not applied to CUDA's own printf on " + gpu_text(gpu) +
                ": " + driver::error_name(error),
            "call cudaDeviceSetLimit(cudaLimitPrintfFifoSize, bytes) before any kernel runs"});
  }
}

}  // namespace cuda_printf_safe::guard
