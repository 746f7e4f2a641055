#pragma once

#include <cerrno>
#include <cstdlib>

#include "base/places.hpp"
#include "probe/environment.hpp"

namespace cuda_printf_safe::cli {

class TemporaryFolder {
 public:
  TemporaryFolder()
      : TemporaryFolder(probe::environment("TMPDIR").empty() ? "/tmp"
                                                             : probe::environment("TMPDIR")) {}
  explicit TemporaryFolder(const Path& parent) {
    std::string name = absolute(parent) / "cuda-printf-safe-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(),
                              "cannot create a temporary folder in " + parent.string());
    }
    path_ = name;
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path_, ignored);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  Path operator/(const char* name) const { return path_ / name; }

 private:
  Path path_;
};

}  // namespace cuda_printf_safe::cli
