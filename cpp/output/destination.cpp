#include "output/destination.hpp"

#include <fcntl.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <thread>

#include "base/job.hpp"
#include "base/report.hpp"

namespace cuda_printf_safe::output {
namespace {

using WallClock = std::chrono::system_clock;

// Early, since a constructor of the program may launch a kernel.
[[gnu::init_priority(101)]] const WallClock::time_point loaded_at = WallClock::now();

struct Expanded {
  std::string path;
  bool is_per_process = false;
};

Expanded expand(const std::string& pattern) {
  Expanded name;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char key = pattern[i] == '%' ? pattern[i + 1] : '\0';
    const std::string value = key == 'p'   ? std::to_string(getpid())
                              : key == 'h' ? host_name()
                              : key == 'r' ? rank_in_job().value_or("0")
                              : key == '%' ? "%"
                                           : "";
    name.path += value.empty() ? pattern.substr(i, 1) : value;
    name.is_per_process = name.is_per_process || key == 'p' || key == 'r';
    if (!value.empty()) ++i;
  }
  return name;
}

Destination standard_output() {
  return {[] { return stdout; }, "stdout"};
}

Destination standard_error() {
  return {[] { return stderr; }, "stderr"};
}

bool is_open_as(const std::string& path, int file) {
  struct stat named = {};
  struct stat opened = {};
  return stat(path.c_str(), &named) == 0 && fstat(file, &opened) == 0 &&
         named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

bool was_written_in_our_time(int file) {
  struct stat status = {};
  return fstat(file, &status) == 0 && std::chrono::seconds(status.st_mtim.tv_sec) +
                                              std::chrono::nanoseconds(status.st_mtim.tv_nsec) >
                                          loaded_at.time_since_epoch();
}

// Processes that print to a file share a lock on it, so that a late one erases nothing. One that
// has ended since ours started is known by the file's time.
void empty_unless_shared(int file) {
  const bool is_shared = (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
                         was_written_in_our_time(file);
  [[maybe_unused]] const int result = is_shared ? 0 : ftruncate(file, 0);  // a device has no size
}

void lock_as_shared(int file) {
  constexpr int most_tries = 200;  // another program may keep an exclusive lock
  for (int tries = 0; tries < most_tries; ++tries) {
    if (flock(file, LOCK_SH | LOCK_NB) == 0 || errno != EWOULDBLOCK) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

Destination open_destination(const std::string& setting) {
  if (strcasecmp(setting.c_str(), "stdout") == 0) return standard_output();
  if (strcasecmp(setting.c_str(), "stderr") == 0) return standard_error();
  const Expanded name = expand(setting);
  const std::string& path = name.path;
  if (is_open_as(path, STDOUT_FILENO)) return standard_output();
  if (is_open_as(path, STDERR_FILENO)) return standard_error();
  // Appending keeps processes that share the file from overwriting each other.
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (std::FILE* stream = file >= 0 ? fdopen(file, "a") : nullptr) {
    // A rank cannot tell an earlier job's text from that of a rank that has ended.
    if (name.is_per_process || !job_has_other_ranks()) empty_unless_shared(file);
    lock_as_shared(file);
    return {[stream] { return stream; }, path};
  }
  report(Severity::warning,
         {"CUDA_PRINTF_SAFE_OUTPUT: " + path + " cannot be opened (" + std::strerror(errno) +
              "); using stdout",
          "set it to stdout, stderr, or a path in a folder that exists and is writable"});
  return standard_output();
}

}  // namespace cuda_printf_safe::output
