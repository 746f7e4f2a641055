// The kernels and graphs of one context, by their handles. Nothing here is ever destroyed.
#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <string>
#include <vector>

#include "guard/registry.hpp"

namespace cuda_printf_safe::guard {

// Advances at the start of each wait, so a clean wait settles all launches of earlier epochs.
using Epoch = std::uint64_t;

class ContextLedger;

constexpr std::size_t cache_line = 64;

// The per-thread stream has one handle but is another stream in each thread.
const void* stream_key(driver::Stream stream);

// One kernel or graph in one context. All that a steady launch reads is in its first cache line.
struct alignas(cache_line) Site {
  Site(ContextLedger* owner, const Launch& launch, const char* mangled_name,
       const KernelInfo& info);

  ContextLedger* const context;
  const void* const handle;
  std::atomic<Epoch> launched_in{0};
  std::atomic<const void*> stream;         // a key; null: several
  std::atomic<const Site*> next{nullptr};  // the one that was first launched after it
  std::atomic<const void*> next_handle{nullptr};
  std::atomic<bool> needs_no_wait{false};
  std::atomic<bool> is_steady{false};  // nothing is left to do but to check and record a launch
  std::atomic<bool> captured{false};   // it may also run inside a graph
  std::atomic<bool> doubted{false};    // its handle may stand for another kernel by now
  const bool is_graph;
  const std::string name;  // mangled
  KernelInfo kernel;
};

// Spreads handles that differ only in a few bits.
inline std::size_t scatter(const void* handle) {
  return reinterpret_cast<std::uintptr_t>(handle) * 0x9E3779B97F4A7C15U >> 32;
}

// One thread at a time may add. Any may look at any time, but can then miss a site.
class SiteTable {
 public:
  SiteTable() { places_ = &generations_.emplace_back(16); }

  Site* find(const void* handle) const;
  // It takes the place of a site with the same handle.
  Site& add(ContextLedger* owner, const Launch& launch, const char* name, const KernelInfo& kernel);
  std::vector<Site*> all() const;

 private:
  using Places = std::vector<std::atomic<Site*>>;
  struct Found {
    std::atomic<Site*>& place;
    Site* site;  // null: the place is free
  };

  static std::atomic<Site*>& place_for(Places& places, const void* handle, std::size_t tries);
  static Found search(Places& places, const void* handle);
  void grow();

  std::atomic<Places*> places_;
  std::size_t count_ = 0;
  std::list<Places> generations_;  // the old ones stay, for those who still look at them
  std::list<Site> sites_;
};

}  // namespace cuda_printf_safe::guard
