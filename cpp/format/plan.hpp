// A format, parsed into the steps that print it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "format/column.hpp"
#include "format/field.hpp"

namespace cuda_printf_safe::format {

// Which code prints a conversion.
enum class Method : unsigned char {
  nothing,
  bare_int,
  integer,
  pointer,
  character,
  floating,
  string,
  libc,
  starred,  // it is chosen for each call, once the width and precision are known
};

Method method_for(const Conversion& c);

// Literal text and then a conversion. Rows are the column's.
struct Step {
  Conversion conversion;
  Method method;
  std::uint32_t literal_start;
  std::uint32_t literal_size;
  std::uint32_t star_row;
  std::uint32_t value_row;
  std::uint32_t end_row;  // past all that the call needs so far, strings aside
};

struct Plan {
  // The format takes the column's first `rows`. The last format's memory is used again.
  void parse(const Column& column, std::size_t rows);

  bool matches(const Column& column, std::size_t rows) const {
    if (rows != format_rows) return false;
    std::uint32_t difference = 0;
    for (std::size_t row = 0; row < rows; ++row) difference |= column[row] ^ words[row];
    return difference == 0;
  }

  const char* format() const { return reinterpret_cast<const char*>(words.data()); }
  std::size_t string_row() const { return steps.back().end_row; }
  std::size_t bytes_used() const;

  std::size_t format_rows = 0;
  std::vector<std::uint32_t> words;  // the format and a block of zeros
  std::vector<Step> steps;           // the last has no conversion
};

}  // namespace cuda_printf_safe::format
