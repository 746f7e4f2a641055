// A child process that cannot hold us up. It shares none of our standard streams, so whoever
// reads those does not wait for it either.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cuda_printf_safe::probe {

struct Outcome {
  enum class End { succeeded, failed, timed_out };
  End end = End::failed;
  std::string how;     // of a failure: "exit status 1", "signal 11", "it did not finish"
  std::string output;  // stdout and stderr together
};

class Process {
 public:
  // Starts at once. A bare program name is looked up in PATH.
  explicit Process(const std::vector<std::string>& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Kills it if it still runs, without waiting.
  ~Process();

  // Reads until the process ends or the time runs out. Output that holds `last_words` counts as
  // success at once, however long the process then takes to exit.
  Outcome finish(double seconds, const char* last_words = nullptr);

 private:
  // Waits a moment for output and appends it; false if none came.
  bool read_some(std::string& output);

  // Fills in `end` and `how` if it has.
  bool has_ended(Outcome& outcome);

  std::string start_error_;
  std::intptr_t process_ = 0;  // a pid or a HANDLE; 0 once it has ended
  std::intptr_t pipe_ = -1;
};

}  // namespace cuda_printf_safe::probe
