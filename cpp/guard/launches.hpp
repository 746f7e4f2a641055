// What the guard does around a launch.
#pragma once

#include "guard/ledger.hpp"

namespace cuda_printf_safe::guard {

SteadyLaunch begin_steady_launch(const void* handle, driver::Stream stream);
void revise_steady_launch(const Launch& launch, driver::Result result);
driver::Result guard_launch(const Launch& launch, RealCall call);

// The same in two halves, for a call that is not ours to make. The site may be null.
Site* begin_launch(const Launch& launch);
void end_launch(const Launch& launch, Site* site, driver::Result result);

}  // namespace cuda_printf_safe::guard
