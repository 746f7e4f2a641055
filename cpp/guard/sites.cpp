#include "guard/sites.hpp"

namespace cuda_printf_safe::guard {

const void* stream_key(driver::Stream stream) {
  thread_local const char this_thread = 0;
  if (reinterpret_cast<std::uintptr_t>(stream) == driver::stream_per_thread) return &this_thread;
  return stream;
}

Site::Site(ContextLedger* owner, const Launch& launch, const char* mangled_name,
           const KernelInfo& info)
    : context(owner),
      handle(launch.handle),
      stream(launch.stream != nullptr ? stream_key(launch.stream) : this),
      is_graph(launch.kind == LaunchKind::graph),
      name(mangled_name),
      kernel(info) {
  kernel.mangled_name = name.c_str();  // the driver's copy may go away
}

std::atomic<Site*>& SiteTable::place_for(Places& places, const void* handle, std::size_t tries) {
  return places[(scatter(handle) + tries) & (places.size() - 1)];
}

SiteTable::Found SiteTable::search(Places& places, const void* handle) {
  for (std::size_t tries = 0;; ++tries) {
    std::atomic<Site*>& place = place_for(places, handle, tries);
    Site* const site = place;
    if (site == nullptr || site->handle == handle) return {place, site};
  }
}

// Thousands of kernels do not stay in the caches, but programs repeat their order.
Site* SiteTable::find(const void* handle) const {
  Places& places = *places_;
  Site* const site = search(places, handle).site;
  if (site != nullptr) {
    __builtin_prefetch(site->next);
    __builtin_prefetch(&place_for(places, site->next_handle, 0));
  }
  return site;
}

void SiteTable::grow() {
  Places& larger = generations_.emplace_back(2 * places_.load()->size());
  for (Site* site : all()) search(larger, site->handle).place = site;
  places_ = &larger;
}

Site& SiteTable::add(ContextLedger* owner, const Launch& launch, const char* name,
                     const KernelInfo& kernel) {
  // Mostly empty, because each site that a search passes is a cache miss.
  if (8 * count_ >= places_.load()->size()) grow();
  const Found found = search(*places_, launch.handle);
  count_ += found.site == nullptr ? 1 : 0;
  Site* const last = sites_.empty() ? nullptr : &sites_.back();
  Site& site = sites_.emplace_back(owner, launch, name, kernel);
  if (last != nullptr) {
    last->next = &site;
    last->next_handle = site.handle;
  }
  return *(found.place = &site);
}

std::vector<Site*> SiteTable::all() const {
  std::vector<Site*> sites;
  for (Site* site : *places_) {
    if (site != nullptr) sites.push_back(site);
  }
  return sites;
}

}  // namespace cuda_printf_safe::guard
