#include "guard/device_printf.hpp"

#include <cstdlib>
#include <map>

#include "base/report.hpp"
#include "channel/link.hpp"
#include "driver/machine.hpp"
#include "driver/scopes.hpp"
#include "guard/builtin_buffer.hpp"
#include "guard/diagnosis.hpp"
#include "guard/launch_turn.hpp"
#include "guard/naming.hpp"
#include "guard/observation.hpp"
#include "guard/registry.hpp"
#include "guard/settings.hpp"

namespace cuda_printf_safe::guard {
namespace {

constexpr std::size_t default_ring_bytes = std::size_t{8} << 20;

struct ContextPrintf {
  std::shared_ptr<channel::Link> link;
  std::set<const void*> escaped_and_bound;
  bool builtin_is_sized = false;
};

struct PrintfState {
  std::mutex mutex;
  std::map<ContextLedger*, ContextPrintf> contexts;
  std::set<const void*> escaped;
  std::map<std::pair<std::string, int>, output::Label> labels;
};

PrintfState& printf_state() {
  static PrintfState& state = *new PrintfState;
  return state;
}

std::atomic<channel::Reader*> the_reader{nullptr};
std::atomic<bool> a_binding_failed{false};

std::uint64_t dropped_calls() {
  return the_reader != nullptr ? the_reader.load()->sink().dropped_calls() : 0;
}

bool is_new_to_printf(ContextLedger& context) {
  const std::lock_guard lock(printf_state().mutex);
  return printf_state().contexts.try_emplace(&context).second;
}

// The state must be locked.
const output::Label* lasting_label(const std::string& kernel, driver::Device device) {
  const output::Label label{kernel.empty() ? "unknown" : kernel, device};
  return &printf_state().labels.try_emplace({kernel, device}, label).first->second;
}

// Null if nothing has been bound there.
std::shared_ptr<channel::Link> existing_link(ContextLedger& context) {
  ContextLedger& owner = context.memory_owner();
  const std::lock_guard lock(printf_state().mutex);
  return printf_state().contexts[&owner].link;
}

bool is_shaped_or_filtered() {
  return settings().style.needs_origins() || !settings().filter.text.empty();
}

std::shared_ptr<channel::Link> link_of(ContextLedger& context) {
  const std::lock_guard lock(printf_state().mutex);
  if (the_reader == nullptr) {
    the_reader = new channel::Reader(output::open_destination(settings().output), settings().style);
  }
  auto& link = printf_state().contexts[&context].link;
  if (link == nullptr) {
    const Filter& filter = settings().filter;
    link = std::make_shared<channel::Link>(
        *the_reader,
        channel::Link::Options{
            settings().buffer.value_or(default_ring_bytes),
            driver::attribute_of(context.device, driver::device_attribute::has_watchdog) != 0,
            {is_shaped_or_filtered() ? 1U : 0U, filter.blocks, filter.threads},
            lasting_label("", context.device)});
  }
  return link;
}

void check_link(const std::optional<channel::Link::Failure>& failure, const ContextLedger& context,
                const char* mangled_name) {
  if (!failure || is_fault(failure->error)) return;
  a_binding_failed = true;
  report(Severity::error,
         {"printf may print nothing in " + subject_text(false, mangled_name) + " on " +
              gpu_text(context.device) + ": " + failure->step +
              " failed: " + driver::error_name(failure->error),
          "set CUDA_PRINTF_SAFE_BUFFER=64K, or build with -DCudaPrintfSafe_PRINTF=builtin or flags "
          "--builtin-printf"},
         "printf may print nothing in a kernel");
}

void bind_module(ContextLedger& context, const KernelInfo& kernel) {
  for (const BindingName* name = kernel.bindings; name != nullptr; name = name->next) {
    check_link(link_of(context)->bind(kernel.function, name->symbol, name->may_be_unloaded),
               context, kernel.mangled_name);
  }
  if (kernel.bindings != nullptr) the_reader.load()->wake();
}

void size_builtin_buffer_once(ContextLedger& context) {
  {
    const std::lock_guard lock(printf_state().mutex);
    if (std::exchange(printf_state().contexts[&context].builtin_is_sized, true)) return;
  }
  size_builtin_buffer_or_warn(context.device);
}

std::vector<const void*> take_escaped_kernels(ContextLedger& context) {
  const std::lock_guard lock(printf_state().mutex);
  auto& bound = printf_state().contexts[&context].escaped_and_bound;
  std::vector<const void*> unbound;
  if (bound.size() == printf_state().escaped.size()) return unbound;
  for (const void* handle : printf_state().escaped) {
    if (bound.insert(handle).second) unbound.push_back(handle);
  }
  return unbound;
}

// The host has just waited for one of them, at best.
bool several_streams_may_be_busy() {
  std::set<const void*> streams;
  for (ContextLedger* context : live_contexts()) {
    if (!context->has_launches()) continue;
    for (const Site* site : context->unsettled_sites()) streams.insert(site->stream);
  }
  return streams.size() > 1 || streams.count(nullptr) != 0;
}

// A kernel that still runs may be in the middle of a line, or of a launch that is being sorted.
[[gnu::noinline]] void flush_what_has_ended() {
  const BetweenTurns between_turns;
  const bool is_early =
      !between_turns || (!settings().style.prefix.empty() && several_streams_may_be_busy());
  flush_printf(is_early ? output::Release::nothing : output::Release::finished);
}

}  // namespace

void prepare_printf(ContextLedger& launching, const KernelInfo& kernel) {
  ContextLedger& context = launching.memory_owner();
  if (is_new_to_printf(context)) release_printf_of_dead_contexts();  // after a reset that we missed
  const driver::CurrentContext current(context.handle);
  const bool has_builtin = kernel.bindings == nullptr && kernel.function != nullptr;
  if (is_observed() || (has_builtin && settings().buffer)) size_builtin_buffer_once(context);
  if (kernel.function != nullptr) bind_module(context, kernel);
  for (const void* handle : take_escaped_kernels(context)) {
    const KernelInfo escaped = describe_driver_handle(handle);
    if (escaped.load_error == driver::error::none) bind_module(context, escaped);
  }
}

bool launches_may_be_replayed() {
  static const bool under_nsight_compute =
      std::getenv("NV_COMPUTE_PROFILER_PERFWORKS_DIR") != nullptr;
  return under_nsight_compute;
}

[[gnu::cold, gnu::noinline]] driver::Result launch_with_output_held(RealCall call) {
  channel::Reader* reader = the_reader;
  if (reader == nullptr) return call();
  reader->begin_hold();
  const driver::Result result = call();
  reader->end_hold();
  return result;
}

void kernel_escaped(const void* handle) {
  const std::lock_guard lock(printf_state().mutex);
  printf_state().escaped.insert(handle);
}

void label_printf(ContextLedger& context, const std::string& kernel) {
  const auto link = existing_link(context);
  if (link == nullptr) return;
  std::unique_lock lock(printf_state().mutex);
  const output::Label* label = lasting_label(kernel, context.device);
  lock.unlock();
  link->relabel(label);
}

void mute_printf(ContextLedger& context, bool muted) {
  const auto link = existing_link(context);
  if (link == nullptr) return;
  const driver::CurrentContext current(context.memory_owner().handle);
  check_link(link->set_muted(muted), context, "");
}

output::HeldCalls* held_printf() {
  return the_reader != nullptr ? &the_reader.load()->sink().held() : nullptr;
}

void expect_printf(bool for_all_kernels) {
  if (channel::Reader* reader = the_reader) reader->expect_wait(for_all_kernels);
}

void flush_printf(output::Release due) {
  if (channel::Reader* reader = the_reader) reader->flush(due);
}

void flush_printf() {
  channel::Reader* reader = the_reader;
  if (reader == nullptr) return;
  if (reader->may_hold_back() && !printf_is_interrupted()) return flush_what_has_ended();
  reader->flush(output::Release::nothing);
}

void salvage_printf(output::Release due) {
  if (printf_is_interrupted()) return;
  flush_printf(output::Release::nothing);
  if (channel::Reader* reader = the_reader) reader->salvage_stuck_rings();
  flush_printf(due);
}

bool printf_is_interrupted() { return channel::Reader::is_interrupted(); }

void finish_printf(ContextLedger& context) {
  if (printf_is_interrupted()) return;
  if (const auto link = existing_link(context)) link->finish();
}

void release_printf_of_dead_contexts() {
  if (printf_is_interrupted()) return;
  std::vector<std::shared_ptr<channel::Link>> dead;
  std::unique_lock lock(printf_state().mutex);
  auto& contexts = printf_state().contexts;
  for (auto entry = contexts.begin(); entry != contexts.end();) {
    const bool is_dead = !entry->first->is_alive();
    if (is_dead && entry->second.link != nullptr) dead.push_back(entry->second.link);
    entry = is_dead ? contexts.erase(entry) : std::next(entry);
  }
  lock.unlock();
  for (const auto& link : dead) link->release();
}

bool printf_has_failed() { return a_binding_failed || dropped_calls() > 0; }

void report_missing_printf() {
  if (const std::uint64_t calls = dropped_calls()) {
    report(Severity::error, {std::to_string(calls) + " printf calls were dropped", {}});
  }
  static std::atomic<bool> has_commented{false};
  if (!is_shaped_or_filtered() || has_commented.exchange(true)) return;
  const Filter& filter = settings().filter;
  if (the_reader == nullptr && !live_contexts().empty()) {
    report(Severity::warning, {"PREFIX, FILTER, ORDER and FORMAT do not act on CUDA's own printf, "
                               "which these kernels have",
                               "build them with find_package(CudaPrintfSafe) or cuda-printf-safe "
                               "flags, and the lossless printf"});
  } else if (the_reader != nullptr && !filter.text.empty() &&
             !the_reader.load()->has_read_anything()) {
    report(Severity::warning, {"CUDA_PRINTF_SAFE_FILTER=" + filter.text + " matched no printf call",
                               "unset it, and see who prints with "
                               "CUDA_PRINTF_SAFE_PREFIX='{kernel} {block} {thread}: '"});
  }
}

std::chrono::nanoseconds printf_stalled_time() {
  return the_reader != nullptr ? the_reader.load()->sink().stalled_time()
                               : std::chrono::nanoseconds(0);
}

}  // namespace cuda_printf_safe::guard
