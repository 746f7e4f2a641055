#include "format/plan_cache.hpp"

#include <cstdint>

namespace cuda_printf_safe::format {

const Plan& PlanCache::find(const Column& column) {
  std::uint64_t hash = 0;
  std::size_t rows = 0;
  while (rows < column.rows) {
    const std::uint32_t word = column[rows++];
    hash = (hash + word) * 0x9E3779B97F4A7C15;
    if (mark_nul(word) != 0) break;
  }
  const std::size_t home = hash >> (64 - slot_bits);
  for (std::size_t slot = home; slots_[slot] != nullptr; slot = (slot + 1) % slot_count) {
    if (slots_[slot]->matches(column, rows)) return *slots_[slot];
  }
  return add(column, rows, home);
}

const Plan& PlanCache::add(const Column& column, std::size_t rows, std::size_t slot) {
  latest_.parse(column, rows);
  const std::size_t bytes = latest_.bytes_used();
  is_oversized_ = bytes > largest_plan;
  if (is_oversized_) return latest_;
  // Parsing costs less than allocating, so a full cache starts again only now and then.
  if (count_ == slot_count / 2 || bytes_ + bytes > most_bytes) {
    if (++misses_ < most_misses) return latest_;
    for (auto& kept : slots_) kept.reset();
    count_ = bytes_ = misses_ = 0;
  }
  ++count_;
  bytes_ += bytes;
  while (slots_[slot] != nullptr) slot = (slot + 1) % slot_count;
  return *(slots_[slot] = std::make_unique<Plan>(latest_));
}

}  // namespace cuda_printf_safe::format
