#include "context.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

#include "devices.hpp"
#include "modules.hpp"
#include "support/host_warp.hpp"
#include "tools.hpp"

namespace {

thread_local CUcontext current = nullptr;
thread_local bool in_callback = false;

CUctx_st& primary(CUdevice device) {
  constexpr int most_devices = 16;
  static auto* const never_destroyed = new std::array<CUctx_st, most_devices>;  // exit handlers
  return never_destroyed->at(device);
}

CUresult check_current() {
  if (!stand_in::is_initialized()) return CUDA_ERROR_NOT_INITIALIZED;
  return current != nullptr ? CUDA_SUCCESS : CUDA_ERROR_INVALID_CONTEXT;
}

using cuda_printf_safe::detail::Binding;
using cuda_printf_safe::test::HostWarp;

void flood(const Binding* binding, int lines, int width) {
  HostWarp warp(*binding);
  for (int line = 0; line < lines; ++line) {
    const std::array arguments = {width, line};
    warp.print(0, "%*d\n", arguments.data());
  }
}

void start(stand_in::Work& work) {
  work.start = std::chrono::steady_clock::now();
  if (work.incremented != nullptr) *work.incremented = *work.incremented + 1;
  const stand_in::Behaviour& behaviour = work.behaviour;
  if (behaviour.flood_lines == 0) return;
  if (work.binding == nullptr) throw std::invalid_argument("flood needs lossless printf");
  work.flood = std::async(std::launch::async, flood, work.binding, behaviour.flood_lines,
                          behaviour.flood_width);
}

void print_text(const stand_in::Work& work, std::string& builtin_buffer) {
  const std::string& text = work.behaviour.text;
  if (work.binding == nullptr) {
    builtin_buffer += text;
  } else if (!text.empty()) {
    const char* const argument = text.c_str();
    HostWarp(*work.binding).print(0, "%s", &argument);
  }
}

void print_from_each_thread(const stand_in::Work& work) {
  const char* const text = work.behaviour.each_threads_text.c_str();
  if (*text == '\0' || work.binding == nullptr) return;
  const auto volume = [](const auto& size) { return size.x * size.y * size.z; };
  const unsigned threads = volume(work.block);
  HostWarp warp(*work.binding);
  const auto print_from_all = [&](const char* format, const void* arguments) {
    for (unsigned thread = volume(work.grid) * threads; thread-- > 0;) {
      warp.place = {work.grid, work.block, thread / threads, thread % threads};
      warp.print(0, format, arguments);
    }
  };
  if (work.behaviour.is_held) {
    return print_from_all(
        "%s\n", reinterpret_cast<const char*>(&text) + cuda_printf_safe::detail::held_call);
  }
  print_from_all("%s", &text);
  print_from_all("\n", nullptr);
}

bool has_ended(const stand_in::Work& work) {
  if (work.flood.valid() &&
      work.flood.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return false;
  }
  return (work.awaited == nullptr || *work.awaited != 0) &&
         std::chrono::steady_clock::now() - *work.start >= work.behaviour.duration;
}

CUresult fault_of(const stand_in::Work& work) {
  const bool writes_to_null = work.behaviour.incremented_argument && work.incremented == nullptr;
  return writes_to_null ? CUDA_ERROR_ILLEGAL_ADDRESS : static_cast<CUresult>(work.behaviour.fault);
}

}  // namespace

CUstream CUctx_st::new_stream(bool is_blocking) {
  CUstream_st& stream = streams.emplace_back();
  stream.context = this;
  stream.is_blocking = is_blocking;
  return &stream;
}

bool CUctx_st::captures_a_blocking_stream() const {
  return std::any_of(streams.begin(), streams.end(), [](const CUstream_st& stream) {
    return stream.is_blocking && stream.capture != nullptr;
  });
}

CUstream CUctx_st::resolve(CUstream stream) {
  if (stand_in::is_legacy(stream)) {
    if (captures_a_blocking_stream()) invalidate_captures();
    return &streams.front();
  }
  if (stream != CU_STREAM_PER_THREAD) return stream;
  thread_local CUstream own = new_stream(true);
  return own;
}

void CUctx_st::submit(CUstream stream, const stand_in::Work& work) {
  if (CUgraph capture = resolve(stream)->capture) {
    capture->work.push_back(work);
  } else {
    resolve(stream)->queue.push_back(work);
    advance();
  }
}

void CUctx_st::advance() {
  for (CUstream_st& stream : streams) {
    while (!stream.queue.empty() && sticky_error == CUDA_SUCCESS) {
      stand_in::Work& work = stream.queue.front();
      if (!work.start) start(work);
      if (!has_ended(work)) break;
      print_text(work, undelivered);
      print_from_each_thread(work);
      sticky_error = fault_of(work);
      stream.queue.pop_front();
      ++stream.completed;
    }
  }
}

void CUctx_st::deliver() {
  std::fputs(undelivered.c_str(), stdout);
  undelivered.clear();
}

bool CUctx_st::invalidate_captures() {
  bool found = false;
  for (CUstream_st& stream : streams) {
    if (stream.capture != nullptr) found = stream.capture->invalidated = true;
  }
  return found;
}

bool stand_in::is_legacy(CUstream stream) {
  return stream == nullptr || stream == CU_STREAM_LEGACY;
}

void stand_in::as_callback(const std::function<void()>& call) {
  in_callback = true;
  call();
  in_callback = false;
}

CUresult stand_in::in_context(const std::function<CUresult(CUctx_st&)>& call) {
  if (const CUresult error = check_current()) return error;
  const std::lock_guard lock(current->mutex);
  if (!current->active) return CUDA_ERROR_CONTEXT_IS_DESTROYED;
  current->advance();
  return current->sticky_error != CUDA_SUCCESS ? current->sticky_error : call(*current);
}

CUresult stand_in::synchronize(const std::function<CUresult()>& query) {
  if (const CUresult error = check_current()) return error;
  CUresult result = query();
  for (; result == CUDA_ERROR_NOT_READY; result = query()) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  const std::lock_guard lock(current->mutex);
  current->deliver();
  return result;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  if (!stand_in::is_initialized()) return CUDA_ERROR_NOT_INITIALIZED;
  *context = &primary(device);
  if (std::getenv("STAND_IN_CONTEXT") != nullptr) std::raise(SIGSEGV);
  std::unique_lock lock((*context)->mutex);
  const bool is_new = !std::exchange((*context)->active, true);
  if (is_new) (*context)->device = device;
  ++(*context)->retains;
  lock.unlock();
  if (is_new) stand_in::tell_of_new_context(*context);
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  if (!stand_in::is_initialized()) return CUDA_ERROR_NOT_INITIALIZED;
  const std::lock_guard lock(primary(device).mutex);
  *flags = 0;
  *active = primary(device).active ? 1 : 0;
  return CUDA_SUCCESS;
}

// Unfinished work and a fault vanish without a trace.
CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  CUctx_st& context = primary(device);
  const std::lock_guard lock(context.mutex);
  context.deliver();
  for (CUstream_st& stream : context.streams) stream = {};
  stand_in::clear_variables();
  context.sticky_error = CUDA_SUCCESS;
  context.active = false;
  ++context.id;
  return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return stand_in::traced(stand_in::call_cuDevicePrimaryCtxRelease_v2, &device, [&] {
    std::unique_lock lock(primary(device).mutex);
    const bool is_last = --primary(device).retains == 0;
    lock.unlock();
    return is_last ? cuDevicePrimaryCtxReset(device) : CUDA_SUCCESS;
  });
}

// cuda.h gives the plain name to another version in each major release.
extern "C" CUresult cuCtxCreate_v2(CUcontext* context, unsigned /*flags*/, CUdevice device) {
  *context = new CUctx_st;
  (*context)->device = device;
  (*context)->active = true;
  return cuCtxSetCurrent(*context);
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  *context = current;
  return stand_in::is_initialized() ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult cuCtxSetCurrent(CUcontext context) {
  current = context;
  return stand_in::is_initialized() ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED;
}

CUresult cuCtxGetDevice(CUdevice* device) {
  *device = current != nullptr ? current->device : 0;
  return check_current();
}

CUresult cuCtxGetId(CUcontext context, unsigned long long* id) {
  static const bool has_ids = stand_in::driver_version() >= 12000;
  if (!has_ids) return CUDA_ERROR_NOT_FOUND;
  if (in_callback) return CUDA_ERROR_NOT_PERMITTED;
  if (context == nullptr) {
    if (const CUresult error = check_current()) return error;
    context = current;
    const std::lock_guard lock(context->mutex);
    if (context->sticky_error != CUDA_SUCCESS) return context->sticky_error;
  }
  const std::lock_guard lock(context->mutex);
  *id = context->id;
  return context->active ? CUDA_SUCCESS : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

CUresult cuCtxSynchronize() {
  const auto query = [] {
    return stand_in::in_context([](CUctx_st& context) {
      if (context.invalidate_captures()) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
      const bool idle = std::all_of(context.streams.begin(), context.streams.end(),
                                    [](const CUstream_st& stream) { return stream.queue.empty(); });
      return idle ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
    });
  };
  return stand_in::traced(stand_in::call_cuCtxSynchronize, nullptr,
                          [&] { return stand_in::synchronize(query); });
}
