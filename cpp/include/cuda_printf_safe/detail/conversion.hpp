// The grammar of a printf format. The device uses it to find the arguments and the host to print
// them, so the two cannot disagree. C++11 and no other header, because users' code includes it.
#pragma once

#ifdef __CUDA_ARCH__
// Under -G a function's values all keep their registers, and only separable code can be capped.
#if defined(__CUDACC_DEBUG__) && !defined(__CUDACC_RDC__)
#define CUDA_PRINTF_SAFE_INLINE __host__ __device__ inline __attribute__((noinline))
#else
#define CUDA_PRINTF_SAFE_INLINE __host__ __device__ inline __attribute__((always_inline))
#endif
#define CUDA_PRINTF_SAFE_ROLLED _Pragma("unroll 1")
#else
#define CUDA_PRINTF_SAFE_INLINE inline
#define CUDA_PRINTF_SAFE_ROLLED
#endif

namespace cuda_printf_safe {
namespace detail {

// A set of characters from one run of 32, such as the lower-case letters: one test replaces many.
CUDA_PRINTF_SAFE_INLINE constexpr unsigned set_of(const char* members) {
  return *members == 0 ? 0 : 1U << (*members & 31) | set_of(members + 1);
}

CUDA_PRINTF_SAFE_INLINE bool is_in(unsigned c, unsigned run_start, unsigned set) {
  return c - run_start < 32 && (set >> (c & 31) & 1) != 0;
}

enum : unsigned {
  flag_set = set_of("-+ #0'"),
  size_set = set_of("hlzjt"),
  integer_set = set_of("diuox"),
  character_set = set_of("c"),
  letter_set = integer_set | character_set | set_of("aefgspn"),
  capital_set = set_of("AEFGX"),
};

enum : int { absent = -1, from_argument = -2, largest_number = 200000000 };

struct Conversion {
  unsigned flags;   // a subset of flag_set
  int width;        // or from_argument
  int precision;    // or absent, or from_argument
  int size;         // -2 for hh, -1 for h, 0 for none, and positive for the 64-bit sizes
  unsigned letter;  // 0 if it is malformed, and then it takes no argument
};

CUDA_PRINTF_SAFE_INLINE unsigned byte_at(const char* at) { return static_cast<unsigned char>(*at); }

// A place in a format, and the character there.
struct Scanner {
  const char* at;
  unsigned c;
};

CUDA_PRINTF_SAFE_INLINE Scanner scan_from(const char* at) { return {at, byte_at(at)}; }

CUDA_PRINTF_SAFE_INLINE void advance(Scanner& scan) {
#ifdef __CUDA_ARCH__
  // From C++ the compiler makes loops of twice the length, and a short call is mostly these.
  asm volatile("add.u64 %0, %0, 1; ld.u8 %1, [%0];" : "+l"(scan.at), "=r"(scan.c));
#else
  scan = scan_from(scan.at + 1);
#endif
}

CUDA_PRINTF_SAFE_INLINE int read_number(Scanner& scan) {
  if (scan.c == '*') {
    advance(scan);
    return from_argument;
  }
  int number = 0;
  CUDA_PRINTF_SAFE_ROLLED
  for (; scan.c - '0' < 10; advance(scan)) {
    number = number * 10 + static_cast<int>(scan.c - '0');
    if (number > largest_number) number = largest_number;
  }
  return number;
}

CUDA_PRINTF_SAFE_INLINE bool is_letter(unsigned c) {
  return is_in(c, '`', letter_set) || is_in(c, '@', capital_set) || c == '%';
}

CUDA_PRINTF_SAFE_INLINE void read_modifiers(Scanner& scan, Conversion& read) {
  CUDA_PRINTF_SAFE_ROLLED
  for (; is_in(scan.c, ' ', flag_set); advance(scan)) read.flags |= 1U << (scan.c & 31);
  read.width = read_number(scan);
  if (scan.c == '.') {
    advance(scan);
    read.precision = read_number(scan);
  }
  const unsigned size = scan.c;
  if (is_in(size, '`', size_set) || size == 'L') {
    read.size = size == 'h' ? -1 : 1;
    advance(scan);
    if (scan.c == size && (size == 'h' || size == 'l')) {
      read.size *= 2;
      advance(scan);
    }
  }
}

// `scan` is on a '%'. It ends past the conversion, or on the character that spoils it.
CUDA_PRINTF_SAFE_INLINE Conversion read_conversion(Scanner& scan) {
  Conversion read = {0, 0, absent, 0, 0};
  advance(scan);
  if (!is_in(scan.c, '`', letter_set)) {
    read_modifiers(scan, read);
    if (!is_letter(scan.c)) return read;
  }
  read.letter = scan.c;
  advance(scan);
  return read;
}

// Stops on the next '%', or else on the NUL, and is then false.
CUDA_PRINTF_SAFE_INLINE bool skip_literal(Scanner& scan) {
  // Written so that the device takes one branch a character.
  CUDA_PRINTF_SAFE_ROLLED
  for (bool is_literal = scan.c != 0 && scan.c != '%'; is_literal;) {
    advance(scan);
    is_literal = (scan.c != 0) & (scan.c != '%');
  }
  return scan.c != 0;
}

// Arguments are promoted and naturally aligned, so each takes one 32-bit word or an aligned two.
// A long double is a double on the device.

CUDA_PRINTF_SAFE_INLINE unsigned star_words(const Conversion& c) {
  return (c.width == from_argument ? 1U : 0U) + (c.precision == from_argument ? 1U : 0U);
}

// Capitals have the bits of their small letters in a set.
CUDA_PRINTF_SAFE_INLINE unsigned value_words(const Conversion& c) {
  const unsigned one_word_set = c.size <= 0 ? integer_set | character_set : character_set;
  return (2 - (one_word_set >> (c.letter & 31) & 1)) * (c.letter != '%');
}

// The word at which the value lies, if the stars' words end at `offset`.
CUDA_PRINTF_SAFE_INLINE unsigned value_offset(const Conversion& c, unsigned offset) {
  return offset + (offset & value_words(c) / 2);
}

}  // namespace detail
}  // namespace cuda_printf_safe
