// The wrappers of the driver API's calls.
#include <dlfcn.h>

#include "wrap/entry_points.hpp"

// Found at run time: lld would make a program need every call that we refer to, even weakly, and
// so the newest driver.
#define REAL(name)                                                                             \
  [] {                                                                                         \
    static const auto real = find_call(static_cast<decltype(&__real_##name)>(nullptr), #name); \
    return real;                                                                               \
  }()

// The driver keeps no last error, so returning one is all that it does to have it noticed.
#define WAITED(result) noticed(result)

// NOLINTBEGIN(bugprone-reserved-identifier)
namespace cuda_printf_safe::wrap {
namespace {

using guard::driver_frontend;
using guard::DriverConfig;

// A preloaded library comes before the driver, as it would without us.
template <typename Call>
Call find_call(Call call, const char* name) {
  void* symbol = dlsym(RTLD_DEFAULT, name);
  driver::bind_call(call, symbol != nullptr ? symbol : driver::find_symbol(name));
  return call;
}

}  // namespace

#define WRAP_ERROR_TEXT(name) \
  WRAP(name, Result, Result error, const char** text) { return REAL(name)(noticed(error), text); }
WRAP_ERROR_TEXT(cuGetErrorName)
WRAP_ERROR_TEXT(cuGetErrorString)

// The cooperative calls have no `extra` and ignore it.
#define WRAP_LAUNCH(name, meaning)                                                                 \
  WRAP(name, Result, const void* kernel, unsigned gx, unsigned gy, unsigned gz, unsigned bx,       \
       unsigned by, unsigned bz, unsigned shared, Stream stream, void** arguments, void** extra) { \
    const auto shape = [&] { return guard::Shape{{gx, gy, gz}, {bx, by, bz}, shared}; };           \
    const auto call = [&] {                                                                        \
      return REAL(name)(kernel, gx, gy, gz, bx, by, bz, shared, stream, arguments, extra);         \
    };                                                                                             \
    return guarded_launch(driver_frontend, LaunchKind::call, kernel, shape, stream,                \
                          DefaultStream::meaning, call);                                           \
  }
WRAP_LAUNCH(cuLaunchKernel, legacy)
WRAP_LAUNCH(cuLaunchKernel_ptsz, per_thread)
WRAP_LAUNCH(cuLaunchCooperativeKernel, legacy)
WRAP_LAUNCH(cuLaunchCooperativeKernel_ptsz, per_thread)

#define WRAP_CONFIGURED_LAUNCH(name, meaning)                                               \
  WRAP(name, Result, const DriverConfig* config, const void* kernel, void** arguments,      \
       void** extra) {                                                                      \
    const DriverConfig known = config != nullptr ? *config : DriverConfig{};                \
    const auto shape = [&] { return guard::Shape{known.grid, known.block, known.shared}; }; \
    const auto call = [&] { return REAL(name)(config, kernel, arguments, extra); };         \
    return guarded_launch(driver_frontend, LaunchKind::call, kernel, shape, known.stream,   \
                          DefaultStream::meaning, call);                                    \
  }
WRAP_CONFIGURED_LAUNCH(cuLaunchKernelEx, legacy)
WRAP_CONFIGURED_LAUNCH(cuLaunchKernelEx_ptsz, per_thread)

WRAP_GRAPH_LAUNCH(cuGraphLaunch, driver_frontend, legacy)
WRAP_GRAPH_LAUNCH(cuGraphLaunch_ptsz, driver_frontend, per_thread)

WRAP(cuCtxDestroy_v2, Result, driver::Context context) {
  return teardown(guard::ending_of(context), [&] { return REAL(cuCtxDestroy_v2)(context); });
}

WRAP(cuDevicePrimaryCtxReset_v2, Result, driver::Device device) {
  return teardown({nullptr, device}, [&] { return REAL(cuDevicePrimaryCtxReset_v2)(device); });
}

WRAP(cuDevicePrimaryCtxRelease_v2, Result, driver::Device device) {
  return WAITED(teardown(guard::ending_of_release(device),
                         [&] { return REAL(cuDevicePrimaryCtxRelease_v2)(device); }));
}

WRAP_UNLOAD(cuModuleUnload)
WRAP_UNLOAD(cuLibraryUnload)

WRAP_BLOCKING(cuCtxSynchronize, whole_context)
WRAP_BLOCKING(cuCtxSynchronize_v2, some_work)  // it may name another context than the current one
WRAP_BLOCKING(cuEventSynchronize, some_work)
WRAP_BLOCKING(cuStreamSynchronize, some_work)
WRAP_BLOCKING(cuStreamSynchronize_ptsz, some_work)
WRAP_COPY(cuMemcpy)
WRAP_COPY(cuMemcpyPeer)
WRAP_COPY(cuMemcpyHtoD_v2)
WRAP_COPY(cuMemcpyDtoH_v2)
WRAP_COPY(cuMemcpyDtoD_v2)
WRAP_COPY(cuMemcpyDtoA_v2)
WRAP_COPY(cuMemcpyAtoD_v2)
WRAP_COPY(cuMemcpyHtoA_v2)
WRAP_COPY(cuMemcpyAtoH_v2)
WRAP_COPY(cuMemcpyAtoA_v2)
WRAP_COPY(cuMemcpy2D_v2)
WRAP_COPY(cuMemcpy2DUnaligned_v2)
WRAP_COPY(cuMemcpy3D_v2)
WRAP_COPY(cuMemcpy3DPeer)

}  // namespace cuda_printf_safe::wrap
// NOLINTEND(bugprone-reserved-identifier)
