#include "guard/images.hpp"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstdint>
#include <cstring>

namespace cuda_printf_safe::guard {
namespace {

struct Tag {
  char name[16];
  std::uint64_t abi;
};
constexpr Tag our_tag{"CudaPrintfSafe.", CUDA_PRINTF_SAFE_GUARD_ABI};

struct Signpost {
  Tag tag;
  const Guard* volatile guard;
};

// Thread-local only so that its initial value lies in a small segment that the loader lists and
// relocates. A note could hold only a distance, and patchelf moves notes.
[[gnu::used]] thread_local Signpost signpost{our_tag, &this_guard};

const Guard* guard_in(const void* segment, std::size_t size) {
  const auto* found = static_cast<const Signpost*>(memmem(segment, size, &our_tag, sizeof our_tag));
  return found != nullptr ? found->guard : nullptr;
}

struct Search {
  const Guard* guard = nullptr;
  int images_passed = 0;
};

int search_image(dl_phdr_info* image, std::size_t /*size*/, void* data) {
  auto& search = *static_cast<Search*>(data);
  for (int i = 0; i < image->dlpi_phnum; ++i) {
    const auto& segment = image->dlpi_phdr[i];
    if (segment.p_type != PT_TLS) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto* values = reinterpret_cast<const void*>(image->dlpi_addr + segment.p_vaddr);
    search.guard = guard_in(values, segment.p_filesz);
    if (search.guard != nullptr) return 1;
  }
  ++search.images_passed;
  return 0;
}

// The executable comes first, then the libraries in the order of loading.
Search find_first_guard() {
  Search search;
  dl_iterate_phdr(search_image, &search);
  return search;
}

}  // namespace

std::atomic<const Guard*> adopted_guard{nullptr};

[[gnu::cold, gnu::noinline]] const Guard& adopt_first_guard() {
  const Guard* guard = find_first_guard().guard;
  if (guard == nullptr) guard = signpost.guard;  // this use keeps it under --gc-sections
  pin_image(guard);
  return *(adopted_guard = guard);
}

bool executable_is_injected() { return find_first_guard().images_passed == 0; }

void pin_image(const void* address) {
  Dl_info info;
  link_map* image = nullptr;
  if (dladdr1(address, &info, reinterpret_cast<void**>(&image), RTLD_DL_LINKMAP) != 0 &&
      image->l_name[0] != '\0') {
    dlopen(image->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  }
}

}  // namespace cuda_printf_safe::guard
