#include "guard/blocking_calls.hpp"

#include "guard/device_printf.hpp"
#include "guard/diagnosis.hpp"
#include "guard/exit.hpp"
#include "guard/failures.hpp"
#include "guard/observation.hpp"

namespace cuda_printf_safe::guard {
namespace {

// What a call settles if it succeeds.
struct Settlement {
  ContextLedger* context;
  Epoch epoch;
};

Settlement before_blocking(Waited waited) {
  ContextLedger* context = waited == Waited::whole_context ? context_of(nullptr) : nullptr;
  const bool settles = context != nullptr && context->has_launches();
  expect_printf(settles);
  return settles ? Settlement{context, context->begin_wait()} : Settlement{nullptr, 0};
}

[[gnu::cold, gnu::noinline]] void blocking_call_failed(driver::Result result) {
  ContextLedger* context = is_fault(result) ? context_with_fault(result) : nullptr;
  if (context != nullptr) check_for_fault(*context, result);
}

void after_blocking(const Settlement& settlement, driver::Result result) {
  if (result != driver::error::none) {
    blocking_call_failed(result);
  } else if (settlement.context != nullptr) {
    settlement.context->settle_all(settlement.epoch);
  }
  flush_printf();
}

}  // namespace

[[gnu::hot, gnu::flatten]] driver::Result guard_blocking_call(Waited waited, RealCall call) {
  if (in_forked_child()) return call();
  const OwnCalls own;
  const Settlement settlement = before_blocking(waited);
  const driver::Result result = call();
  after_blocking(settlement, result);
  return result;
}

Epoch begin_blocking_call(Waited waited) { return before_blocking(waited).epoch; }

void end_blocking_call(Epoch epoch, driver::Result result) {
  after_blocking({epoch != 0 ? context_of(nullptr) : nullptr, epoch}, result);
}

}  // namespace cuda_printf_safe::guard
