#include "guard/launch_waits.hpp"

#include "base/report.hpp"
#include "driver/constants.hpp"
#include "guard/device_printf.hpp"
#include "guard/failures.hpp"
#include "guard/naming.hpp"
#include "guard/settings.hpp"
#include "guard/wait.hpp"

namespace cuda_printf_safe::guard {
namespace {

// What the waits of SYNC=first may still cost the process, in clock ticks.
std::atomic<Clock::rep> budget{Clock::duration(std::chrono::milliseconds(250)).count()};

bool wants_first_wait() { return settings().sync == Sync::first && budget > 0; }

void wait_within_budget(ContextLedger& context, driver::Stream stream) {
  const auto start = Clock::now();
  const driver::Result result = wait_for_stream(context, stream, start + Clock::duration(budget));
  budget -= (Clock::now() - start).count();
  check_for_fault(context, result);
  if (result == driver::error::none) flush_printf();
}

void wait_within_timeout(const Site& site, driver::Stream stream) {
  const auto timeout = settings().timeout;
  const driver::Result result = wait_for_stream(*site.context, stream, Clock::now() + timeout);
  check_for_fault(*site.context, result);
  if (result != driver::error::not_ready) return flush_printf();
  report(Severity::warning,
         {"gave up after " + to_text(timeout) + " waiting for " +
              subject_text(site.is_graph, site.name) + " on " + gpu_text(site.context->device),
          "raise CUDA_PRINTF_SAFE_TIMEOUT; if it waits for the host or for a later kernel, unset "
          "CUDA_PRINTF_SAFE_SYNC"});
}

[[gnu::cold, gnu::noinline]] void wait_for_earlier_kernels(Site& site, driver::Stream stream) {
  // Any fault that the launch then returns is its own.
  if (settings().launches_block) return check_for_fault(*site.context, known_error(*site.context));
  if (wants_first_wait() && site.context->may_be_busy(stream) && !is_capturing(stream)) {
    wait_within_budget(*site.context, stream);
  }
}

[[gnu::cold, gnu::noinline]] void record_and_wait_as_set(Site& site, driver::Stream stream) {
  const bool always = settings().sync == Sync::always;
  const bool waits = always || settings().launches_block || wants_first_wait();
  if (waits && is_capturing(stream)) {
    site.captured = true;
    return;
  }
  site.context->record_launch(site, stream);
  if (always) return wait_within_timeout(site, stream);
  if (settings().launches_block) {
    site.context->settle_stream(stream, site.context->begin_wait());
    return flush_printf();
  }
  site.needs_no_wait = true;
  if (waits) wait_within_budget(*site.context, stream);
}

}  // namespace

void wait_before_launch(Site& site, driver::Stream stream) {
  if (!site.needs_no_wait.load(std::memory_order_relaxed)) wait_for_earlier_kernels(site, stream);
}

void record_and_wait(Site& site, driver::Stream stream) {
  if (site.needs_no_wait.load(std::memory_order_relaxed)) {
    site.context->record_launch(site, stream);
  } else {
    record_and_wait_as_set(site, stream);
  }
}

}  // namespace cuda_printf_safe::guard
