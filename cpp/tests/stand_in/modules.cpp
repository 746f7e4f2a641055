#include "modules.hpp"

#include <algorithm>
#include <cstring>
#include <deque>
#include <map>
#include <utility>

#include "context.hpp"
#include "tools.hpp"

using stand_in::in_context;

struct CUmod_st {
  const void* image;
  std::map<std::string, std::vector<char>> variables;
};

namespace {

constexpr const char* binding_symbol = "cuda_printf_safe_binding";

std::mutex modules_mutex;
CUmodule last_unloaded = nullptr;

std::deque<CUmod_st>& modules() {
  static auto* const never_destroyed = new std::deque<CUmod_st>;  // exit handlers use them
  return *never_destroyed;
}

void clear(CUmod_st& module) {
  for (auto& [name, bytes] : module.variables) std::fill(bytes.begin(), bytes.end(), 0);
}

// nvcc's PTX starts with a comment.
bool is_ptx_with_a_binding(const char* image) {
  return image != nullptr && *image == '/' && std::strstr(image, binding_symbol) != nullptr;
}

}  // namespace

void stand_in::add_variable(CUmodule module, const char* name, size_t bytes) {
  const std::lock_guard lock(modules_mutex);
  module->variables[name].resize(bytes);
}

const cuda_printf_safe::detail::Binding* stand_in::binding_of(CUmodule module) {
  for (const auto& [name, bytes] : module->variables) {
    if (name.find(binding_symbol) == std::string::npos) continue;
    return reinterpret_cast<const cuda_printf_safe::detail::Binding*>(bytes.data());
  }
  return nullptr;
}

const void* stand_in::image_of(CUmodule module) { return module->image; }

void stand_in::clear_variables() {
  const std::lock_guard lock(modules_mutex);
  for (CUmod_st& module : modules()) clear(module);
}

// As with the real driver, a module may take the addresses of an unloaded one.
CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  const std::lock_guard lock(modules_mutex);
  *module = std::exchange(last_unloaded, nullptr);
  if (*module == nullptr) *module = &modules().emplace_back();
  (*module)->image = image;
  if (is_ptx_with_a_binding(static_cast<const char*>(image))) {
    (*module)->variables[binding_symbol].resize(sizeof(cuda_printf_safe::detail::Binding));
  }
  return CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) {
  return stand_in::traced(stand_in::call_cuModuleUnload, &module, [&] {
    const std::lock_guard lock(modules_mutex);
    clear(*module);
    last_unloaded = module;
    return CUDA_SUCCESS;
  });
}

// A library is its module.
CUresult cuLibraryLoadData(CUlibrary* library, const void* code, CUjit_option*, void**, unsigned,
                           CUlibraryOption*, void**, unsigned) {
  return cuModuleLoadData(reinterpret_cast<CUmodule*>(library), code);
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* bytes, CUmodule module, const char* name) {
  return in_context([&](CUctx_st&) {
    const auto found = module->variables.find(name);
    if (found == module->variables.end()) return CUDA_ERROR_NOT_FOUND;
    *address = reinterpret_cast<CUdeviceptr>(found->second.data());
    if (bytes != nullptr) *bytes = found->second.size();
    return CUDA_SUCCESS;
  });
}
