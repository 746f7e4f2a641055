// What the writer needs from a GPU, from capability 5.0 on. For the device pass only. C++11.
// PTX, because under -G each intrinsic would be a call with a frame and registers of its own.
#pragma once

#include "writer.hpp"

namespace cuda_printf_safe {
namespace detail {

#define CUDA_PRINTF_SAFE_OPERATION static __device__ inline __attribute__((always_inline))

struct DeviceWarp {
  CUDA_PRINTF_SAFE_OPERATION const Binding& binding() { return cuda_printf_safe_binding; }

  // At an offset that the compiler cannot prove to be zero, it cannot move into registers.
  CUDA_PRINTF_SAFE_OPERATION volatile CallState& keep_in_memory(CallState& state,
                                                                const void* address) {
    const auto zero = reinterpret_cast<unsigned long long>(address) >> 63 << 3;
    return *reinterpret_cast<CallState*>(reinterpret_cast<char*>(&state) + zero);
  }

  CUDA_PRINTF_SAFE_OPERATION unsigned active_lanes() {
    unsigned lanes;
    asm volatile("activemask.b32 %0;" : "=r"(lanes));
    return lanes;
  }

#define CUDA_PRINTF_SAFE_TRIPLE(name, special)                         \
  CUDA_PRINTF_SAFE_OPERATION Triple name() {                           \
    Triple value;                                                      \
    asm volatile("mov.u32 %0, %%" special ".x; mov.u32 %1, %%" special \
                 ".y; mov.u32 %2, %%" special ".z;"                    \
                 : "=r"(value.x), "=r"(value.y), "=r"(value.z));       \
    return value;                                                      \
  }
  CUDA_PRINTF_SAFE_TRIPLE(block_index, "ctaid")
  CUDA_PRINTF_SAFE_TRIPLE(grid_size, "nctaid")
  CUDA_PRINTF_SAFE_TRIPLE(thread_index, "tid")
  CUDA_PRINTF_SAFE_TRIPLE(block_size, "ntid")
#undef CUDA_PRINTF_SAFE_TRIPLE

  CUDA_PRINTF_SAFE_OPERATION unsigned grid_number() {
    unsigned long long number;
    asm volatile("mov.u64 %0, %%gridid;" : "=l"(number));
    return static_cast<unsigned>(number);
  }

  CUDA_PRINTF_SAFE_OPERATION unsigned count(unsigned lanes) {
    asm("popc.b32 %0, %0;" : "+r"(lanes));
    return lanes;
  }

  CUDA_PRINTF_SAFE_OPERATION unsigned rank_in(unsigned group) {
    unsigned lower;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lower));
    return count(group & lower);
  }

  CUDA_PRINTF_SAFE_OPERATION unsigned vote(unsigned group, bool yes) {
    unsigned lanes;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                 : "=r"(lanes)
                 : "r"(yes ? 1U : 0U), "r"(group));
    return lanes;
  }

  // The value that the lowest of `lanes` has.
  CUDA_PRINTF_SAFE_OPERATION unsigned from_lowest(unsigned group, unsigned lanes, unsigned value) {
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;"
                 : "+r"(value)
                 : "r"(count(~lanes & (lanes - 1))), "r"(group)
                 : "memory");
    return value;
  }

  CUDA_PRINTF_SAFE_OPERATION unsigned largest(unsigned group, unsigned value) {
    unsigned most = 0;
#if __CUDA_ARCH__ >= 800
    asm volatile("redux.sync.max.u32 %0, %1, %2;" : "=r"(most) : "r"(value), "r"(group));
#else
    CUDA_PRINTF_SAFE_ROLLED
    for (unsigned larger = group; larger != 0; larger = vote(group, value > most)) {
      most = from_lowest(group, larger, value);
    }
#endif
    return most;
  }

  CUDA_PRINTF_SAFE_OPERATION void meet(unsigned group) {
    asm volatile("bar.warp.sync %0;" ::"r"(group) : "memory");
  }

  // Unlike a fence, a releasing store leaves the kernel its L1 cache.
  CUDA_PRINTF_SAFE_OPERATION void publish(unsigned* word, unsigned value) {
#if __CUDA_ARCH__ >= 700
    asm volatile("st.release.sys.u32 [%0], %1;" ::"l"(word), "r"(value) : "memory");
#else
    asm volatile("membar.sys; st.volatile.u32 [%0], %1;" ::"l"(word), "r"(value) : "memory");
#endif
  }

  CUDA_PRINTF_SAFE_OPERATION void pause() {
#if __CUDA_ARCH__ >= 700
    asm volatile("nanosleep.u32 4000;");
#endif
  }

  CUDA_PRINTF_SAFE_OPERATION unsigned add(unsigned* counter, unsigned amount) {
    asm volatile("atom.add.u32 %0, [%1], %0;" : "+r"(amount) : "l"(counter) : "memory");
    return amount;
  }

  CUDA_PRINTF_SAFE_OPERATION unsigned load(const volatile unsigned* word) { return *word; }
  CUDA_PRINTF_SAFE_OPERATION void store(volatile unsigned* word, unsigned value) { *word = value; }
};

#undef CUDA_PRINTF_SAFE_OPERATION

}  // namespace detail
}  // namespace cuda_printf_safe
