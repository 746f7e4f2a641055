// The ring in pinned host memory through which kernels hand records to the host. C++11.
//
// Slots are numbered without end (modulo 2^32), and slot s lies at s % slot_count. A writer takes
// the numbers for a whole record, fills slots once they are below the reader's limit, and then tags
// each with its number. A record longer than half the ring goes through it in pieces.
#pragma once

#include "conversion.hpp"

namespace cuda_printf_safe {
namespace detail {

enum : unsigned {
  slot_words = 32,
  // The limit moves by whole segments, so all writers in a segment are on the same lap.
  segment_count = 64,
};

// The tags follow it, one word a slot, and then the slots.
struct RingHead {
  unsigned limit;       // the reader's: slots before this one may be written
  unsigned blocked_at;  // the writers': the last limit that one of them had to wait at
  unsigned padding[slot_words - 2];
  // For each segment, the last slot of some piece that ends there. It spares the reader a search.
  unsigned entered[segment_count];
};

// In device memory, where atomics are quick.
struct RingCounters {
  unsigned next;   // the first slot not taken
  unsigned limit;  // follows the head's
  unsigned muted;  // the host's: this launch's kernel is filtered out
};

struct Triple {
  unsigned x, y, z;
};

CUDA_PRINTF_SAFE_INLINE unsigned long long linear(const Triple& at, const Triple& size) {
  return static_cast<unsigned long long>(at.z * size.y + at.y) * size.x + at.x;
}

// The blocks of a grid, or the threads of a block, that print. All bounds are inclusive.
struct Selection {
  unsigned long long first, last;  // linear indices
  Triple low, high;
};

struct Wishes {
  unsigned wants_origins;  // 0: all threads print, and the selections are not read
  Selection blocks;
  Selection threads;
};

// Each module has one, which the runtime fills in before any of its kernels runs.
// Users' PTX and cubin files hold this protocol, so a later runtime must still serve it.
struct Binding {
  RingHead* head;   // null while unbound
  unsigned* words;  // of the slots
  RingCounters* counters;
  unsigned slot_count;    // a power of two
  unsigned segment_bits;  // a segment has 2^segment_bits slots
  RingCounters storage;   // a context's first lasting binding lends this to all
  Wishes wishes;
};

CUDA_PRINTF_SAFE_INLINE unsigned* tag_of(const Binding& ring, unsigned slot) {
  return reinterpret_cast<unsigned*>(ring.head + 1) + (slot & (ring.slot_count - 1));
}

// `head` is the ring's address for those who use the binding.
CUDA_PRINTF_SAFE_INLINE void place_ring(Binding& ring, RingHead* head) {
  ring.head = head;
  ring.words = tag_of(ring, 0) + ring.slot_count;
}

// Masks the number of a word (slot * slot_words + word in it) to its index in `words`.
CUDA_PRINTF_SAFE_INLINE unsigned word_mask(const Binding& ring) {
  return ring.slot_count * slot_words - 1;
}

CUDA_PRINTF_SAFE_INLINE unsigned segment_of(const Binding& ring, unsigned slot) {
  return slot >> ring.segment_bits;
}

// The lowest bit of a slot's number follows from its place, so the tag uses it for a mark.
CUDA_PRINTF_SAFE_INLINE unsigned make_tag(unsigned slot, bool starts_record) {
  return (slot & ~1U) | (starts_record ? 1U : 0U);
}

CUDA_PRINTF_SAFE_INLINE bool is_before(unsigned slot, unsigned other) {
  return static_cast<int>(slot - other) < 0;
}

CUDA_PRINTF_SAFE_INLINE unsigned slots_for(unsigned words) {
  return (words + slot_words - 1) / slot_words;
}

}  // namespace detail
}  // namespace cuda_printf_safe
