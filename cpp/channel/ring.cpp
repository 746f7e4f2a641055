#include "channel/ring.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <utility>

#include "cuda_printf_safe/detail/record.hpp"

namespace cuda_printf_safe::channel {
namespace {

using detail::is_before;
using detail::segment_count;
using detail::slot_words;

constexpr std::size_t slot_bytes = slot_words * sizeof(std::uint32_t);
constexpr std::chrono::seconds longest_call{2};

unsigned load_acquire(const unsigned* word) { return __atomic_load_n(word, __ATOMIC_ACQUIRE); }

// Whether any of these slot numbers is not before `slot`. Plain loads let the compiler use vectors.
template <unsigned count>
[[gnu::no_sanitize_thread]] bool any_reaches(const unsigned* numbers, unsigned slot) {
  unsigned all_before = ~0U;
  for (unsigned i = 0; i < count; ++i) all_before &= numbers[i] - slot;
  return !is_before(all_before, 0);
}

}  // namespace

// Our own memory and not CUDA's, which a reset would free under the reader.
Ring::Ring(std::size_t bytes, unsigned first_slot) {
  bytes = std::clamp(bytes, smallest_size, largest_size);
  while ((segment_count * slot_bytes << (binding_.segment_bits + 1)) <= bytes) {
    ++binding_.segment_bits;
  }
  const unsigned slots = binding_.slot_count = segment_count << binding_.segment_bits;
  mapped_bytes_ = sizeof(detail::RingHead) + slots * (sizeof(unsigned) + slot_bytes);
  void* memory =
      mmap(nullptr, mapped_bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return;
  madvise(memory, mapped_bytes_, MADV_HUGEPAGE);  // quicker to pin
  madvise(memory, mapped_bytes_, MADV_DONTFORK);  // a copy on write would part us from the GPU
  place_ring(binding_, static_cast<detail::RingHead*>(memory));
  // Not lap 0, in which fresh memory would look like the first slots' tags.
  at_.tail = std::max(first_slot & ~(slots - 1), slots);
  binding_.storage = {at_.tail, at_.tail + slots, 0};
  publish_limit();
}

Ring::~Ring() {
  if (binding_.head != nullptr) munmap(binding_.head, mapped_bytes_);
}

bool Ring::is_committed(unsigned slot) const {
  return (load_acquire(tag_of(binding_, slot)) | 1U) == detail::make_tag(slot, true);
}

unsigned Ring::limit_at(const Cursor& cursor) const {
  return (segment_of(binding_, cursor.tail) << binding_.segment_bits) + binding_.slot_count;
}

void Ring::publish_limit() {
  // Leaving it unwritten spares the GPU, which polls it.
  if (load_acquire(&binding_.head->limit) != limit_at(at_)) {
    __atomic_store_n(&binding_.head->limit, limit_at(at_), __ATOMIC_RELEASE);
  }
}

void Ring::drop_partial_record() {
  if (!std::exchange(at_.in_gap, true)) {
    lost_ += at_.missing_slots > 0 ? detail::header_lanes(taken_[at_.whole_words]) : 1;
  }
  taken_.resize(at_.whole_words);
  at_.missing_slots = 0;
}

void Ring::end_abandonment_if_passed() {
  if (!abandoned_ || is_before(at_.tail, abandoned_end_)) return;
  if (at_.missing_slots > 0) drop_partial_record();
  abandoned_ = false;
}

// The header is checked in our copy, because a wild kernel may still change the ring.
void Ring::start_record() {
  const unsigned header = taken_[at_.whole_words];
  const unsigned rows = detail::header_rows(header);
  if (rows <= detail::leading_rows(header) || rows > detail::largest_call_rows)
    return drop_partial_record();
  at_.in_gap = false;
  at_.missing_slots = detail::slots_for(rows * detail::header_lanes(header));
  const std::size_t needed = at_.whole_words + std::size_t{at_.missing_slots} * slot_words;
  if (needed > 2 * taken_.capacity()) taken_.reserve(needed);
}

void Ring::copy_slots(std::size_t words) {
  const unsigned first = at_.tail;
  for (; at_.whole_words < words && at_.tail - first < binding_.slot_count; ++at_.tail) {
    if (!is_committed(at_.tail)) {
      if (!abandoned_ || !is_before(at_.tail, abandoned_end_)) break;
      drop_partial_record();
      continue;
    }
    const bool starts = (load_acquire(tag_of(binding_, at_.tail)) & 1U) != 0;
    if (starts == (at_.missing_slots > 0)) drop_partial_record();
    if (!starts && at_.missing_slots == 0) continue;
    const unsigned* slot = binding_.words + (at_.tail * slot_words & word_mask(binding_));
    taken_.insert(taken_.end(), slot, slot + slot_words);
    if (starts) start_record();
    if (at_.missing_slots > 0 && --at_.missing_slots == 0) at_.whole_words = taken_.size();
  }
  end_abandonment_if_passed();
  publish_limit();
}

bool Ring::take(Records& records, std::size_t words) {
  records.clear();
  if (!marks_.empty()) return relieve_blocked_writer();
  const unsigned first = at_.tail;
  copy_slots(words);
  if (at_.whole_words > 0) {
    records.swap(taken_);
    taken_.assign(records.begin() + static_cast<std::ptrdiff_t>(at_.whole_words), records.end());
    records.resize(std::exchange(at_.whole_words, 0));
  }
  return at_.tail != first || !records.empty();
}

bool Ring::has_passed(unsigned slot) const {
  return !marks_.empty() || (!is_before(at_.tail, slot) && at_.whole_words == 0);
}

// Only while a writer waits for us is it certain that the profiler is not rewinding the ring.
bool Ring::relieve_blocked_writer() {
  if (load_acquire(&binding_.head->blocked_at) != load_acquire(&binding_.head->limit)) return false;
  follow_rewind();
  const unsigned first = at_.tail;
  copy_slots(SIZE_MAX);
  if (at_.tail != first) marks_.emplace_back(at_, taken_.size());
  return at_.tail != first;
}

void Ring::follow_rewind() {
  const unsigned limit = load_acquire(&binding_.head->limit);
  while (marks_.size() > 1 && is_before(limit, limit_at(marks_.back().first))) marks_.pop_back();
  at_ = marks_.back().first;
  taken_.resize(marks_.back().second);
}

void Ring::set_held(bool held) {
  if (!marks_.empty()) follow_rewind();
  marks_.clear();
  if (held && !abandoned_) marks_.emplace_back(at_, taken_.size());
}

unsigned Ring::committed_end() const {
  const unsigned size = 1U << binding_.segment_bits;
  const unsigned first = at_.tail & ~(size - 1);
  const unsigned* const entered = binding_.head->entered;
  const bool goes_further = any_reaches<segment_count>(entered, first + size);
  for (unsigned ahead = goes_further ? unsigned{segment_count} : 1; ahead-- > 0;) {
    const unsigned start = first + ahead * size;
    if (load_acquire(&entered[segment_of(binding_, start) % segment_count]) - start >= size)
      continue;
    const unsigned lowest = ahead == 0 ? at_.tail : start;
    constexpr unsigned block = 32;
    unsigned end = start + size;
    while (end - lowest >= block && !any_reaches<block>(tag_of(binding_, end - block), end - block))
      end -= block;
    for (; end != lowest; --end) {
      if (is_committed(end - 1)) return end;
    }
  }
  return at_.tail;
}

bool Ring::is_stuck() {
  if (abandoned_ || at_.whole_words > 0 || is_committed(at_.tail)) return false;
  const auto now = std::chrono::steady_clock::now();
  if (std::exchange(awaited_slot_, at_.tail) != at_.tail) awaited_since_ = now;
  return now - awaited_since_ > longest_call;
}

void Ring::abandon_writers() {
  set_held(false);
  abandoned_end_ = committed_end();
  abandoned_ = true;
}

std::uint64_t Ring::take_lost_count() {
  end_abandonment_if_passed();
  return std::exchange(lost_, 0);
}

}  // namespace cuda_printf_safe::channel
