#include "cli/cache.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "cli/console.hpp"
#include "compat/remedies.hpp"
#include "compat/text.hpp"
#include "probe/environment.hpp"

namespace cuda_printf_safe::cli {

// A shell splits and expands the result of $(...), and nvcc splits at commas and calls a shell.
bool survives_a_shell(const std::string& path) {
  return compat::shell_word(path) == path && !compat::contains(path, ",");
}

Path place_in_cache(const char* kind, const std::string& key) {
  const std::string chosen = probe::environment("XDG_CACHE_HOME");
  const Path folder =
      (chosen.empty() ? Path(probe::environment("HOME")) / ".cache" : Path(chosen)) /
      "cuda-printf-safe";
  if (folder.is_absolute() && survives_a_shell(folder)) {
    Path place = folder / fmt::format("{}-{:x}", kind, std::hash<std::string>()(key));
    std::error_code error;
    create_directories(folder, error);
    if (exists(place, error) || access(folder.c_str(), W_OK) == 0) return place;
  }
  throw Refusal(fmt::format("These flags need a file in {}, which is not writable or has a name "
                            "that cannot pass through $(...).",
                            folder.string()) +
                compat::fix("name another folder", "export XDG_CACHE_HOME=$(mktemp -d)"));
}

}  // namespace cuda_printf_safe::cli
