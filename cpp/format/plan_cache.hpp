// The plans of recent formats, found by their text, in bounded memory.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "format/column.hpp"
#include "format/plan.hpp"

namespace cuda_printf_safe::format {

class PlanCache {
 public:
  // The plan of the column's format. It lasts until the next call of either function.
  const Plan& find(const Column& column);

  // Frees the last plan if it was too large to keep. True if so.
  bool drop_oversized() {
    if (!is_oversized_) return false;
    is_oversized_ = false;
    latest_ = {};
    return true;
  }

 private:
  static constexpr unsigned slot_bits = 12;
  static constexpr std::size_t slot_count = std::size_t{1} << slot_bits;
  static constexpr std::size_t most_bytes = std::size_t{1} << 20;
  static constexpr std::size_t largest_plan = most_bytes / 8;
  static constexpr std::size_t most_misses = 8 * slot_count;

  const Plan& add(const Column& column, std::size_t rows, std::size_t slot);

  std::array<std::unique_ptr<Plan>, slot_count> slots_;
  Plan latest_;  // of the last format that was not found
  bool is_oversized_ = false;
  std::size_t misses_ = 0;  // since the cache was full
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace cuda_printf_safe::format
