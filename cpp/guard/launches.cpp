#include "guard/launches.hpp"

#include <optional>

#include "driver/constants.hpp"
#include "driver/scopes.hpp"
#include "guard/device_printf.hpp"
#include "guard/diagnosis.hpp"
#include "guard/exit.hpp"
#include "guard/failures.hpp"
#include "guard/images.hpp"
#include "guard/launch_turn.hpp"
#include "guard/launch_waits.hpp"
#include "guard/observation.hpp"
#include "guard/settings.hpp"

namespace cuda_printf_safe::guard {
namespace {

Site* known_site(const void* handle, driver::Stream stream) {
  ContextLedger* context = context_of(stream);
  return context != nullptr ? context->find_site(handle) : nullptr;
}

// A CUkernel runs in its stream's context, which need not be current and has a module of its own.
[[gnu::cold, gnu::noinline]] KernelInfo describe_kernel(const Launch& launch) {
  if (launch.kind == LaunchKind::graph) return {};
  std::optional<driver::CurrentContext> current;
  if (const ContextLedger* context = context_of(launch.stream)) current.emplace(context->handle);
  return describe_handle(*launch.frontend, launch.handle);
}

// Null if the launch is bound to fail, or if the call itself makes a context current.
[[gnu::cold, gnu::noinline]] Site* new_site(const Launch& launch, const KernelInfo& kernel) {
  pin_image(launch.frontend);  // a context keeps it, to name its errors
  ContextLedger* context = context_of(launch.stream);
  if (context == nullptr || kernel.load_error != driver::error::none) return nullptr;
  renew_exit_handler();
  prepare_printf(*context, kernel);
  return &context->add_site(launch, kernel);
}

void end_at(Site& site, const Launch& launch, driver::Result result) {
  arm_exit_handler();
  if (result == driver::error::none) {
    record_and_wait(site, launch.stream);
  } else if (settings().launches_block && is_fault(result) && !site.context->faulted) {
    site.context->record_launch(site, launch.stream);
    check_for_fault(*site.context, result);
  } else {
    launch_failed(launch, site.kernel, site.context, result);
  }
}

[[gnu::cold, gnu::noinline]] void end_without_site(const Launch& launch, const KernelInfo& kernel,
                                                   driver::Result result) {
  arm_exit_handler();
  ContextLedger* context = context_of(launch.stream);
  if (result != driver::error::none) {
    launch_failed(launch, kernel, context, result);
  } else if (context != nullptr) {
    record_and_wait(context->add_site(launch, kernel), launch.stream);
  }
}

driver::Result launch_with_care(Site& site, const Launch& launch, RealCall call) {
  wait_before_launch(site, launch.stream);
  const LaunchTurn turn(site, launch.stream);
  const driver::Result result = launches_may_be_replayed() ? launch_with_output_held(call) : call();
  end_at(site, launch, result);
  site.is_steady = site.needs_no_wait && !is_observed() && !launches_may_be_replayed();
  return result;
}

}  // namespace

// A launch pushes our code out of the processor's caches, so its cost is the lines that it touches:
// all that a steady launch needs is gathered here, and the rest is marked cold.
[[gnu::hot, gnu::flatten]] SteadyLaunch begin_steady_launch(const void* handle,
                                                            driver::Stream stream) {
  Site* site = in_forked_child() ? nullptr : known_site(handle, stream);
  if (__builtin_expect(site == nullptr || !site->is_steady, 0)) return {};
  arm_exit_handler();
  return {&site->context->epoch(), site->context->record_launch(*site, stream)};
}

void revise_steady_launch(const Launch& launch, driver::Result result) {
  end_launch(launch, known_site(launch.handle, launch.stream), result);
}

driver::Result guard_launch(const Launch& launch, RealCall call) {
  if (in_forked_child()) return call();
  const OwnCalls own;  // also when unobserved, since this call may start CUDA and with it `run`
  Site* site = known_site(launch.handle, launch.stream);
  const KernelInfo kernel = site != nullptr ? site->kernel : describe_kernel(launch);
  if (site == nullptr) site = new_site(launch, kernel);
  if (site != nullptr) return launch_with_care(*site, launch, call);
  const driver::Result result = call();
  end_without_site(launch, kernel, result);
  return result;
}

Site* begin_launch(const Launch& launch) {
  Site* site = known_site(launch.handle, launch.stream);
  if (site == nullptr) site = new_site(launch, describe_kernel(launch));
  if (site != nullptr) wait_before_launch(*site, launch.stream);
  return site;
}

void end_launch(const Launch& launch, Site* site, driver::Result result) {
  if (site != nullptr) return end_at(*site, launch, result);
  end_without_site(launch, describe_kernel(launch), result);
}

}  // namespace cuda_printf_safe::guard
