// A profiler runs a kernel several times, and rewinds all its memory in between.
#include <gmock/gmock.h>

#include "channel.hpp"
#include "support/host_warp.hpp"

namespace cuda_printf_safe::test {
namespace {

// Returns the text.
std::string print_run(const Channel& channel, int run, int lines) {
  std::string text;
  HostWarp warp(channel.binding());
  for (int line = 0; line < lines; ++line) {
    const std::array arguments = {run, line};
    warp.print(0, "run %d line %d\n", arguments.data());
    text += "run " + std::to_string(run) + " line " + std::to_string(line) + '\n';
  }
  return text;
}

// All that a kernel can write, word by word because the reader polls some of it.
class Snapshot {
 public:
  explicit Snapshot(const detail::Binding& ring) : ring_(ring), counters_(*ring.counters) {
    for (unsigned* word = start(); word != ring.words + word_mask(ring) + 1; ++word) {
      words_.push_back(__atomic_load_n(word, __ATOMIC_ACQUIRE));
    }
  }

  void restore() const {
    *ring_.counters = counters_;
    for (size_t i = words_.size(); i-- > 0;) {
      __atomic_store_n(start() + i, words_[i], __ATOMIC_RELEASE);
    }
  }

 private:
  unsigned* start() const { return reinterpret_cast<unsigned*>(ring_.head); }

  const detail::Binding& ring_;
  const detail::RingCounters counters_;
  std::vector<unsigned> words_;
};

// The ring holds 512 of these lines.
TEST(ChannelReplay, OnlyTheLastRunPrintsWhateverTheOthersDid) {
  for (const std::vector<int>& runs :
       {std::vector{30, 50, 10}, {3000, 2000, 2500}, {3000, 10}, {10, 3000}}) {
    Channel channel;
    channel.start_reading();
    std::string expected = print_run(channel, -1, 700);
    channel.reader().begin_hold();
    const Snapshot before(channel.binding());
    std::string last;
    for (size_t run = 0; run < runs.size(); ++run) {
      if (run > 0) before.restore();
      last = print_run(channel, static_cast<int>(run), runs[run]);
    }
    channel.reader().end_hold();
    expected += last;
    EXPECT_TRUE(channel.flush() == expected) << testing::PrintToString(runs);
    expected += print_run(channel, -2, 700);
    EXPECT_TRUE(channel.flush() == expected) << testing::PrintToString(runs);
  }
}

}  // namespace
}  // namespace cuda_printf_safe::test
