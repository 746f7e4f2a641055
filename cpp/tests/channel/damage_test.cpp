// Dead writers and wild kernels cost only the calls that they touch.
#include <gmock/gmock.h>

#include <random>

#include "channel.hpp"
#include "cuda_printf_safe/detail/record.hpp"
#include "support/host_warp.hpp"

namespace cuda_printf_safe::test {
namespace {

// A line, then a victim of several slots, then another line. Nothing reads the ring yet.
class ThreeCalls {
 public:
  static constexpr unsigned victim_slots = 3;

  ThreeCalls() {
    HostWarp warp(channel.binding());
    warp.print(0, "before\n", nullptr);
    victim_ = channel.binding().counters->next;
    const std::string text(300, 'v');
    const char* const argument = text.c_str();
    warp.print(0, "%s\n", &argument);
    EXPECT_EQ(channel.binding().counters->next, victim_ + victim_slots);
    warp.print(0, "after\n", nullptr);
  }

  unsigned& tag(unsigned slot) const { return *tag_of(channel.binding(), victim_ + slot); }

  unsigned& word(unsigned index) const {
    const detail::Binding& ring = channel.binding();
    return ring.words[(victim_ * detail::slot_words + index) & word_mask(ring)];
  }

  std::string read_all() {
    channel.start_reading();
    return channel.retire();
  }

  Channel channel;

 private:
  unsigned victim_;
};

TEST(ChannelDamage, HolesAfterAFaultHideNoLaterCall) {
  testing::internal::CaptureStderr();
  for (unsigned missing = 1; missing < 1U << ThreeCalls::victim_slots; ++missing) {
    ThreeCalls calls;
    for (unsigned slot = 0; slot < ThreeCalls::victim_slots; ++slot) {
      if ((missing >> slot & 1) != 0) calls.tag(slot) = 0;
    }
    EXPECT_EQ(calls.read_all(), "before\nafter\n") << "missing slots " << missing;
  }
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::HasSubstr("warning: at least 1 printf calls were interrupted by a fault"));
}

// A wait for another GPU's stream reports its fault to a thread whose own context is healthy.
TEST(ChannelDamage, ASalvagedRingIsStillRead) {
  ThreeCalls calls;
  calls.tag(0) = 0;
  calls.channel.start_reading();
  calls.channel.salvage();
  const std::string longer_than_the_ring(2 * channel::Ring::smallest_size, 'x');
  HostWarp(calls.channel.binding()).print(0, longer_than_the_ring.c_str(), nullptr);
  EXPECT_TRUE(calls.channel.flush() == "before\nafter\n" + longer_than_the_ring);
}

TEST(ChannelDamage, AnUnseenFaultDelaysOneFlushAndHidesNoCallAtExit) {
  ThreeCalls calls;
  calls.tag(1) = 0;
  calls.channel.start_reading();
  EXPECT_EQ(calls.channel.flush(), "before\n");
  const auto began = std::chrono::steady_clock::now();
  for (int flush = 0; flush < 10; ++flush) calls.channel.flush();
  EXPECT_LT(std::chrono::steady_clock::now() - began, std::chrono::seconds(10));
  calls.channel.reader().salvage_stuck_rings();
  EXPECT_EQ(calls.channel.flush(), "before\nafter\n");
}

TEST(ChannelDamage, AnUnfinishedLastCallIsCountedWithItsLanes) {
  Channel channel;
  const detail::Binding& ring = channel.binding();
  const unsigned slot = ring.counters->next;
  ring.words[slot * detail::slot_words & word_mask(ring)] = detail::make_header(100, 7);
  *tag_of(ring, slot) = detail::make_tag(slot, true);
  ring.head->entered[segment_of(ring, slot) % detail::segment_count] = slot;
  channel.start_reading();
  testing::internal::CaptureStderr();
  EXPECT_EQ(channel.retire(), "");
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::HasSubstr("at least 7 printf calls"));
}

TEST(ChannelDamage, AScribbledHeaderCostsOneCall) {
  using detail::make_header;
  for (const unsigned header : {0U, ~0U, make_header(detail::largest_call_rows, 32)}) {
    ThreeCalls calls;
    calls.word(0) = header;
    EXPECT_EQ(calls.read_all(), "before\nafter\n") << "header " << header;
  }
}

TEST(ChannelDamage, AScribbledHeaderIsReportedAtExitWithoutAFault) {
  ThreeCalls calls;
  calls.word(0) = detail::make_header(100, 9);
  calls.channel.start_reading();
  testing::internal::CaptureStderr();
  EXPECT_EQ(calls.channel.flush(), "before\nafter\n");
  calls.channel.reader().salvage_stuck_rings();
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::HasSubstr("at least 9 printf calls"));
}

TEST(ChannelDamage, ScribbledContentsSpareTheOtherCalls) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    ThreeCalls calls;
    std::mt19937 random(seed);
    for (unsigned word = 1; word < ThreeCalls::victim_slots * detail::slot_words; ++word) {
      calls.word(word) = random();
    }
    EXPECT_THAT(calls.read_all(),
                testing::AllOf(testing::StartsWith("before\n"), testing::EndsWith("after\n")))
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace cuda_printf_safe::test
