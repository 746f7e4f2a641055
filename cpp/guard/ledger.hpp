// Which kernels were launched in which context, and which of them are known to have finished.
// Nothing here is ever destroyed: destructors launch kernels too.
#pragma once

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "guard/sites.hpp"

namespace cuda_printf_safe::guard {

// All that a steady launch reads is in its first cache line.
class alignas(cache_line) ContextLedger {
 public:
  ContextLedger(driver::Context context, unsigned long long context_id, driver::Device gpu)
      : handle(context), id(context_id), device(gpu) {}

  Site* find_site(const void* kernel_handle) const;
  Site& add_site(const Launch& launch, const KernelInfo& kernel);
  void doubt_handles();
  // Returns the epoch in which it did.
  Epoch record_launch(Site& site, driver::Stream stream);
  const std::atomic<Epoch>& epoch() const { return epoch_; }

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
  std::atomic<bool> destroyed{false};
  std::atomic<bool> faulted{false};

 private:
  void change_stream(Site& site, const void* stream);
  Epoch settled_on(const void* stream) const;

  std::atomic<Epoch> epoch_{1};
  std::atomic<Epoch> last_launch_{0};
  std::atomic<Epoch> settled_{0};
  SiteTable sites_;
  std::atomic<ContextLedger*> memory_owner_{nullptr};
  std::atomic<bool> stands_alone_{false};
  std::mutex mutex_;
  std::unordered_map<const void*, Epoch> settled_streams_;

 public:
  std::atomic<const Frontend*> frontend{nullptr};  // names its errors
  std::atomic<driver::Result> noticed_fault{0};
};

// The context that runs this stream's work, or the current one for null; null if there is none.
ContextLedger* context_of(driver::Stream stream);

// Only the second asks the driver.
std::vector<ContextLedger*> all_contexts();
std::vector<ContextLedger*> live_contexts();

// The driver must not be asked about this handle any more.
void mark_destroyed(driver::Context handle);

}  // namespace cuda_printf_safe::guard
