#include "output/sink.hpp"

#include <fcntl.h>
#include <poll.h>
#include <stdio_ext.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>

#include "base/report.hpp"

namespace cuda_printf_safe::output {
namespace {

std::int64_t nanoseconds_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// A file or a busy pipe takes a chunk in well under this time.
std::int64_t stall_since(std::int64_t began) {
  constexpr std::int64_t longest_unhindered = 5'000'000;
  const std::int64_t took = began != 0 ? nanoseconds_now() - began : 0;
  return took > longest_unhindered ? took : 0;
}

bool becomes_writable(int file, int milliseconds) {
  pollfd writable{file, POLLOUT, 0};
  return file < 0 || poll(&writable, 1, milliseconds) != 0;
}

// stdio throws away what a non-blocking pipe refuses, and we may have just filled the pipe.
void flush_hosts_text(std::FILE* stream) {
  if (__fpending(stream) > 0 && (fcntl(fileno(stream), F_GETFL) & O_NONBLOCK) != 0) {
    becomes_writable(fileno(stream), -1);
  }
  std::fflush(stream);
}

// To the descriptor, because stdio cannot say how much of a failed write arrived.
std::size_t write_bytes(std::FILE* stream, std::string_view bytes) {
  const int file = fileno(stream);
  if (file < 0) return fwrite_unlocked(bytes.data(), 1, bytes.size(), stream);
  std::size_t written = 0;
  while (written < bytes.size()) {
    const ssize_t count = ::write(file, bytes.data() + written, bytes.size() - written);
    if (count >= 0) {
      written += static_cast<std::size_t>(count);
    } else if (errno == EAGAIN) {
      becomes_writable(file, -1);
    } else if (errno != EINTR) {
      break;
    }
  }
  return written;
}

// A pipe or a terminal mixes longer writes with those of other processes.
std::size_t write_in_whole_lines(std::FILE* stream, std::string_view bytes) {
  if (struct stat status{}; fstat(fileno(stream), &status) != 0 || S_ISREG(status.st_mode)) {
    return write_bytes(stream, bytes);
  }
  std::size_t written = 0;
  for (std::size_t end = 0; written == end && end < bytes.size();) {
    const std::size_t fitting = bytes.substr(written, PIPE_BUF).rfind('\n');
    end = fitting != bytes.npos ? written + fitting + 1
                                : std::min(bytes.find('\n', written), bytes.size() - 1) + 1;
    written += write_bytes(stream, bytes.substr(written, end - written));
  }
  return written;
}

}  // namespace

Sink::Sink(Destination destination, const Style& style)
    : destination_(std::move(destination)),
      is_plain_(style.is_plain()),
      shares_stream_(style.shares_stream),
      layout_(style, [this](const Chunk& page) { write_text(page); }) {}

Sink::Attempt Sink::lock(std::FILE* stream) {
  if (ftrylockfile(stream) == 0) return Attempt::done;
  if (becomes_writable(fileno(stream), 0)) return Attempt::stream_is_held;
  constexpr int poll_milliseconds = 10;
  const std::int64_t began = nanoseconds_now();
  const bool moved = becomes_writable(fileno(stream), poll_milliseconds);
  const std::int64_t ended = nanoseconds_now();
  stalled_ += ended - began;
  // A thread that prints without pause lets go only for a moment after the consumer has moved.
  constexpr std::int64_t moment = 200'000;
  while (moved && nanoseconds_now() - ended < moment) {
    if (ftrylockfile(stream) == 0) return Attempt::done;
  }
  return Attempt::consumer_is_slow;
}

Sink::Attempt Sink::write(const Chunk& chunk, bool without_lock) {
  std::FILE* const stream = destination_.stream();
  const Attempt locking = lock(stream);
  const bool locked = locking == Attempt::done;
  if (!locked && !without_lock) return locking;
  write_began_ = nanoseconds_now();
  if (locked) flush_hosts_text(stream);
  stream_ = stream;
  if (is_plain_ && chunk.origins.empty() && chunk.release == Release::nothing) {
    write_text(chunk);
  } else {
    layout_.add(chunk);
  }
  stalled_ += stall_since(write_began_);
  write_began_ = 0;
  if (locked) funlockfile(stream);
  return Attempt::done;
}

void Sink::write_text(const Chunk& chunk) {
  const std::size_t written =
      (shares_stream_ ? write_in_whole_lines : write_bytes)(stream_, chunk.text.view());
  if (written < chunk.text.size()) write_failed(chunk, written, errno);
}

void Sink::write_failed(const Chunk& chunk, std::size_t written, int error) {
  const auto& ends = chunk.call_ends;
  count_dropped(
      static_cast<std::uint64_t>(ends.end() - std::upper_bound(ends.begin(), ends.end(), written)));
  if (std::exchange(has_failed_, true)) return;
  // Our threads block signals, but `program | head` must end as it does with CUDA's own printf.
  if (error == EPIPE) kill(getpid(), SIGPIPE);
  report(Severity::error, {"printf output is being dropped: writing to " + destination_.name +
                               " failed: " + std::strerror(error),
                           "send it elsewhere with CUDA_PRINTF_SAFE_OUTPUT=path"});
}

std::chrono::nanoseconds Sink::stalled_time() const {
  const std::int64_t ongoing = stall_since(write_began_);
  return std::chrono::nanoseconds(ongoing + stalled_);
}

}  // namespace cuda_printf_safe::output
