#include "channel/link.hpp"

#include <chrono>
#include <cstddef>
#include <utility>

#include "driver/scopes.hpp"

namespace cuda_printf_safe::channel {
namespace {

// NOLINTBEGIN(performance-no-int-to-ptr)
template <typename T>
T* as_pointer(driver::DevicePointer address) {
  return reinterpret_cast<T*>(address);
}
// NOLINTEND(performance-no-int-to-ptr)

}  // namespace

std::optional<Link::Failure> Link::open_ring() {
  const driver::Api& api = driver::api();
  if (stream_ == nullptr) {
    if (const auto error = api.stream_create(&stream_, driver::stream_non_blocking)) {
      return Failure{"creating a stream", error};
    }
  }
  auto ring = std::make_shared<Ring>(options_.ring_bytes);
  void* memory = ring->binding().head;
  const std::string pinning = "pinning " + std::to_string(ring->mapped_bytes() >> 10) + " KiB";
  if (memory == nullptr) return Failure{pinning, driver::error::out_of_memory};
  if (const auto error = api.host_register(memory, ring->mapped_bytes(), driver::map_to_device)) {
    return Failure{pinning, error};
  }
  driver::DevicePointer head = 0;
  const auto error = api.host_device_pointer(&head, memory, 0);
  if (error != driver::error::none || !reader_.add(ring, options_.has_watchdog, options_.label)) {
    api.host_unregister(memory);
    return error != driver::error::none
               ? Failure{pinning, error}
               : Failure{"starting a thread", driver::error::out_of_memory};
  }
  on_device_ = ring->binding();
  on_device_.wishes = options_.wishes;
  place_ring(on_device_, as_pointer<detail::RingHead>(head));
  ring_ = std::move(ring);
  return std::nullopt;
}

driver::Result Link::await_copies() {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  for (;;) {
    const driver::Result result = driver::api().stream_query(stream_);
    if (result != driver::error::not_ready || std::chrono::steady_clock::now() >= deadline)
      return result;
  }
}

std::optional<Link::Failure> Link::upload(driver::DevicePointer variable, bool may_be_unloaded) {
  const driver::Api& api = driver::api();
  // In a module's own memory if it lasts, because the program may have allocated all the rest.
  if (bound_.empty()) {
    on_device_.counters =
        as_pointer<detail::RingCounters>(variable + offsetof(detail::Binding, storage));
  }
  driver::Result result = api.copy_to_device(variable, &on_device_, sizeof on_device_, stream_);
  if (result == driver::error::none) {
    if (!may_be_unloaded) bound_.insert(variable);
    result = await_copies();
  }
  if (result != driver::error::none) return Failure{"telling its module where to print", result};
  return std::nullopt;
}

// In place of a module that could lend them for good.
std::optional<Link::Failure> Link::allocate_counters() {
  driver::DevicePointer lender = 0;
  if (const auto error = driver::api().allocate(&lender, sizeof on_device_)) {
    return Failure{"allocating its counters", error};
  }
  return upload(lender, false);
}

std::optional<Link::Failure> Link::bind(driver::Function function, const char* symbol,
                                        bool may_be_unloaded) {
  const std::lock_guard lock(mutex_);
  const driver::RelaxedCapture relaxed;
  driver::DevicePointer variable = 0;
  const driver::Result error = driver::find_variable(&variable, function, symbol);
  if (error != driver::error::none) return Failure{"finding its module's binding", error};
  if (bound_.count(variable) != 0) return std::nullopt;
  if (ring_ == nullptr) {
    if (auto failure = open_ring()) return failure;
  }
  if (may_be_unloaded && bound_.empty()) {
    if (auto failure = allocate_counters()) return failure;
  }
  return upload(variable, may_be_unloaded);
}

void Link::relabel(const output::Label* label) {
  const std::lock_guard lock(mutex_);
  if (ring_ != nullptr) reader_.relabel(*ring_, label);
}

std::optional<Link::Failure> Link::set_muted(bool muted) {
  const std::lock_guard lock(mutex_);
  if (bound_.empty() || muted == (muted_ != 0)) return std::nullopt;
  const driver::RelaxedCapture relaxed;
  muted_ = muted ? 1 : 0;
  const auto word = reinterpret_cast<driver::DevicePointer>(on_device_.counters) +
                    offsetof(detail::RingCounters, muted);
  driver::Result result = driver::api().copy_to_device(word, &muted_, sizeof muted_, stream_);
  if (result == driver::error::none) result = await_copies();
  if (result != driver::error::none) return Failure{"applying CUDA_PRINTF_SAFE_FILTER", result};
  return std::nullopt;
}

void Link::finish() {
  const std::lock_guard lock(mutex_);
  if (ring_ != nullptr) reader_.salvage(*ring_);
}

void Link::release() {
  const std::lock_guard lock(mutex_);
  if (ring_ != nullptr) reader_.retire(std::exchange(ring_, nullptr));
}

}  // namespace cuda_printf_safe::channel
