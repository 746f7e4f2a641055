#include "format/plan.hpp"

#include <algorithm>
#include <cstring>

namespace cuda_printf_safe::format {

Method method_for(const Conversion& c) {
  if (c.letter == '%' || c.letter == 'n') return Method::nothing;
  if (detail::star_words(c) != 0) return Method::starred;
  if (c.letter == 's') return Method::string;
  if (std::max(c.width, c.precision) > largest_own_size || (c.flags & grouping_flag) != 0) {
    return Method::libc;
  }
  const bool plain = (c.flags & ~left_flag) == 0 && c.precision == detail::absent;
  switch (lower_letter(c)) {
    case 'd':
    case 'i':
      return plain && c.width == 0 && c.size == 0 ? Method::bare_int : Method::integer;
    case 'u':
    case 'x':
      return Method::integer;
    case 'p':
      return plain ? Method::pointer : Method::libc;
    case 'c':
      return c.size <= 0 ? Method::character : Method::libc;
    case 'f':
    case 'e':
    case 'g':
      return (c.flags & alternate_flag) == 0 ? Method::floating : Method::libc;
    default:
      return Method::libc;
  }
}

void Plan::parse(const Column& column, std::size_t rows) {
  format_rows = rows;
  words.assign(rows + block_bytes / 4, 0);
  steps.clear();
  for (std::size_t row = 0; row < rows; ++row) words[row] = column[row];
  const char* const start = format();
  const char* const end = start + std::strlen(start);
  steps.reserve(static_cast<std::size_t>(std::count(start, end, '%')) + 1);

  // A format with no NUL needs a row that the column lacks, so its first step finds it cut.
  const auto argument_row = static_cast<std::uint32_t>((end - start) / 4 + 1);
  const char* literal = start;
  unsigned word = 0;
  const auto add_step = [&](const char* literal_end, const Conversion& c) {
    const unsigned value = detail::value_offset(c, word + detail::star_words(c));
    const unsigned next = value + detail::value_words(c);
    steps.push_back({c, method_for(c), static_cast<std::uint32_t>(literal - start),
                     static_cast<std::uint32_t>(literal_end - literal), argument_row + word,
                     argument_row + value, argument_row + next});
    word = next;
  };
  for (const char* at = start; (at = std::strchr(at, '%')) != nullptr;) {
    const char* const percent = at;
    detail::Scanner scan = detail::scan_from(percent);
    const Conversion c = detail::read_conversion(scan);
    at = scan.at;
    if (c.letter == 0) continue;  // it stays in the literal
    add_step(c.letter == '%' ? percent + 1 : percent, c);
    literal = at;
  }
  add_step(end, {0, 0, detail::absent, 0, '%'});  // which takes nothing and adds nothing
}

std::size_t Plan::bytes_used() const {
  return sizeof(Plan) + words.size() * sizeof(words[0]) + steps.size() * sizeof(Step);
}

}  // namespace cuda_printf_safe::format
