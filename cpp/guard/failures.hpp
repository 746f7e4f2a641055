// Reports failures, and remembers what they mean for the exit status.
#pragma once

#include "guard/ledger.hpp"

namespace cuda_printf_safe::guard {

// `context` is null where none could be made.
void launch_failed(const Launch& launch, const KernelInfo& kernel, ContextLedger* context,
                   driver::Result error);

// Reports the result of any call in this context, if it is the first news of a fault.
void check_for_fault(ContextLedger& context, driver::Result result);

// A stream or an event that returned this fault need not be the current context's. Null if there
// is no context to blame.
ContextLedger* context_with_fault(driver::Result fault);

void failure_noticed(driver::Result error);

// Whether ON_ERROR wants a successful exit turned into a failing one.
bool exit_must_fail();

}  // namespace cuda_printf_safe::guard
