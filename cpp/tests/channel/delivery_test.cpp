// Many writers against the reader: nothing is lost, torn or out of its thread's order.
#include <gmock/gmock.h>

#include <deque>
#include <sstream>
#include <utility>

#include "channel.hpp"
#include "support/host_warp.hpp"

namespace cuda_printf_safe::test {
namespace {

constexpr unsigned ring_bytes = channel::Ring::smallest_size;

struct Crowd {
  std::vector<unsigned> warps;  // the lanes of each
  unsigned calls;
  unsigned longest_string;
  int width = 0;

  std::string string_of(unsigned thread, unsigned call) const {
    const size_t length = (thread * 7919 + call * 104729) % (longest_string + 1);
    return std::string(length, static_cast<char>('a' + (thread + call) % 26));
  }

  // Neighbouring lanes differ in their formats.
  static const char* format_of(unsigned thread) {
    return thread % 2 == 0 ? "%u %u %s%*c" : "%u is odd, and has a longer format: %u %s%*c";
  }

  std::string line_of(unsigned thread, unsigned call) const {
    std::string line(longest_string + width + 100, '\0');
    line.resize(std::snprintf(line.data(), line.size(), format_of(thread), thread, call,
                              string_of(thread, call).c_str(), width, '\n'));
    return line;
  }

  void print_as(HostWarp& warp, unsigned lane, unsigned thread) const {
    for (unsigned call = 0; call < calls; ++call) {
      const std::string text = string_of(thread, call);
      const struct {
        unsigned thread, call;
        const char* text;
        int width, end;
      } arguments = {thread, call, text.c_str(), width, '\n'};
      ASSERT_EQ(warp.print(lane, format_of(thread), &arguments), 5);
    }
  }

  // Returns the number of threads.
  size_t print(const Channel& channel) const {
    std::deque<HostWarp> running;
    std::vector<std::thread> threads;
    for (const unsigned lanes : warps) {
      HostWarp& warp = running.emplace_back(channel.binding(), lanes);
      for (unsigned lane = 0; lane < lanes; ++lane) {
        threads.emplace_back(&Crowd::print_as, this, std::ref(warp), lane, threads.size());
      }
    }
    for (std::thread& thread : threads) thread.join();
    return threads.size();
  }
};

void expect_delivered(const Crowd& crowd, Channel& channel) {
  channel.start_reading();
  std::vector<unsigned> calls_seen(crowd.print(channel));
  std::istringstream lines(channel.flush());
  for (std::string line; std::getline(lines, line);) {
    const unsigned thread = std::stoi(line);
    const unsigned call = calls_seen.at(thread)++;
    ASSERT_TRUE(line + '\n' == crowd.line_of(thread, call))
        << "call " << call << " of thread " << thread << " gave " << line.substr(0, 100);
  }
  EXPECT_THAT(calls_seen, testing::Each(crowd.calls));
}

TEST(ChannelDelivery, ManySingleLanesShareASmallRing) {
  Channel channel;
  expect_delivered({std::vector(16, 1U), 1000, 300}, channel);
}

TEST(ChannelDelivery, LanesOfAWarpDifferInFormatAndLength) {
  Channel channel;
  expect_delivered({{32, 5, 2, 1}, 60, 500}, channel);
}

TEST(ChannelDelivery, RecordsMayBeLongerThanTheRing) {
  Channel channel;
  expect_delivered({{3, 1, 1}, 4, 3 * ring_bytes}, channel);
}

TEST(ChannelDelivery, TextMayOutgrowTheOutputQueue) {
  Channel channel;
  expect_delivered({{2, 1, 1}, 200, 10, 30000}, channel);
}

TEST(ChannelDelivery, SlotNumbersWrapAround) {
  const unsigned four_laps_before_zero = 0U - 4 * ring_bytes / (detail::slot_words * 4);
  Channel channel(four_laps_before_zero);
  expect_delivered({{4, 1, 1}, 500, 1000}, channel);
  EXPECT_LT(channel.binding().counters->next, four_laps_before_zero);
}

TEST(ChannelDelivery, AFlushDeliversItsThreadsLineWhileOthersPrint) {
  Channel channel;
  channel.start_reading();
  std::thread others([&] { Crowd{{1, 1}, 2000, 20}.print(channel); });
  HostWarp warp(channel.binding());
  for (int call = 0; call < 50; ++call) {
    warp.print(0, "mine %d\n", &call);
    EXPECT_NE(channel.flush().find("mine " + std::to_string(call) + '\n'), std::string::npos);
  }
  others.join();
}

// After this warp's first piece, the next warp in the queue fetches a newer limit than it has seen.
struct OvertakenWarp : HostWarp {
  friend class detail::Writer<OvertakenWarp>;
  static void meet(unsigned /*group*/) {
    const detail::Binding& ring = binding();
    if (!std::exchange(is_overtaken, true)) ring.counters->limit = ring.head->limit + 8;
  }
  static inline bool is_overtaken = false;
};

// Nobody would fetch the limit again, and all later warps would wait for ever.
TEST(ChannelDelivery, ALongRecordNeverMovesTheWritersLimitBack) {
  const Channel channel;
  const detail::Binding& ring = channel.binding();
  ring.counters->limit = ring.counters->next;
  const std::string two_pieces(ring_bytes * 3 / 4, 'x');
  OvertakenWarp::is_overtaken = false;
  HostWarp(ring).print<OvertakenWarp>(0, two_pieces.c_str(), nullptr);
  EXPECT_EQ(ring.counters->limit, ring.head->limit + 8);
}

TEST(ChannelDelivery, AnUnboundWriterReturnsAsTheBuiltinDoes) {
  const detail::Binding unbound{};
  const std::array arguments = {1, 2};
  EXPECT_EQ(HostWarp(unbound).print(0, "%d %% %d", arguments.data()), 2);
  EXPECT_EQ(HostWarp(unbound).print(0, nullptr, nullptr), -1);
}

}  // namespace
}  // namespace cuda_printf_safe::test
