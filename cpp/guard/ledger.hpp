// Which kernels were launched in which context, and which of them are known to have finished.
// Nothing here is ever destroyed: destructors launch kernels too.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "guard/registry.hpp"

namespace cuda_printf_safe::guard {

// Advances at the start of each wait, so a clean wait settles all launches of earlier epochs.
using Epoch = std::uint64_t;

class ContextLedger;

// A cache in front of a locked table. In a shared library it is quicker than thread-local storage.
template <typename Entry, int bits>
class Recent {
 public:
  std::atomic<Entry*>& place_of(const void* key) {
    return places_[reinterpret_cast<std::uintptr_t>(key) * 0x9E3779B97F4A7C15U >> (64 - bits)];
  }

 private:
  std::atomic<Entry*> places_[1 << bits] = {};
};

// One kernel or graph in one context.
struct Site {
  ContextLedger* context = nullptr;
  const void* handle = nullptr;
  bool is_graph = false;
  std::string name;  // mangled
  KernelInfo kernel;
  std::atomic<bool> needs_no_wait{false};
  std::atomic<bool> is_steady{false};  // nothing is left to do but to check and record a launch
  std::atomic<bool> captured{false};   // it may also run inside a graph
  std::atomic<bool> doubted{false};    // its handle may stand for another kernel by now
  std::atomic<Epoch> launched_in{0};
  std::atomic<const void*> stream{nullptr};  // null: several
};

class ContextLedger {
 public:
  ContextLedger(driver::Context context, unsigned long long context_id, driver::Device gpu)
      : handle(context), id(context_id), device(gpu) {}

  Site* find_site(const void* kernel_handle);
  Site& add_site(const Launch& launch, const KernelInfo& kernel);
  void doubt_handles();
  void record_launch(Site& site, driver::Stream stream);

  Epoch begin_wait() { return epoch_.fetch_add(1, std::memory_order_relaxed); }
  void settle_all(Epoch epoch) { settled_.store(epoch, std::memory_order_relaxed); }
  void settle_stream(driver::Stream stream, Epoch epoch);

  // Whether anything was launched since the last wait for the whole context.
  bool has_launches() const { return last_launch_ > settled_; }
  // Whether anything was launched since the last clean wait, if that was for this stream.
  bool may_be_busy(driver::Stream stream);
  // Launched since their last clean wait, the latest first.
  std::vector<const Site*> unsettled_sites();
  std::vector<const Site*> captured_sites();

  // False once it was destroyed or reset, by code that we see or not.
  bool is_alive() const;

  // Itself or, for a green context, the primary one whose memory and modules it uses.
  ContextLedger& memory_owner();
  // False for one that cuCtxCreate made.
  bool ends_with_primary();

  const driver::Context handle;
  const unsigned long long id;
  const driver::Device device;
  std::atomic<const Frontend*> frontend{nullptr};  // names its errors
  std::atomic<bool> destroyed{false};
  std::atomic<bool> faulted{false};
  std::atomic<driver::Result> noticed_fault{0};

 private:
  Site* look_up(const void* kernel_handle);
  void change_stream(Site& site, const void* stream);
  Epoch settled_on(const void* stream) const;

  std::atomic<Epoch> epoch_{1};
  std::atomic<Epoch> last_launch_{0};
  std::atomic<Epoch> settled_{0};
  std::atomic<ContextLedger*> memory_owner_{nullptr};
  std::mutex mutex_;
  std::unordered_map<const void*, Site*> sites_;
  std::unordered_map<const void*, Epoch> settled_streams_;
  Recent<Site, 10> recent_sites_;
  std::atomic<bool> stands_alone_{false};
};

// The context that runs this stream's work, or the current one for null; null if there is none.
ContextLedger* context_of(driver::Stream stream);

// Only the second asks the driver.
std::vector<ContextLedger*> all_contexts();
std::vector<ContextLedger*> live_contexts();

// The driver must not be asked about this handle any more.
void mark_destroyed(driver::Context handle);

}  // namespace cuda_printf_safe::guard
