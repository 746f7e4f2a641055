// The one place that opens the CUDA driver. It needs no CUDA header and no driver at link time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "driver/constants.hpp"

namespace cuda_printf_safe::driver {

// CUresult. The runtime API gives the same errors the same numbers.
using Result = int;
using Device = int;
using Context = struct ContextTag*;
using Stream = struct StreamTag*;
using Event = struct EventTag*;
using Function = struct FunctionTag*;
using Module = struct ModuleTag*;
using DevicePointer = unsigned long long;
using Kernel = struct KernelTag*;

// X(member, symbol, parameters)
#define CUDA_PRINTF_SAFE_DRIVER_CALLS(X)                                                      \
  X(init, cuInit, (unsigned flags))                                                           \
  X(get_version, cuDriverGetVersion, (int* version))                                          \
  X(get_error_name, cuGetErrorName, (Result error, const char** name))                        \
  X(get_error_string, cuGetErrorString, (Result error, const char** text))                    \
  X(device_count, cuDeviceGetCount, (int* count))                                             \
  X(device_get, cuDeviceGet, (Device * device, int ordinal))                                  \
  X(device_name, cuDeviceGetName, (char* name, int size, Device device))                      \
  X(device_attribute, cuDeviceGetAttribute, (int* value, int attribute, Device device))       \
  X(context_current, cuCtxGetCurrent, (Context * context))                                    \
  X(context_set_current, cuCtxSetCurrent, (Context context))                                  \
  X(context_device, cuCtxGetDevice, (Device * device))                                        \
  X(context_id, cuCtxGetId, (Context context, unsigned long long* id))                        \
  X(context_synchronize, cuCtxSynchronize, ())                                                \
  X(context_get_limit, cuCtxGetLimit, (std::size_t * value, int limit))                       \
  X(context_set_limit, cuCtxSetLimit, (int limit, std::size_t value))                         \
  X(primary_state, cuDevicePrimaryCtxGetState, (Device device, unsigned* flags, int* active)) \
  X(primary_retain, cuDevicePrimaryCtxRetain, (Context * context, Device device))             \
  X(primary_release, cuDevicePrimaryCtxRelease_v2, (Device device))                           \
  X(host_register, cuMemHostRegister_v2, (void* memory, std::size_t bytes, unsigned flags))   \
  X(host_unregister, cuMemHostUnregister, (void* memory))                                     \
  X(host_device_pointer, cuMemHostGetDevicePointer_v2, (DevicePointer*, void*, unsigned))     \
  X(allocate, cuMemAlloc_v2, (DevicePointer*, std::size_t bytes))                             \
  X(copy_to_device, cuMemcpyHtoDAsync_v2, (DevicePointer, const void*, std::size_t, Stream))  \
  X(module_global, cuModuleGetGlobal_v2, (DevicePointer*, std::size_t*, Module, const char*)) \
  X(function_module, cuFuncGetModule, (Module * module, Function function))                   \
  X(stream_create, cuStreamCreate, (Stream * stream, unsigned flags))                         \
  X(stream_destroy, cuStreamDestroy_v2, (Stream stream))                                      \
  X(stream_query, cuStreamQuery, (Stream stream))                                             \
  X(stream_context, cuStreamGetCtx, (Stream stream, Context * context))                       \
  X(stream_green_context, cuStreamGetGreenCtx, (Stream stream, void** green_context))         \
  X(stream_is_capturing, cuStreamIsCapturing, (Stream stream, int* status))                   \
  X(exchange_capture_mode, cuThreadExchangeStreamCaptureMode, (int* mode))                    \
  X(event_create, cuEventCreate, (Event * event, unsigned flags))                             \
  X(event_record, cuEventRecord, (Event event, Stream stream))                                \
  X(event_query, cuEventQuery, (Event event))                                                 \
  X(event_synchronize, cuEventSynchronize, (Event event))                                     \
  X(event_destroy, cuEventDestroy_v2, (Event event))                                          \
  X(function_attribute, cuFuncGetAttribute, (int* value, int attribute, Function))            \
  X(function_name, cuFuncGetName, (const char** name, Function function))                     \
  X(kernel_function, cuKernelGetFunction, (Function * function, Kernel kernel))               \
  X(kernel_name, cuKernelGetName, (const char** name, Kernel kernel))

// Every member can be called: one that this driver lacks returns error::not_found.
struct Api {
  bool loaded;
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define CUDA_PRINTF_SAFE_MEMBER(member, symbol, parameters) Result(*member) parameters;
  CUDA_PRINTF_SAFE_DRIVER_CALLS(CUDA_PRINTF_SAFE_MEMBER)
#undef CUDA_PRINTF_SAFE_MEMBER
};

// Opens libcuda.so.1 (nvcuda.dll on Windows) on first use. It does not call cuInit.
const Api& api();

// Null if there is no driver or it lacks the symbol.
void* find_symbol(const char* name);

// The file that the loader found for the driver; "" if none, and on Windows.
const char* library_path();

// The address of a global variable in the function's module.
inline Result find_variable(DevicePointer* variable, Function function, const char* symbol) {
  Module module = nullptr;
  const Result result = api().function_module(&module, function);
  return result != error::none ? result : api().module_global(variable, nullptr, module, symbol);
}

// Points `call` at the symbol or, if that is null, at a function that returns error::not_found.
template <typename... Parameters>
void bind_call(Result (*&call)(Parameters...), void* symbol) {
  call = reinterpret_cast<Result (*)(Parameters...)>(symbol);
  if (call == nullptr) call = [](Parameters...) { return error::not_found; };
}

}  // namespace cuda_printf_safe::driver
