// Numbers become digits eight at a time, because a loop over an unpredictable count is slower.
// Each writer returns the end of its digits and may spoil the eight bytes that follow.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "format/powers.hpp"

namespace cuda_printf_safe::format {

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's low byte must come first");

constexpr std::uint64_t each_byte = 0x0101010101010101;
constexpr std::uint64_t eight_digit_limit = 100000000;

// A digit's value in each byte, the most significant first.
inline constexpr auto four_digits = [] {
  std::array<std::uint32_t, 10000> table{};
  std::uint32_t* const entries = table.data();
  for (std::uint32_t i = 0; i < 10000; ++i) {
    entries[i] = i / 1000 | (i / 100 % 10) << 8 | (i / 10 % 10) << 16 | (i % 10) << 24;
  }
  return table;
}();

inline std::uint64_t spread_decimal(std::uint64_t number) {
  const std::uint32_t high = static_cast<std::uint32_t>(number) / 10000;
  return four_digits[high] | std::uint64_t{four_digits[number - std::uint64_t{high} * 10000]} << 32;
}

inline char* put_last(char* out, std::uint64_t spread, unsigned count) {
  const std::uint64_t characters = (spread + '0' * each_byte) >> (64 - 8 * count);
  std::memcpy(out, &characters, sizeof characters);
  return out + count;
}

inline char* put_many_digits(char* out, std::uint64_t number, unsigned count) {
  const std::uint64_t high = number / eight_digit_limit;
  out = count > 16 ? put_many_digits(out, high, count - 8)
                   : put_last(out, spread_decimal(high), count - 8);
  return put_last(out, spread_decimal(number % eight_digit_limit), 8);
}

// Exactly `count` digits, at least one, which must be enough.
__attribute__((always_inline)) inline char* put_digits(char* out, std::uint64_t number,
                                                       unsigned count) {
  return count > 8 ? put_many_digits(out, number, count)
                   : put_last(out, spread_decimal(number), count);
}

inline unsigned count_bits(std::uint64_t number) {
  return static_cast<unsigned>(64 - __builtin_clzll(number | 1));
}

// The digits are counted apart from being made, so that what follows them need not wait.
__attribute__((always_inline)) inline char* put_decimal(char* out, std::uint64_t number) {
  const unsigned fewest = count_bits(number) * 1233 >> 12;  // the factor is log10(2)
  return put_digits(out, number, fewest + ((number | 1) >= powers_of_ten[fewest]));
}

// `ten` is 'a' or 'A'.
inline std::uint64_t spread_hex(std::uint64_t number, char ten) {
  number = (number | number << 16) & 0x0000FFFF0000FFFF;
  number = (number | number << 8) & 0x00FF00FF00FF00FF;
  number = (number | number << 4) & 0xF * each_byte;
  const std::uint64_t letters = (number + 6 * each_byte) >> 4 & each_byte;
  return __builtin_bswap64(number + letters * static_cast<unsigned>(ten - '0' - 10));
}

inline char* put_hex(char* out, std::uint64_t number, char ten) {
  unsigned count = (count_bits(number) + 3) / 4;
  if (count > 8) {
    out = put_last(out, spread_hex(number >> 32, ten), count - 8);
    count = 8;
  }
  return put_last(out, spread_hex(number & 0xFFFFFFFF, ten), count);
}

}  // namespace cuda_printf_safe::format
