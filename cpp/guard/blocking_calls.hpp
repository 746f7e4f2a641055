// The program's own waits, after which output is due and a fault may be known.
#pragma once

#include "guard/ledger.hpp"

namespace cuda_printf_safe::guard {

driver::Result guard_blocking_call(Waited waited, RealCall call);

// Its halves, for a call that is not ours to make. The epoch is 0 if the call settles none.
Epoch begin_blocking_call(Waited waited);
void end_blocking_call(Epoch epoch, driver::Result result);

}  // namespace cuda_printf_safe::guard
