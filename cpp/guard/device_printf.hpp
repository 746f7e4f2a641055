// When the guard binds modules to the printf channel, and when it flushes the channel.
#pragma once

#include <chrono>

#include "guard/ledger.hpp"
#include "output/held_calls.hpp"

namespace cuda_printf_safe::guard {

// Before a kernel can first run in this context. For a kernel with CUDA's own printf, it applies
// BUFFER. It also binds the escaped kernels.
void prepare_printf(ContextLedger& launching, const KernelInfo& kernel);

// Nsight Compute runs a kernel several times within its launch call, and it must print once.
bool launches_may_be_replayed();
driver::Result launch_with_output_held(RealCall call);

// The program holds this CUkernel, and may run it in any context by a route that we do not see.
void kernel_escaped(const void* handle);

// For what the context's kernels print from now on; "" is no kernel that we know of.
void label_printf(ContextLedger& context, const std::string& kernel);
void mute_printf(ContextLedger& context, bool muted);

// The text of cuPrintf; null until a kernel has had the lossless printf.
output::HeldCalls* held_printf();

// The host is about to wait for kernels, which may be waiting for the reader.
void expect_printf(bool for_all_kernels);

// Writes out what finished kernels have printed.
void flush_printf();
void flush_printf(output::Release due);

// The same after a fault, which leaves unfinished records behind.
void finish_printf(ContextLedger& context);

// The same for the contexts that have been destroyed, whose rings are then freed.
void release_printf_of_dead_contexts();

// The same when the process may end next, also for what lies behind a call that was never finished.
// It does not call the driver.
void salvage_printf(output::Release due);

// A signal handler runs in the midst of this thread's flush, which cannot go on until it returns.
bool printf_is_interrupted();

// Whether calls were dropped, or a module could not be bound.
bool printf_has_failed();

// Dropped calls, and settings that let nothing through or had nothing to act on.
void report_missing_printf();

// The time for which a slow consumer has held up the output.
std::chrono::nanoseconds printf_stalled_time();

}  // namespace cuda_printf_safe::guard
