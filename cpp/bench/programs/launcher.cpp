// Usage: launcher MODULE...
//
// Times modules built from launches.cu, as serve.hpp describes. They can take turns in one process,
// because two processes differ by more than the effect that we look for. A request is
//
//   MODULE_INDEX WORK UNTIMED_COUNT COUNT
//
//   yes '0 empty 50 1000' | head | ./launcher ./launches_ours.so
#include <dlfcn.h>

#include "launches.hpp"
#include "serve.hpp"

namespace {

using Module = decltype(&run_launches);

Module load(const char* path) {
  void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  void* const entry = library != nullptr ? dlsym(library, "run_launches") : nullptr;
  if (entry == nullptr) throw std::runtime_error(dlerror());
  const auto module = reinterpret_cast<Module>(entry);
  module("context", 0);
  return module;
}

double answer(const std::vector<Module>& modules, std::istream& request) {
  size_t index = 0;
  std::string work;
  int untimed_count = 0;
  int count = 0;
  if (!(request >> index >> work >> untimed_count >> count) || index >= modules.size()) {
    throw std::invalid_argument("a request is MODULE_INDEX WORK UNTIMED_COUNT COUNT");
  }
  // The GPU may have to switch over from another process.
  if (untimed_count > 0) modules[index](work.c_str(), untimed_count);
  return milliseconds_of([&] { modules[index](work.c_str(), count); });
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<Module> modules;
  return serve(
      [&] {
        for (int i = 1; i < argc; ++i) modules.push_back(load(argv[i]));
      },
      [&](std::istream& request) { return answer(modules, request); });
}
