#include "guard/registry.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <cstring>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "compat/fatbin.hpp"
#include "driver/scopes.hpp"
#include "guard/images.hpp"

namespace cuda_printf_safe::guard {
namespace {

constexpr const char* binding_symbol = "cuda_printf_safe_binding";

struct RegisteredModule {
  const char* fatbin;
  const BindingName* bindings;
};

struct RegisteredKernel {
  const void* host_function;
  const char* mangled_name;
  const RegisteredModule* module;
};

struct Tables {
  std::mutex mutex;
  std::unordered_map<const void*, RegisteredModule> modules;
  std::unordered_map<const void*, RegisteredKernel> kernels;  // by host function and by CUkernel
};

Tables& tables() {
  static Tables& state = *new Tables;
  return state;
}

void add_module(const void* module, const void* wrapper) {
  pin_image(wrapper);  // we keep pointers into it
  const std::lock_guard lock(tables().mutex);
  tables().modules[module] = {static_cast<const compat::FatbinWrapper*>(wrapper)->fatbin, nullptr};
}

void add_kernel(const void* module, const void* host_function, const char* mangled_name) {
  const std::lock_guard lock(tables().mutex);
  tables().kernels.try_emplace(
      host_function, RegisteredKernel{host_function, mangled_name, &tables().modules[module]});
}

// Separable compilation decorates the name, and may link in several copies.
void add_variable(const void* module, const char* symbol) {
  if (std::strstr(symbol, binding_symbol) == nullptr) return;
  const std::lock_guard lock(tables().mutex);
  const BindingName*& bindings = tables().modules[module].bindings;
  bindings = new BindingName{symbol, bindings};
}

void add_kernel_handle(const void* kernel_handle, const void* host_function) {
  const std::lock_guard lock(tables().mutex);
  const auto found = tables().kernels.find(host_function);
  if (found != tables().kernels.end()) tables().kernels.try_emplace(kernel_handle, found->second);
}

// The kernel's host function, and what is known of it in `info`; null if it is not registered.
const void* look_up_kernel(const void* handle, KernelInfo& info) {
  const std::lock_guard lock(tables().mutex);
  const auto found = tables().kernels.find(handle);
  if (found == tables().kernels.end()) return nullptr;
  const RegisteredKernel& kernel = found->second;
  info.mangled_name = kernel.mangled_name;
  info.fatbin = kernel.module->fatbin;
  info.bindings = kernel.module->bindings;
  return kernel.host_function;
}

bool is_under_sanitizer() {
  static const bool is_set = std::getenv("NV_SANITIZER_INJECTION_PORT_BASE") != nullptr;
  return is_set;
}

// Null if the function's module has no binding.
const BindingName* search_module(driver::Function function) {
  static constexpr BindingName name{binding_symbol, nullptr, true};
  driver::DevicePointer variable = 0;
  const driver::RelaxedCapture harmless_to_captures;
  const driver::Result result = driver::find_variable(&variable, function, name.symbol);
  return result == driver::error::none ? &name : nullptr;
}

// For code that the program loaded itself. The driver answers these questions by failing, which
// compute-sanitizer would count as the program's error.
KernelInfo describe_unregistered(void* handle) {
  const driver::Api& api = driver::api();
  auto* kernel = static_cast<driver::Kernel>(handle);
  KernelInfo info;
  info.function = static_cast<driver::Function>(handle);
  if (is_under_sanitizer()) return info;
  if (api.function_name(&info.mangled_name, info.function) != driver::error::none &&
      api.kernel_name(&info.mangled_name, kernel) == driver::error::none) {
    info.function = nullptr;
    info.load_error = api.kernel_function(&info.function, kernel);
  }
  if (info.load_error == driver::error::none) info.bindings = search_module(info.function);
  return info;
}

}  // namespace

const Registry this_registry{add_module, add_kernel, add_variable, add_kernel_handle};

KernelInfo describe_driver_handle(const void* handle) {
  auto* kernel = static_cast<driver::Kernel>(const_cast<void*>(handle));
  KernelInfo info;
  if (handle == nullptr) return info;
  if (look_up_kernel(handle, info) == nullptr) return describe_unregistered(kernel);
  info.load_error = driver::api().kernel_function(&info.function, kernel);
  return info;
}

KernelInfo describe_handle(const Frontend& frontend, const void* handle) {
  if (frontend.load_function == nullptr) return describe_driver_handle(handle);
  KernelInfo info;
  const void* host_function = look_up_kernel(handle, info);
  if (Dl_info symbol; host_function == nullptr && dladdr(handle, &symbol) != 0) {
    info.mangled_name = symbol.dli_sname;  // from an image without the runtime
    host_function = handle;
  }
  if (host_function == nullptr) {
    driver::Context current = nullptr;
    driver::api().context_current(&current);
    if (current == nullptr) frontend.enter_context();
    return describe_driver_handle(handle);
  }
  info.load_error = frontend.load_function(&info.function, host_function);
  return info;
}

}  // namespace cuda_printf_safe::guard
