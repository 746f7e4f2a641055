#include "guard/images.hpp"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstdint>
#include <cstring>

#define CUDA_PRINTF_SAFE_QUOTE(text) #text
#define CUDA_PRINTF_SAFE_STRING(macro) CUDA_PRINTF_SAFE_QUOTE(macro)

// The note holds the distance to the guard, which needs no relocation at load time.
asm(".pushsection .note.cuda_printf_safe, \"a\", %note\n"
    ".balign 4\n"
    ".long 16, 4, " CUDA_PRINTF_SAFE_STRING(CUDA_PRINTF_SAFE_GUARD_ABI) "\n"
    ".asciz \"CudaPrintfSafe.\"\n"
    ".hidden cuda_printf_safe_guard\n"
    ".long cuda_printf_safe_guard - .\n"
    ".popsection");

namespace cuda_printf_safe::guard {
namespace {

struct NoteHead {
  ElfW(Nhdr) header;
  char name[16];
};
constexpr NoteHead our_note{{16, 4, CUDA_PRINTF_SAFE_GUARD_ABI}, "CudaPrintfSafe."};

// A search and not a walk, because mold mixes notes of different alignments in one segment.
const Guard* guard_in_notes(const char* notes, std::size_t size) {
  const auto* note = static_cast<const char*>(memmem(notes, size, &our_note, sizeof our_note));
  if (note == nullptr) return nullptr;
  const char* value = note + sizeof our_note;
  return reinterpret_cast<const Guard*>(value + *reinterpret_cast<const std::int32_t*>(value));
}

struct Search {
  const Guard* guard = nullptr;
  int images_passed = 0;
};

int search_image(dl_phdr_info* image, std::size_t /*size*/, void* data) {
  auto& search = *static_cast<Search*>(data);
  for (int i = 0; i < image->dlpi_phnum; ++i) {
    const auto& segment = image->dlpi_phdr[i];
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto* notes = reinterpret_cast<const char*>(image->dlpi_addr + segment.p_vaddr);
    search.guard = guard_in_notes(notes, segment.p_memsz);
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
  if (guard == nullptr) guard = &this_guard;  // a linker script discarded the note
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
