// The end of a context, which would take the news of a fault with it.
#pragma once

#include "guard/guard.hpp"

namespace cuda_printf_safe::guard {

driver::Result guard_teardown(const Ending& ending, RealCall call);

// Its first half, for a call that is not ours to make.
void wait_for_ending_contexts(const Ending& ending);

}  // namespace cuda_printf_safe::guard
