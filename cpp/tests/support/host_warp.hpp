// Runs the device's writer on the host: a thread for each lane of a warp.
#pragma once

#include <algorithm>
#include <array>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "cuda_printf_safe/detail/writer.hpp"

namespace cuda_printf_safe::test {

class HostWarp {
 public:
  explicit HostWarp(const detail::Binding& ring, unsigned lanes = 1) : ring_(ring), lanes_(lanes) {}

  // Where the warp is in its launch. Its lanes are the threads from `first_thread` on.
  struct Place {
    detail::Triple grid{1, 1, 1};
    detail::Triple block{1024, 1, 1};
    unsigned long long block_index = 0;
    unsigned first_thread = 0;
    unsigned grid_number = 0;
  };
  Place place;

  // Every lane must make the same number of calls. `arguments` is laid out as on the device.
  // A class derived from this one may replace `Operations`.
  template <typename Operations = HostWarp>
  int print(unsigned lane, const char* format, const void* arguments) {
    warp = this;
    own_lane = lane;
    return detail::Writer<Operations>::print(format, arguments);
  }

 protected:
  friend class detail::Writer<HostWarp>;

  static const detail::Binding& binding() { return warp->ring_; }
  static detail::CallState& keep_in_memory(detail::CallState& state, const void*) { return state; }
  static unsigned active_lanes() { return ~0U >> (32 - warp->lanes_); }
  static unsigned count(unsigned lanes) { return __builtin_popcount(lanes); }
  static unsigned rank_in(unsigned group) { return count(group & ((1U << own_lane) - 1)); }

  static detail::Triple grid_size() { return warp->place.grid; }
  static detail::Triple block_size() { return warp->place.block; }
  static detail::Triple block_index() { return unfold(warp->place.block_index, grid_size()); }
  static detail::Triple thread_index() {
    return unfold(warp->place.first_thread + own_lane, block_size());
  }
  static unsigned grid_number() { return warp->place.grid_number; }

  static unsigned vote(unsigned group, bool yes) {
    const Values votes = warp->exchange(group, yes ? 1 : 0);
    unsigned lanes = 0;
    for (unsigned lane = 0; lane < warp->lanes_; ++lane) lanes |= votes[lane] << lane;
    return lanes & group;
  }

  static unsigned from_lowest(unsigned group, unsigned lanes, unsigned value) {
    return warp->exchange(group, value)[__builtin_ctz(lanes)];
  }

  static unsigned largest(unsigned group, unsigned value) {
    const Values values = warp->exchange(group, value);
    for (unsigned lane = 0; lane < warp->lanes_; ++lane) {
      if ((group >> lane & 1) != 0) value = std::max(value, values[lane]);
    }
    return value;
  }

  static void meet(unsigned group) { warp->exchange(group, 0); }

  static void publish(unsigned* word, unsigned value) { store(word, value); }
  static void store(unsigned* word, unsigned value) {
    __atomic_store_n(word, value, __ATOMIC_RELEASE);
  }
  static unsigned load(const unsigned* word) { return __atomic_load_n(word, __ATOMIC_ACQUIRE); }
  static unsigned add(unsigned* counter, unsigned amount) {
    return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
  }
  static void pause() { std::this_thread::sleep_for(std::chrono::microseconds(4)); }

 private:
  using Values = std::array<unsigned, 32>;

  struct Barrier {
    unsigned arrived = 0;
    unsigned round = 0;
    std::array<Values, 2> values{};  // a quick lane may already be in the next round
  };

  static detail::Triple unfold(unsigned long long index, const detail::Triple& size) {
    return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
            static_cast<unsigned>(index / size.x / size.y)};
  }

  // After it, each lane of the group has every lane's value.
  Values exchange(unsigned group, unsigned value) {
    std::unique_lock lock(mutex_);
    Barrier& barrier = barriers_[group];
    const unsigned round = barrier.round;
    barrier.values[round % 2][own_lane] = value;
    if (++barrier.arrived == count(group)) {
      barrier.arrived = 0;
      ++barrier.round;
      all_arrived_.notify_all();
    }
    all_arrived_.wait(lock, [&] { return barrier.round != round; });
    return barrier.values[round % 2];
  }

  static inline thread_local HostWarp* warp = nullptr;
  static inline thread_local unsigned own_lane = 0;

  const detail::Binding& ring_;
  const unsigned lanes_;
  std::mutex mutex_;
  std::condition_variable all_arrived_;
  std::map<unsigned, Barrier> barriers_;  // by group
};

}  // namespace cuda_printf_safe::test
