#include "guard/teardown.hpp"

#include "driver/machine.hpp"
#include "guard/device_printf.hpp"
#include "guard/exit.hpp"
#include "guard/failures.hpp"
#include "guard/observation.hpp"
#include "guard/wait.hpp"

namespace cuda_printf_safe::guard {
namespace {

using Ledgers = std::vector<ContextLedger*>;

Ledgers contexts_of(const Ending& ending) {
  Ledgers found;
  for (ContextLedger* context : live_contexts()) {
    const bool ends = ending.context != nullptr
                          ? context->handle == ending.context
                          : context->device == ending.device && context->ends_with_primary();
    if (ends) found.push_back(context);
  }
  return found;
}

// A context's end waits for all its kernels, so we add no wait. Where it may go on, one of ours
// could deadlock or break a capture.
void look_for_faults(const Ledgers& contexts, bool may_go_on) {
  for (ContextLedger* context : contexts) {
    if (!context->has_launches()) continue;
    check_for_fault(*context, may_go_on ? known_error(*context) : synchronize(*context));
  }
}

}  // namespace

driver::Result guard_teardown(const Ending& ending, RealCall call) {
  if (in_forked_child()) return call();
  const OwnCalls own;
  const Ledgers contexts = contexts_of(ending);
  look_for_faults(contexts, ending.may_go_on);
  const driver::Result result = call();
  // CUDA 11's driver has no ids by which we would see this later.
  const bool have_ended = ending.context != nullptr ? result == driver::error::none
                                                    : driver::primary_is_inactive(ending.device);
  if (have_ended) {
    for (ContextLedger* context : contexts) context->destroyed = true;
  }
  release_printf_of_dead_contexts();
  return result;
}

void wait_for_ending_contexts(const Ending& ending) {
  look_for_faults(contexts_of(ending), ending.may_go_on);
}

}  // namespace cuda_printf_safe::guard
