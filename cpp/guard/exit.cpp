#include "guard/exit.hpp"

#include <pthread.h>
#include <sysexits.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "driver/constants.hpp"
#include "guard/device_printf.hpp"
#include "guard/diagnosis.hpp"
#include "guard/failures.hpp"
#include "guard/images.hpp"
#include "guard/naming.hpp"
#include "guard/observation.hpp"
#include "guard/settings.hpp"
#include "guard/wait.hpp"

namespace cuda_printf_safe::guard {
namespace {

constexpr std::chrono::milliseconds patience = std::chrono::seconds(2);

std::atomic<bool> armed{false};
std::atomic<bool> wait_is_due{false};
std::atomic<int> handlers{0};
std::atomic<bool> forked{false};
std::atomic<std::thread::id> exiting_thread{std::thread::id()};

// A slow consumer slows a printing kernel, so a successful exit does not count the time it takes.
class ExitClock {
 public:
  explicit ExitClock(bool succeeding) : succeeding_(succeeding) {}

  driver::Result wait_for(const ContextWait& wait, std::chrono::milliseconds limit) const {
    for (;;) {
      const driver::Result result = wait.until(start() + limit);
      if (result != driver::error::not_ready || start() + limit <= Clock::now()) return result;
    }
  }

 private:
  Clock::time_point start() const {
    return succeeding_ ? began_ + (printf_stalled_time() - stalled_before_) : began_;
  }

  const bool succeeding_;
  const Clock::time_point began_ = Clock::now();
  const std::chrono::nanoseconds stalled_before_ = printf_stalled_time();
};

void finish(ContextLedger& context, const ContextWait& wait, const ExitClock& clock,
            std::chrono::milliseconds limit) {
  const auto awaited = [&] {
    return list_text(context.unsettled_sites()) + " on " + gpu_text(context.device);
  };
  if (limit > patience && clock.wait_for(wait, patience) == driver::error::not_ready) {
    report(Severity::warning,
           {"waiting up to " + to_text(limit) + " at exit for " + awaited(), {}});
  }
  const driver::Result result = clock.wait_for(wait, limit);
  check_for_fault(context, result);
  if (result == driver::error::not_ready) {
    report(Severity::warning,
           {"gave up after " + to_text(limit) + " at exit waiting for " + awaited() +
                "; output may be missing",
            "call cudaDeviceSynchronize first, or raise CUDA_PRINTF_SAFE_TIMEOUT; for a kernel "
            "that is meant never to end, set CUDA_PRINTF_SAFE_SYNC=never"});
  } else if (result != driver::error::none && !is_fault(result)) {
    report(Severity::warning, {"could not wait at exit for " + awaited() + ": " +
                                   error_text(context.frontend, result) + "; output may be missing",
                               "end any stream capture, and call cudaDeviceSynchronize first"});
  }
}

void finish_kernels(bool succeeding) {
  const auto limit = succeeding ? settings().timeout : std::min(settings().timeout, patience);
  const ExitClock clock(succeeding);
  std::vector<std::pair<ContextLedger*, ContextWait>> waits;
  for (ContextLedger* context : live_contexts()) {
    if (context->has_launches()) waits.emplace_back(context, ContextWait(*context));
  }
  for (const auto& [context, wait] : waits) finish(*context, wait, clock, limit);
}

void deliver_output(bool succeeding) {
  const OwnCalls own;
  if (printf_is_interrupted()) {
    return report(Severity::warning,
                  {"a signal handler called exit while printf output was being written; output "
                   "may be missing",
                   "set a flag in the handler, and exit after it has returned"});
  }
  if (wait_is_due.exchange(false) && settings().sync != Sync::never) finish_kernels(succeeding);
  salvage_printf(output::Release::everything);
}

// The handler that runs first waits, and the one that runs last sets the status.
void at_exit(int status, void* /*unused*/) {
  if (in_forked_child()) return;
  exiting_thread = std::this_thread::get_id();
  armed = false;  // a later handler or destructor may launch again
  const bool succeeding = (status & 0xFF) == 0;
  deliver_output(succeeding);
  if (--handlers > 0) return;
  report_missing_printf();
  report_repeats();
  // glibc goes on with the remaining handlers and destructors, and ends with the new status.
  if (succeeding && exit_must_fail() && (is_observed() || executable_is_injected()))
    std::exit(EX_SOFTWARE);
}

[[gnu::cold, gnu::noinline]] void add_exit_handler() {
  // glibc runs a new handler next, so threads that go on launching would never let the exit end.
  const std::thread::id exiting = exiting_thread;
  if (exiting != std::thread::id() && exiting != std::this_thread::get_id()) return;
  if (armed.exchange(true)) return;
  wait_is_due = true;
  ++handlers;
  on_exit(at_exit, nullptr);
}

// A library's constructor may have launched already. Its handler runs after all destructors.
[[gnu::constructor]] void on_load() {
  renew_exit_handler();
  pthread_atfork(nullptr, nullptr, [] { forked = handlers > 0; });
}

}  // namespace

void arm_exit_handler() {
  if (!armed.load(std::memory_order_relaxed)) add_exit_handler();
}

void renew_exit_handler() { armed = false; }

bool in_forked_child() { return forked.load(std::memory_order_relaxed); }

}  // namespace cuda_printf_safe::guard
