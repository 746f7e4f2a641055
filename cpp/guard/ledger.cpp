#include "guard/ledger.hpp"

#include <algorithm>
#include <array>

#include "driver/constants.hpp"
#include "driver/machine.hpp"
#include "driver/scopes.hpp"

namespace cuda_printf_safe::guard {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

struct Contexts {
  std::mutex mutex;
  std::vector<ContextLedger*> all;
};

Contexts& contexts() {
  static Contexts& state = *new Contexts;
  return state;
}

constexpr unsigned long long no_id = ~0ULL;

// A reset keeps the primary context's handle and changes its id. CUDA 11's driver has no ids.
// Never ask about null: that fails after a fault, and with no context compute-sanitizer reports it.
unsigned long long id_of(driver::Context context) {
  unsigned long long id = 0;
  const driver::Result result = driver::api().context_id(context, &id);
  return result == driver::error::none || result == driver::error::not_found ? id : no_id;
}

// Launching threads share these values; leaving them unwritten keeps the cache line shared.
void raise_to(std::atomic<Epoch>& value, Epoch epoch) {
  Epoch seen = value.load(relaxed);
  while (seen < epoch && !value.compare_exchange_weak(seen, epoch, relaxed)) {
  }
}

[[gnu::cold, gnu::noinline]] ContextLedger* find_or_add(driver::Context handle,
                                                        unsigned long long id) {
  const std::lock_guard lock(contexts().mutex);
  auto& all = contexts().all;
  for (auto known = all.rbegin(); known != all.rend(); ++known) {
    if ((*known)->handle != handle || (*known)->destroyed) continue;
    if ((*known)->id == id) return *known;
    (*known)->destroyed = true;
  }
  const driver::CurrentContext current(handle);
  driver::Device device = 0;
  driver::api().context_device(&device);
  return all.emplace_back(new ContextLedger(handle, id, device));
}

// Only a stream can say, and asking the legacy one would break a blocking stream's capture.
bool current_context_is_green() {
  const driver::Api& api = driver::api();
  const driver::RelaxedCapture harmless_to_captures;
  driver::Stream stream = nullptr;
  void* green = nullptr;
  if (api.stream_create(&stream, driver::stream_non_blocking) != driver::error::none) return false;
  api.stream_green_context(stream, &green);
  api.stream_destroy(stream);
  return green != nullptr;
}

}  // namespace

Site* ContextLedger::find_site(const void* kernel_handle) const {
  Site* site = sites_.find(kernel_handle);
  return site != nullptr && !site->doubted.load(relaxed) ? site : nullptr;
}

Site& ContextLedger::add_site(const Launch& launch, const KernelInfo& kernel) {
  frontend = launch.frontend;
  const std::lock_guard lock(mutex_);
  const char* name = kernel.mangled_name != nullptr ? kernel.mangled_name : "";
  Site* site = sites_.find(launch.handle);
  if (site == nullptr || site->name != name || site->kernel.function != kernel.function) {
    site = &sites_.add(this, launch, name, kernel);
  }
  site->doubted = false;
  return *site;
}

void ContextLedger::doubt_handles() {
  const std::lock_guard lock(mutex_);
  for (Site* site : sites_.all()) site->doubted = true;
}

[[gnu::cold, gnu::noinline]] void ContextLedger::change_stream(Site& site, const void* stream) {
  const std::lock_guard lock(mutex_);
  site.stream = site.launched_in > settled_on(site.stream) ? nullptr : stream;
}

Epoch ContextLedger::record_launch(Site& site, driver::Stream stream) {
  const void* key = stream_key(stream);
  const void* last = site.stream.load(relaxed);
  if (last != key && last != nullptr) change_stream(site, key);
  const Epoch now = epoch_.load(relaxed);
  raise_to(site.launched_in, now);
  raise_to(last_launch_, now);
  return now;
}

void ContextLedger::settle_stream(driver::Stream stream, Epoch epoch) {
  const std::lock_guard lock(mutex_);
  settled_streams_[stream_key(stream)] = epoch;
}

Epoch ContextLedger::settled_on(const void* stream) const {
  const auto found = settled_streams_.find(stream);
  return std::max(settled_.load(), found != settled_streams_.end() ? found->second : 0);
}

bool ContextLedger::may_be_busy(driver::Stream stream) {
  const std::lock_guard lock(mutex_);
  return last_launch_ > settled_on(stream_key(stream));
}

std::vector<const Site*> ContextLedger::unsettled_sites() {
  const std::lock_guard lock(mutex_);
  std::vector<std::pair<Epoch, const Site*>> launches;
  for (const Site* site : sites_.all()) {
    const Epoch epoch = site->launched_in;
    if (epoch > settled_on(site->stream)) launches.emplace_back(epoch, site);
  }
  std::sort(launches.rbegin(), launches.rend());
  std::vector<const Site*> found;
  found.reserve(launches.size());
  for (const auto& launch : launches) found.push_back(launch.second);
  return found;
}

std::vector<const Site*> ContextLedger::captured_sites() {
  const std::lock_guard lock(mutex_);
  std::vector<const Site*> found;
  for (const Site* site : sites_.all()) {
    if (site->captured) found.push_back(site);
  }
  return found;
}

bool ContextLedger::is_alive() const { return !destroyed && id_of(handle) == id; }

ContextLedger& ContextLedger::memory_owner() {
  if (memory_owner_ != nullptr) return *memory_owner_;
  const driver::Api& api = driver::api();
  const driver::CurrentContext current(handle);
  ContextLedger* owner = this;
  driver::Context primary = nullptr;
  if (driver::primary_is_inactive(device)) {
    stands_alone_ = true;
  } else if (api.primary_retain(&primary, device) == driver::error::none) {
    if (primary != handle && current_context_is_green())
      owner = find_or_add(primary, id_of(primary));
    stands_alone_ = owner->handle != primary;
    api.primary_release(device);
  }
  memory_owner_ = owner;
  return *owner;
}

bool ContextLedger::ends_with_primary() { return !memory_owner().stands_alone_; }

ContextLedger* context_of(driver::Stream stream) {
  const driver::Api& api = driver::api();
  driver::Context handle = nullptr;
  if (reinterpret_cast<std::uintptr_t>(stream) <= driver::stream_per_thread ||
      api.stream_context(stream, &handle) != driver::error::none) {
    api.context_current(&handle);
  }
  const auto id = handle != nullptr ? id_of(handle) : no_id;
  if (id == no_id) return nullptr;
  // In a shared library this is quicker than thread-local storage.
  static std::array<std::atomic<ContextLedger*>, 64> recent;
  std::atomic<ContextLedger*>& cached = recent[scatter(handle) % recent.size()];
  ContextLedger* context = cached;
  if (context == nullptr || context->handle != handle || context->id != id || context->destroyed) {
    cached = context = find_or_add(handle, id);
  }
  return context;
}

std::vector<ContextLedger*> all_contexts() {
  const std::lock_guard lock(contexts().mutex);
  return contexts().all;
}

// The driver is asked without the lock, which mark_destroyed takes from within the driver.
std::vector<ContextLedger*> live_contexts() {
  std::vector<ContextLedger*> live = all_contexts();
  const auto is_dead = [](const ContextLedger* context) { return !context->is_alive(); };
  live.erase(std::remove_if(live.begin(), live.end(), is_dead), live.end());
  return live;
}

void mark_destroyed(driver::Context handle) {
  for (ContextLedger* context : all_contexts()) {
    if (context->handle == handle) context->destroyed = true;
  }
}

}  // namespace cuda_printf_safe::guard
