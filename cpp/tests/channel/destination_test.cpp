// The destination is shared: with the program's threads, its signal handlers and other processes.
#include "output/destination.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <fstream>

#include "channel.hpp"
#include "support/host_warp.hpp"
#include "support/paths.hpp"

namespace cuda_printf_safe::test {
namespace {

using namespace std::chrono_literals;

std::string read_exactly(int file, size_t size) {
  std::string text(size, '\0');
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(file, &text[done], size - done);
    if (count <= 0) break;
    done += count;
  }
  return text;
}

TEST(ChannelDestination, ASlowConsumerSlowsTheKernelAlsoWhileItBlocksTheHost) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  std::FILE* stream = fdopen(ends[1], "w");
  const std::string host_text(1 << 20, 'h');
  std::thread host([&] { std::fputs(host_text.c_str(), stream); });
  pollfd readable{ends[0], POLLIN, 0};
  ASSERT_EQ(poll(&readable, 1, -1), 1);

  constexpr size_t calls = 3000;  // twice what the ring and the queue hold
  constexpr size_t width = 10000;
  Channel channel(0, stream);
  channel.start_reading();
  std::atomic<bool> kernel_ended{false};
  std::thread kernel([&] {
    HostWarp warp(channel.binding());
    const std::array<int, 2> arguments = {width, 'd'};
    for (size_t call = 0; call < calls; ++call) warp.print(0, "%*c", arguments.data());
    kernel_ended = true;
    channel.reader().flush();
  });
  std::this_thread::sleep_for(1s);
  EXPECT_FALSE(kernel_ended);
  EXPECT_GT(channel.reader().sink().stalled_time(), 0s);

  EXPECT_TRUE(read_exactly(ends[0], host_text.size()) == host_text);
  for (size_t call = 0; call < calls; ++call) {
    EXPECT_EQ(read_exactly(ends[0], width).back(), 'd');
  }
  host.join();
  kernel.join();
}

// As a signal handler does that calls exit or cudaDeviceReset.
TEST(ChannelDestination, AFlushThatInterruptsItsThreadsOwnReturns) {
  struct Interruption {
    channel::Reader* reader;
    std::string text;
  } interruption{};
  cookie_io_functions_t functions{};
  functions.write = [](void* cookie, const char* bytes, size_t size) {
    auto& [reader, text] = *static_cast<Interruption*>(cookie);
    reader->flush();
    text.append(bytes, size);
    return static_cast<ssize_t>(size);
  };
  std::FILE* stream = fopencookie(&interruption, "w", functions);
  std::setvbuf(stream, nullptr, _IONBF, 0);
  Channel channel(0, stream);
  interruption.reader = &channel.reader();
  flockfile(stream);  // so that this thread does the writing
  channel.start_reading();
  HostWarp(channel.binding()).print(0, "once\n", nullptr);
  channel.reader().flush();
  funlockfile(stream);
  EXPECT_EQ(interruption.text, "once\n");
}

TEST(ChannelDestination, AThreadIsNotCancelledWhileItWrites) {
  bool flushed = false;
  std::thread([&] {
    std::FILE* stream = std::tmpfile();
    Channel channel(0, stream);
    flockfile(stream);  // so that this thread does the writing
    channel.start_reading();
    HostWarp(channel.binding()).print(0, "whole\n", nullptr);
    pthread_cancel(pthread_self());
    channel.reader().flush();
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
    funlockfile(stream);
    flushed = channel.flush() == "whole\n";
  }).join();
  EXPECT_TRUE(flushed);
}

void write_to(output::Sink& sink, std::string_view text) {
  output::Chunk chunk;
  chunk.text.append(text);
  sink.write(chunk, false);
}

TEST(ChannelDestination, AFullNonBlockingPipeLosesNoneOfTheHostsText) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  ASSERT_EQ(fcntl(ends[1], F_SETFL, O_NONBLOCK), 0);
  std::FILE* stream = fdopen(ends[1], "w");
  output::Sink sink({[stream] { return stream; }, "a pipe"});
  const std::string filling(fcntl(ends[1], F_GETPIPE_SZ), '.');
  write_to(sink, filling);
  std::fputs("host\n", stream);
  std::thread writer([&] { write_to(sink, "the device\n"); });
  std::this_thread::sleep_for(50ms);
  EXPECT_EQ(read_exactly(ends[0], filling.size() + 8).substr(filling.size()), "host\nthe");
  writer.join();
}

TEST(ChannelDestination, FollowsAnAssignmentToStdout) {
  output::Sink sink(output::open_destination("stdout"));
  const Path path = fresh_scratch_dir() / "out";
  std::FILE* const original = std::exchange(stdout, std::fopen(path.c_str(), "w"));
  write_to(sink, "moved\n");
  std::fclose(std::exchange(stdout, original));
  EXPECT_EQ(run({"cat", path}).out, "moved\n");
}

TEST(ChannelDestination, AFileIsOverwrittenUnlessAnotherProcessStillPrintsToIt) {
  const Path path = fresh_scratch_dir() / "out";
  std::ofstream(path) << "an earlier run\n";
  ASSERT_EQ(run({"touch", "-d", "yesterday", path}).status, 0);
  output::Sink first(output::open_destination(path));
  write_to(first, "first\n");
  output::Sink second(output::open_destination(path));
  write_to(second, "second\n");
  write_to(first, "first again\n");
  EXPECT_EQ(run({"cat", path}).out, "first\nsecond\nfirst again\n");
}

TEST(ChannelDestination, APathToStdoutKeepsWhatTheHostPrinted) {
  testing::internal::CaptureStdout();
  std::puts("host");
  std::fflush(stdout);
  output::Sink sink(output::open_destination("/dev/stdout"));
  write_to(sink, "device\n");
  std::puts("host again");
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "host\ndevice\nhost again\n");
}

}  // namespace
}  // namespace cuda_printf_safe::test
