#include "inject/calls.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <utility>

#include "base/run_log.hpp"
#include "guard/frontends.hpp"
#include "guard/images.hpp"
#include "inject/loads.hpp"

namespace cuda_printf_safe::inject {
namespace {

using driver::Result;
using guard::DefaultStream;
using guard::LaunchKind;
using guard::Waited;

constexpr DefaultStream legacy = DefaultStream::legacy;
constexpr DefaultStream per_thread = DefaultStream::per_thread;

// What a call's second callback needs from its first. cudart's launch encloses the driver's.
struct InFlight {
  LaunchKind kind = LaunchKind::call;
  bool in_runtime = false;
  bool reached_driver = false;
  void* site = nullptr;
  std::uint64_t wait = 0;
};
thread_local InFlight in_flight;

std::atomic<bool> launches_by_runtime{false};

const guard::Observer& observer() { return *guard::process_guard().observer; }

template <typename Parameters>
const Parameters& parameters_of(const ApiCall& call) {
  return *static_cast<const Parameters*>(call.parameters);
}

Result result_of(const ApiCall& call) { return *static_cast<const Result*>(call.returned); }

void launch(const ApiCall& call, LaunchKind kind, const void* handle, driver::Stream stream,
            const guard::Shape& shape) {
  InFlight& flight = in_flight;
  if (handle == nullptr && flight.in_runtime) return;  // it did not load, which cudart knows better
  const guard::Launch launch{&guard::driver_frontend, kind, handle, stream, shape};
  if (call.has_returned != 0) return observer().after_launch(launch, flight.site, result_of(call));
  flight.reached_driver = true;
  flight.site = observer().before_launch(launch);
}

template <DefaultStream meaning>
void driver_launch(const ApiCall& call) {
  const auto& given = parameters_of<DriverLaunch>(call);
  launch(call, in_flight.kind, given.kernel, resolve(given.stream, meaning),
         {given.grid, given.block, given.shared});
}

template <DefaultStream meaning>
void configured_launch(const ApiCall& call) {
  const auto& given = parameters_of<ConfiguredLaunch<guard::DriverConfig>>(call);
  const auto config = given.config != nullptr ? *given.config : guard::DriverConfig{};
  launch(call, in_flight.kind, given.kernel, resolve(config.stream, meaning),
         {config.grid, config.block, config.shared});
}

template <DefaultStream meaning>
void graph_launch(const ApiCall& call) {
  const auto& given = parameters_of<GraphLaunch>(call);
  launch(call, LaunchKind::graph, guard::key_of_graph(given.graph), resolve(given.stream, meaning),
         {});
}

// CUPTI has been known to leave the name unset. Linux reads it as a path, without crashing.
const char* kernel_name_in(const ApiCall& call) {
  const char* name = call.symbol_name;
  return name == nullptr || (access(name, F_OK) != 0 && errno == EFAULT) ? nullptr : name;
}

// It reports what cudart refuses by itself.
void runtime_launch(const ApiCall& call, LaunchKind kind, const void* kernel,
                    const guard::Shape& shape) {
  InFlight& flight = in_flight;
  if (call.has_returned == 0) {
    if (!launches_by_runtime.load(std::memory_order_relaxed)) launches_by_runtime = true;
    flight = {kind, true};
    return;
  }
  const Result result = result_of(call);
  const InFlight ended = std::exchange(flight, {});
  // If one entry point of cudart calls another, the inner one has spoken for both.
  if (!ended.in_runtime || ended.reached_driver || result == driver::error::none) return;
  guard::Refusal refusal = last_failed_load();
  const bool is_the_cause =
      refusal.error == result || (refusal.error != driver::error::none && kernel == nullptr);
  if (!is_the_cause) refusal = {kernel_name_in(call), nullptr, result};
  observer().refused({&guard::driver_frontend, kind, kernel, nullptr, shape}, refusal);
}

// CUPTI documents no parameters for CUDA 13's entry point.
void chevrons(const ApiCall& call) {
  const bool is_needed = call.has_returned != 0 && result_of(call) != driver::error::none;
  const auto given = is_needed && call.parameters != nullptr ? parameters_of<RuntimeLaunch>(call)
                                                             : RuntimeLaunch{};
  runtime_launch(call, LaunchKind::chevrons, given.kernel, {given.grid, given.block, given.shared});
}

void cooperative_call(const ApiCall& call) {
  const auto& given = parameters_of<RuntimeLaunch>(call);
  runtime_launch(call, LaunchKind::call, given.kernel, {given.grid, given.block, given.shared});
}

void runtime_call(const ApiCall& call) {
  const auto& given = parameters_of<ConfiguredLaunch<guard::RuntimeConfig>>(call);
  runtime_launch(call, LaunchKind::call, given.kernel,
                 given.config != nullptr ? given.config->shape : guard::Shape{});
}

void notice(Result error) {
  if (error != driver::error::none) observer().noticed(error);
}

template <Waited waited>
void waits(const ApiCall& call) {
  if (call.has_returned == 0) {
    in_flight.wait = observer().before_wait(waited);
    return;
  }
  observer().after_wait(in_flight.wait, result_of(call));
  // The driver keeps no last error, so returning one is all that it does to have it noticed.
  if (!launches_by_runtime) notice(result_of(call));
}

driver::Context current_context() {
  driver::Context current = nullptr;
  driver::api().context_current(&current);
  return current;
}

void waits_for_context(const ApiCall& call) {
  const auto named = parameters_of<driver::Context>(call);
  if (named == nullptr || named == current_context()) return waits<Waited::whole_context>(call);
  waits<Waited::some_work>(call);
}

void context_ends(const ApiCall& call) {
  if (call.has_returned != 0) return;
  observer().before_teardown(guard::ending_of(parameters_of<driver::Context>(call)));
}

void device_resets(const ApiCall& call) {
  if (call.has_returned != 0) return;
  observer().before_teardown({nullptr, parameters_of<driver::Device>(call)});
}

void device_is_released(const ApiCall& call) {
  if (call.has_returned != 0) return;
  observer().before_teardown(guard::ending_of_release(parameters_of<driver::Device>(call)));
}

void current_device_resets(const ApiCall& call) {
  if (call.has_returned == 0) observer().before_teardown(guard::ending_of_current_device());
}

void returns_last_error(const ApiCall& call) {
  if (call.has_returned != 0) notice(result_of(call));
}

void describes_error(const ApiCall& call) {
  if (call.has_returned == 0) notice(parameters_of<Result>(call));
}

// Libraries try images that may not fit, so a failed load counts only once it is put into words.
void describes_driver_error(const ApiCall& call) {
  if (call.has_returned == 0 && claim_failed_load(parameters_of<Result>(call))) {
    observer().refused({&guard::driver_frontend, LaunchKind::call, nullptr, nullptr, {}},
                       last_failed_load());
  }
  describes_error(call);
}

void loads(const ApiCall& call) {
  if (call.has_returned != 0) note_load(result_of(call), nullptr, nullptr);
}

void loads_library(const ApiCall& call) {
  if (call.has_returned == 0) return;
  const auto& given = parameters_of<Load>(call);
  const Result result = result_of(call);
  if (result == driver::error::none) return note_library(*given.code, given.image);
  note_load(result, nullptr, nullptr);
}

void looks_up(const ApiCall& call) {
  const auto& given = parameters_of<Lookup>(call);
  if (call.has_returned != 0) note_load(result_of(call), given.code, given.name);
}

void unloads(const ApiCall& call) {
  if (call.has_returned != 0) return;
  forget_library(parameters_of<const void*>(call));
  guard::process_guard().unloading();
}

void on_resource(std::uint32_t id, driver::Context context) {
  if (id == context_is_ending) return observer().context_ends(context);
  log_for_run(RunEvent::started);
  if (context == current_context()) observer().context_created();
}

}  // namespace

[[gnu::hot]] void on_call(void* /*unused*/, Domain domain, std::uint32_t id, const void* data) {
  if (domain == Domain::resource)
    return on_resource(id, *static_cast<const driver::Context*>(data));
  const ApiCall& call = *static_cast<const ApiCall*>(data);
#define HANDLE(name, id, handler) \
  case id:                        \
    return handler(call);
  // NOLINTBEGIN(bugprone-branch-clone)
  if (domain == Domain::driver) {
    switch (id) { CUDA_PRINTF_SAFE_OBSERVED_DRIVER_CALLS(HANDLE) }
  } else if (domain == Domain::runtime) {
    switch (id) { CUDA_PRINTF_SAFE_OBSERVED_RUNTIME_CALLS(HANDLE) }
  }
  // NOLINTEND(bugprone-branch-clone)
}

void enable_calls(EnableCallback* enable, Subscriber subscriber) {
  observer().start();
  enable(1, subscriber, Domain::resource, context_created);
  enable(1, subscriber, Domain::resource, context_is_ending);
#define ID(name, id, handler) std::uint32_t{id},
  for (const std::uint32_t id : {CUDA_PRINTF_SAFE_OBSERVED_DRIVER_CALLS(ID)}) {
    enable(1, subscriber, Domain::driver, id);
  }
  for (const std::uint32_t id : {CUDA_PRINTF_SAFE_OBSERVED_RUNTIME_CALLS(ID)}) {
    enable(1, subscriber, Domain::runtime, id);
  }
}

}  // namespace cuda_printf_safe::inject
