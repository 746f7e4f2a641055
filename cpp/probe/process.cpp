#include "probe/process.hpp"

#ifdef _WIN32
#include <cstdio>

#include "driver/win32.hpp"
#include "probe/utf8.hpp"
#else
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

extern char** environ;
#endif

namespace cuda_printf_safe::probe {
namespace {

constexpr std::size_t max_output_bytes = std::size_t{1} << 20;
constexpr int poll_milliseconds = 1;

}  // namespace

#ifdef _WIN32

namespace {

double monotonic_seconds() { return static_cast<double>(GetTickCount64()) / 1000; }

HANDLE as_handle(std::intptr_t value) { return reinterpret_cast<HANDLE>(value); }

std::string describe_error(DWORD error) {
  if (error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND) return "No such file";
  return "Windows error " + std::to_string(error);
}

// A crash leaves its exception code, which is known in hexadecimal.
std::string describe_status(DWORD status) {
  char text[32];
  std::snprintf(text, sizeof text, status >= 0x80000000 ? "exception 0x%lX" : "exit status %lu",
                status);
  return text;
}

}  // namespace

Process::Process(const std::vector<std::string>& command) {
  std::string line;  // our arguments are file paths and plain options: no quote needs escaping
  for (const std::string& word : command) line += '"' + word + "\" ";
  for (const DWORD stream : {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    SetHandleInformation(GetStdHandle(stream), HANDLE_FLAG_INHERIT, 0);
  }
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // inherited: no crash dialog

  HANDLE reader = nullptr;
  HANDLE writer = nullptr;
  if (!CreatePipe(&reader, &writer, nullptr, 0)) {
    start_error_ = describe_error(GetLastError());
    return;
  }
  pipe_ = reinterpret_cast<std::intptr_t>(reader);
  SetHandleInformation(writer, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdOutput = startup.hStdError = writer;
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, to_wide(line).data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                     &startup, &child)) {
    CloseHandle(child.hThread);
    process_ = reinterpret_cast<std::intptr_t>(child.hProcess);
  } else {
    start_error_ = describe_error(GetLastError());
  }
  CloseHandle(writer);
}

Process::~Process() {
  if (process_ != 0) {
    TerminateProcess(as_handle(process_), 1);
    CloseHandle(as_handle(process_));
  }
  if (pipe_ != -1) CloseHandle(as_handle(pipe_));
}

bool Process::read_some(std::string& output) {
  char buffer[4096];
  DWORD size = 0;
  if (!PeekNamedPipe(as_handle(pipe_), nullptr, 0, nullptr, &size, nullptr) || size == 0 ||
      !ReadFile(as_handle(pipe_), buffer, sizeof buffer, &size, nullptr)) {
    Sleep(poll_milliseconds);
    return false;
  }
  output.append(buffer, size);
  return true;
}

bool Process::has_ended(Outcome& outcome) {
  if (WaitForSingleObject(as_handle(process_), 0) != WAIT_OBJECT_0) return false;
  DWORD status = 1;
  GetExitCodeProcess(as_handle(process_), &status);
  CloseHandle(as_handle(process_));
  process_ = 0;
  if (status == 0) outcome.end = Outcome::End::succeeded;
  outcome.how = describe_status(status);
  return true;
}

#else

namespace {

double monotonic_seconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

}  // namespace

Process::Process(const std::vector<std::string>& command) {
  signal(SIGCHLD, SIG_DFL);  // if our parent left it ignored, no exit status would be kept
  int ends[2];
  if (pipe(ends) != 0) {
    start_error_ = std::strerror(errno);
    return;
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  pipe_ = ends[0];

  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error == 0) {
    process_ = pid;
  } else {
    start_error_ = std::strerror(error);
  }
}

Process::~Process() {
  if (process_ != 0) kill(static_cast<pid_t>(process_), SIGKILL);
  if (pipe_ != -1) close(static_cast<int>(pipe_));
}

bool Process::read_some(std::string& output) {
  pollfd request{static_cast<int>(pipe_), POLLIN, 0};
  if (poll(&request, 1, poll_milliseconds) <= 0) return false;
  char buffer[4096];
  const ssize_t size = read(request.fd, buffer, sizeof buffer);
  if (size <= 0) {
    poll(nullptr, 0, poll_milliseconds);  // a closed pipe is always ready: do not spin on it
    return false;
  }
  output.append(buffer, static_cast<std::size_t>(size));
  return true;
}

bool Process::has_ended(Outcome& outcome) {
  int status = 0;
  if (waitpid(static_cast<pid_t>(process_), &status, WNOHANG) <= 0) return false;
  process_ = 0;
  if (status == 0) outcome.end = Outcome::End::succeeded;
  outcome.how = WIFSIGNALED(status) ? "signal " + std::to_string(WTERMSIG(status))
                                    : "exit status " + std::to_string(WEXITSTATUS(status));
  return true;
}

#endif

Outcome Process::finish(double seconds, const char* last_words) {
  Outcome outcome;
  outcome.how = start_error_;
  if (process_ == 0) return outcome;
  const double deadline = monotonic_seconds() + seconds;
  // The pipe's end says nothing: a grandchild may hold it open.
  for (bool ended = false; monotonic_seconds() < deadline;) {
    if (read_some(outcome.output)) {
      if (last_words != nullptr && outcome.output.find(last_words) != std::string::npos) {
        outcome.end = Outcome::End::succeeded;
        return outcome;
      }
      if (outcome.output.size() > max_output_bytes) outcome.output.erase(0, max_output_bytes / 2);
    } else if (ended) {
      return outcome;
    } else {
      ended = has_ended(outcome);
    }
  }
  outcome.end = Outcome::End::timed_out;
  outcome.how = "it did not finish";
  return outcome;
}

}  // namespace cuda_printf_safe::probe
