#include "cli/run.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <map>
#include <optional>

#include "base/run_log.hpp"
#include "cli/console.hpp"
#include "cli/machines.hpp"
#include "cli/package.hpp"
#include "cli/supervise.hpp"
#include "cli/temporary.hpp"
#include "probe/environment.hpp"

namespace cuda_printf_safe::cli {
namespace {

constexpr const char* injection_variable = "CUDA_INJECTION64_PATH";

struct Progress {
  std::map<pid_t, RunEvent> of_process;  // its last event
  bool ends_while_starting = false;
  bool needs_no_comment = false;
};

Progress read_progress(const Path& log) {
  Progress progress;
  std::ifstream file(log, std::ios::binary);
  for (RunLogEntry entry{}; file.read(reinterpret_cast<char*>(&entry), sizeof entry);) {
    progress.of_process[entry.process] = entry.event;
    progress.ends_while_starting = entry.event == RunEvent::starting;
    if (entry.event != RunEvent::starting) progress.needs_no_comment = true;
  }
  return progress;
}

// Also from the status that a shell gives for its child.
int crash_signal(const Ending& ending) {
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGSYS, SIGTRAP}) {
    if (ending.status == 128 + signal) return signal;
  }
  return 0;
}

bool is_a_request_to_end(int signal) {
  return signal == SIGINT || signal == SIGQUIT || signal == SIGTERM || signal == SIGHUP ||
         signal == SIGPIPE;
}

// A process that only counts the GPUs never gets past `starting`, so the log alone proves nothing.
bool died_starting(const Ending& ending, const Progress& progress) {
  const bool crashed = crash_signal(ending) != 0;
  if (!progress.ends_while_starting || is_a_request_to_end(ending.signal)) return false;
  const auto own = progress.of_process.find(ending.process);
  if (own == progress.of_process.end()) return crashed;  // a script, with its child's status
  return own->second == RunEvent::starting && (crashed || ending.signal != 0);
}

std::string death_text(const std::string& name, int signal) {
  return fmt::format("{} died of signal {} ({})", name, signal, strsignal(signal));
}

// Without a context no launch reaches our checks, so only the machine can say what was wrong.
void comment(const std::string& name, const Ending& ending, const Progress& progress) {
  const int crash = crash_signal(ending);
  if (died_starting(ending, progress)) {
    return print_error(
        death_text(name, crash != 0 ? crash : ending.signal) +
        " while CUDA was starting, so no kernel ran\n"
        "  fix: run cuda-printf-safe doctor; if that works, reinstall the program's CUDA "
        "libraries, or name another CUPTI in CUDA_PRINTF_SAFE_CUPTI");
  }
  if (progress.needs_no_comment || (ending.signal != 0 && crash == 0)) return;
  const compat::NoGpu absence = ask_this_machine().machine.absence;
  const std::string cause = absence.cause + "\n  fix: " + absence.fix;
  if (crash != 0 && absence.kind == compat::NoGpu::Kind::broken_driver) {
    print_error(death_text(name, crash) + ", probably while CUDA was starting: " + cause);
  } else if (!absence.cause.empty()) {
    print_warning("no kernel can have run: " + cause);
  } else if (progress.of_process.empty()) {
    print_warning("nothing was checked, because CUDA never started in " + name +
                  "\n  fix: if it has kernels, its CUDA may be too new for the driver; run "
                  "cuda-printf-safe doctor");
  }
}

Ending run_checked(const std::vector<std::string>& command) {
  const Path library = package_folder() / "prebuilt" / INJECTION_LIBRARY;
  const Path holder = probe::environment(injection_variable);
  if (holder.filename() == library.filename()) return supervise(command);  // within another `run`
  if (!holder.empty()) {
    print_warning(
        fmt::format("{} is not checked: a profiler or another tool holds {} ({})\n"
                    "  fix: run it without that tool",
                    command[0], injection_variable, holder.string()));
    return supervise(command);
  }
  // The comment is an extra: without it the command still runs, and keeps its status.
  std::optional<TemporaryFolder> folder;
  try {
    folder.emplace();
    std::ofstream(*folder / "log").close();
    setenv(run_log_variable, (*folder / "log").c_str(), 1);
  } catch (const std::system_error& error) {
    print_warning(std::string("a failure to start CUDA will not be explained: ") + error.what());
  }
  setenv(injection_variable, library.c_str(), 1);
  const Ending ending = supervise(command);
  unsetenv(injection_variable);
  try {
    if (folder && ending.process != 0) comment(command[0], ending, read_progress(*folder / "log"));
  } catch (const std::runtime_error& error) {
    print_warning(error.what());
  }
  return ending;
}

}  // namespace

void run(const std::vector<std::string>& command) { end_as(run_checked(command)); }

}  // namespace cuda_printf_safe::cli
