#include "guard/guard.hpp"

#include "driver/constants.hpp"
#include "guard/blocking_calls.hpp"
#include "guard/builtin_buffer.hpp"
#include "guard/device_printf.hpp"
#include "guard/exit.hpp"
#include "guard/failures.hpp"
#include "guard/holding.hpp"
#include "guard/images.hpp"
#include "guard/launches.hpp"
#include "guard/observation.hpp"
#include "guard/teardown.hpp"

namespace cuda_printf_safe::guard {
namespace {

void guard_expose(const Frontend& frontend, const void* handle) {
  if (in_forked_child()) return;
  const OwnCalls own;
  ContextLedger* context = context_of(nullptr);
  // Programs update graph nodes in their inner loops.
  if (context != nullptr && context->find_site(handle) != nullptr) return;
  const KernelInfo kernel = describe_handle(frontend, handle);
  context = context_of(nullptr);
  if (context == nullptr || kernel.load_error != driver::error::none) return;
  prepare_printf(*context, kernel);
  arm_exit_handler();
  pin_image(&frontend);
  context->add_site({&frontend, LaunchKind::call, handle, nullptr, {}}, kernel);
}

void guard_expose_everywhere(const void* kernel_handle) {
  if (in_forked_child()) return;
  const OwnCalls own;
  kernel_escaped(kernel_handle);
  if (ContextLedger* context = context_of(nullptr)) {
    prepare_printf(*context, {});
    arm_exit_handler();
  }
}

void guard_unloading() {
  if (in_forked_child()) return;
  for (ContextLedger* context : live_contexts()) context->doubt_handles();
}

void guard_noticed(driver::Result error) {
  if (!in_forked_child()) failure_noticed(error);
}

void launch_refused(const Launch& launch, const Refusal& refusal) {
  KernelInfo kernel;
  kernel.mangled_name = refusal.mangled_name;
  kernel.fatbin = refusal.fatbin;
  arm_exit_handler();
  launch_failed(launch, kernel, context_of(nullptr), refusal.error);
}

// The step, unless the guard is already dealing with the call.
template <auto step, typename... Parameters>
auto if_foreign(Parameters... arguments) {
  using Result = decltype(step(arguments...));
  const OwnCalls own;
  return own.is_nested() || in_forked_child() ? Result() : step(arguments...);
}

[[gnu::hot, gnu::flatten]] void* observed_launch_begins(const Launch& launch) {
  return if_foreign<begin_launch, const Launch&>(launch);
}

[[gnu::hot, gnu::flatten]] void observed_launch_ends(const Launch& launch, void* site,
                                                     driver::Result result) {
  if_foreign<end_launch, const Launch&>(launch, static_cast<Site*>(site), result);
}

// If this fails, the first launch tries again and says why.
void observed_context_created() { size_builtin_buffer(); }

const Observer this_observer{start_observation,
                             observed_launch_begins,
                             observed_launch_ends,
                             if_foreign<launch_refused, const Launch&, const Refusal&>,
                             if_foreign<begin_blocking_call, Waited>,
                             if_foreign<end_blocking_call, Epoch, driver::Result>,
                             if_foreign<observed_context_created>,
                             if_foreign<wait_for_ending_contexts, const Ending&>,
                             if_foreign<mark_destroyed, driver::Context>,
                             if_foreign<failure_noticed, driver::Result>};

}  // namespace

const Guard this_guard{&this_registry,          &this_observer,       &this_holding,
                       begin_steady_launch,     revise_steady_launch, guard_launch,
                       guard_blocking_call,     guard_teardown,       guard_expose,
                       guard_expose_everywhere, guard_unloading,      guard_noticed};

}  // namespace cuda_printf_safe::guard
