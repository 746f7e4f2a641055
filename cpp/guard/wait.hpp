// Waits for the GPU. Those with a deadline return error::not_ready when it passes.
#pragma once

#include <chrono>
#include <future>

#include "guard/ledger.hpp"

namespace cuda_printf_safe::guard {

using Clock = std::chrono::steady_clock;

// True also where a wait on this stream would break another stream's capture.
bool is_capturing(driver::Stream stream);

// For the work now in a stream that is not capturing.
driver::Result wait_for_stream(ContextLedger& context, driver::Stream stream,
                               Clock::time_point deadline);

// The fault that the context has had so far, if any. It neither waits nor touches a stream.
driver::Result known_error(const ContextLedger& context);

// For all work in a context, without a bound.
driver::Result synchronize(ContextLedger& context);

// The driver has no bounded form of synchronize, so a thread does the waiting.
class ContextWait {
 public:
  explicit ContextWait(ContextLedger& context);
  driver::Result until(Clock::time_point deadline) const;

 private:
  std::shared_future<driver::Result> result_;
};

}  // namespace cuda_printf_safe::guard
