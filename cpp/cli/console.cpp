#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "probe/environment.hpp"

namespace cuda_printf_safe::cli {

std::string painted(std::FILE* stream, Tone tone, const std::string& text) {
  if (isatty(fileno(stream)) == 0 || !probe::environment("NO_COLOR").empty() ||
      probe::environment("TERM") == "dumb") {
    return text;
  }
  const int colour = tone == Tone::good ? 32 : tone == Tone::doubtful ? 33 : 31;
  return fmt::format("\033[1;{}m{}\033[0m", colour, text);
}

void print_error(const std::string& text) {
  print_note(painted(stderr, Tone::bad, "error: ") + text);
}

void print_warning(const std::string& text) {
  print_note(painted(stderr, Tone::doubtful, "warning: ") + text);
}

void print_note(const std::string& text) {
  std::fputs(("cuda-printf-safe: " + text + '\n').c_str(), stderr);
}

}  // namespace cuda_printf_safe::cli
