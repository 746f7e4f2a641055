#include "guard/wait.hpp"

#include <memory>
#include <thread>

#include "base/thread.hpp"
#include "driver/scopes.hpp"
#include "guard/observation.hpp"

namespace cuda_printf_safe::guard {
namespace {

using namespace std::chrono_literals;

driver::Result poll(driver::Event event, Clock::time_point deadline) {
  const auto spin_until = Clock::now() + 2ms;
  for (;;) {
    const driver::Result result = driver::api().event_query(event);
    const auto now = Clock::now();
    if (result != driver::error::not_ready || now >= deadline) return result;
    if (now >= spin_until) std::this_thread::sleep_for(100us);
  }
}

}  // namespace

bool is_capturing(driver::Stream stream) {
  int status = 0;
  return driver::api().stream_is_capturing(stream, &status) == driver::error::capture_implicit ||
         status != 0;
}

// An event, because another thread may add endless work to the stream while we wait.
driver::Result wait_for_stream(ContextLedger& context, driver::Stream stream,
                               Clock::time_point deadline) {
  const driver::Api& api = driver::api();
  const driver::CurrentContext current(context.handle);
  const driver::RelaxedCapture relaxed;
  const Epoch epoch = context.begin_wait();
  driver::Event event = nullptr;
  driver::Result result = api.event_create(&event, driver::event_disable_timing);
  if (result != driver::error::none) return result;
  result = api.event_record(event, stream);
  if (result == driver::error::none) result = poll(event, deadline);
  // This returns at once; unlike a query, it flushes CUDA's own printf.
  if (result != driver::error::not_ready) api.event_synchronize(event);
  api.event_destroy(event);
  if (result == driver::error::none) context.settle_stream(stream, epoch);
  return result;
}

driver::Result known_error(const ContextLedger& context) {
  const driver::Api& api = driver::api();
  const driver::CurrentContext current(context.handle);
  const driver::RelaxedCapture relaxed;
  driver::Event event = nullptr;
  driver::Result result = api.event_create(&event, driver::event_disable_timing);
  if (result != driver::error::none) return result;
  result = api.event_query(event);
  api.event_destroy(event);
  return result;
}

driver::Result synchronize(ContextLedger& context) {
  const OwnCalls own;
  const driver::CurrentContext current(context.handle);
  const Epoch epoch = context.begin_wait();
  const driver::Result result = driver::api().context_synchronize();
  if (result == driver::error::none) context.settle_all(epoch);
  return result;
}

ContextWait::ContextWait(ContextLedger& context) {
  auto promise = std::make_shared<std::promise<driver::Result>>();
  result_ = promise->get_future();
  const bool started =
      start_thread([&context, promise] { promise->set_value(synchronize(context)); });
  if (!started) promise->set_value(driver::error::out_of_memory);
}

driver::Result ContextWait::until(Clock::time_point deadline) const {
  const bool ready = result_.wait_until(deadline) == std::future_status::ready;
  return ready ? result_.get() : driver::error::not_ready;
}

}  // namespace cuda_printf_safe::guard
