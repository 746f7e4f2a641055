// The device's side of cuPrintf. C++11.
#pragma once
#pragma GCC system_header

#include "ring.hpp"

#ifdef CUDA_PRINTF_SAFE_LOSSLESS
#include "marked_call.hpp"
#endif

namespace cuda_printf_safe {
namespace detail {

// The thread and the block that may print; negative for any.
__device__ inline volatile int* restriction() {
  static int only[2] = {-1, -1};
  return only;
}

template <typename Index, typename Size>
__device__ bool is_allowed(int only, const Index& at, const Size& size) {
#ifdef __CUDA_ARCH__
  return only < 0 ||
         static_cast<unsigned>(only) == linear({at.x, at.y, at.z}, {size.x, size.y, size.z});
#else
  return false;
#endif
}

__device__ inline bool passes_restriction() {
  return is_allowed(restriction()[0], threadIdx, blockDim) &&
         is_allowed(restriction()[1], blockIdx, gridDim);
}

#ifdef CUDA_PRINTF_SAFE_LOSSLESS
// cuPrintf knew each argument's size, so programs pass a size_t for %d. Here each gets the size
// that its conversion reads. With too few arguments, the format is printed as written.
__device__ inline __attribute__((noinline)) int hold_values(const char* format,
                                                            const unsigned long long* values,
                                                            unsigned count, unsigned* words) {
#ifdef __CUDA_ARCH__  // in the host pass the grammar is host code, which Clang would refuse here
  unsigned used = 0;
  unsigned word = 0;
  for (Scanner scan = scan_from(format); skip_literal(scan);) {
    const Conversion c = read_conversion(scan);
    if (c.letter == 0) continue;
    if (used + star_words(c) + (c.letter != '%') > count) {
      unsigned long long as_written = bits_of(format);
      return print_marked(held_call, "%s", &as_written);
    }
    for (unsigned star = 0; star < star_words(c); ++star)
      words[word++] = static_cast<unsigned>(values[used++]);
    if (c.letter == '%') continue;
    word = value_offset(c, word);
    words[word++] = static_cast<unsigned>(values[used]);
    if (value_words(c) == 2) words[word++] = static_cast<unsigned>(values[used] >> 32);
    ++used;
  }
  return print_marked(held_call, format, reinterpret_cast<unsigned long long*>(words));
#else
  return 0;
#endif
}

template <typename... Arguments>
__device__ int hold(const char* format, Arguments... arguments) {
  const unsigned long long values[] = {bits_of(arguments)..., 0};
  alignas(8) unsigned words[sizeof values / sizeof(unsigned)];
  return hold_values(format, values, sizeof...(arguments), words);
}
#else
// CUDA's own printf cannot be held. The last argument keeps a lone format from drawing a warning.
template <typename... Arguments>
__device__ int hold(const char* format, Arguments... arguments) {
  return printf(format, arguments..., 0);
}
#endif

}  // namespace detail
}  // namespace cuda_printf_safe
