#include "guard/failures.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/run_log.hpp"
#include "driver/constants.hpp"
#include "guard/device_printf.hpp"
#include "guard/diagnosis.hpp"
#include "guard/naming.hpp"
#include "guard/settings.hpp"
#include "guard/wait.hpp"

namespace cuda_printf_safe::guard {
namespace {

std::atomic<bool> any_failure{false};
std::atomic<bool> unnoticed_failure{false};

void fail(const Message& message, const std::string& topic, bool unnoticed) {
  report(Severity::error, message, topic);
  any_failure = true;
  if (unnoticed) unnoticed_failure = true;
  if (settings().on_error == OnError::abort) {
    flush_printf(output::Release::everything);
    if (ftrylockfile(stdout) == 0) std::fflush(stdout);
    std::abort();
  }
}

Message cause_of(const Launch& launch, const KernelInfo& kernel, const ContextLedger* context,
                 driver::Result error) {
  if (is_fault(error)) {
    return {"an earlier kernel faulted, and no launch works after that", "fix that fault first"};
  }
  if (auto cause = explain_machine(error, launch.frontend->toolkit_version())) return *cause;
  if (context != nullptr && launch.kind != LaunchKind::graph) {
    if (auto cause = explain_code(error, kernel.fatbin, context->device)) return *cause;
    if (auto cause = explain_shape(error, launch.shape, kernel.function, context->device)) {
      return *cause;
    }
  }
  if (error == driver::error::invalid_handle) {
    return {"the stream, or the kernel's handle, is destroyed or belongs to another GPU",
            "create the stream after cudaSetDevice, and again after cudaDeviceReset"};
  }
  return {driver_explanation(error),
          "set CUDA_LOG_FILE=stderr for the driver's own account (drivers from CUDA 12.9)"};
}

}  // namespace

[[gnu::cold, gnu::noinline]] void launch_failed(const Launch& launch, const KernelInfo& kernel,
                                                ContextLedger* context, driver::Result error) {
  if (context != nullptr) {
    check_for_fault(*context, error);
  } else if (!any_failure) {
    log_for_run(RunEvent::explained);
  }
  // Launching a kernel that did not load gives a vaguer error than the load did.
  if (kernel.load_error != driver::error::none) error = kernel.load_error;
  const std::string subject = subject_text(
      launch.kind == LaunchKind::graph, kernel.mangled_name != nullptr ? kernel.mangled_name : "");
  const std::string name = error_text(launch.frontend, error);
  const std::string place = context != nullptr ? " on " + gpu_text(context->device) : "";
  Message message = cause_of(launch, kernel, context, error);
  message.text = subject + " was not launched" + place + ": " + name + ": " + message.text;
  fail(message, is_fault(error) ? "a launch failed after the fault" : message.text,
       launch.kind == LaunchKind::chevrons);
}

[[gnu::cold, gnu::noinline]] void check_for_fault(ContextLedger& context, driver::Result result) {
  if (!is_fault(result) || context.faulted.exchange(true)) return;
  finish_printf(context);
  fail(explain_fault(context, result, settings().sync == Sync::always), {},
       context.noticed_fault != result);
}

ContextLedger* context_with_fault(driver::Result fault) {
  ContextLedger* current = context_of(nullptr);
  if (current != nullptr && known_error(*current) == fault) return current;
  for (ContextLedger* context : live_contexts()) {
    if (known_error(*context) == fault) return context;
  }
  return current;
}

void failure_noticed(driver::Result error) {
  unnoticed_failure = false;
  if (!is_fault(error)) return;
  // The program may have got this code from a call that we do not see, or in a stream's callback,
  // where the driver must not be called.
  for (ContextLedger* context : all_contexts()) context->noticed_fault = error;
  salvage_printf(output::Release::interrupted);  // many programs abort next
}

bool exit_must_fail() {
  const OnError policy = settings().on_error;
  return (policy == OnError::fail && unnoticed_failure) ||
         (policy == OnError::strict && (any_failure || printf_has_failed()));
}

}  // namespace cuda_printf_safe::guard
