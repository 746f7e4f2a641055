// The driver's streams, captures and events.
#include <utility>

#include "context.hpp"

using stand_in::in_context;

struct CUevent_st {
  unsigned long long context_id;
  CUstream stream = nullptr;
  size_t position = 0;
};

namespace {

thread_local CUstreamCaptureMode capture_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

// Null for a default stream, which is the current context's.
CUcontext owner_of(CUstream stream) {
  return stand_in::is_legacy(stream) || stream == CU_STREAM_PER_THREAD ? nullptr : stream->context;
}

}  // namespace

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return in_context([&](CUctx_st& context) {
    *stream = context.new_stream(flags != CU_STREAM_NON_BLOCKING);
    return CUDA_SUCCESS;
  });
}

CUresult cuStreamDestroy(CUstream /*stream*/) { return CUDA_SUCCESS; }

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  *context = owner_of(stream);
  return *context != nullptr ? CUDA_SUCCESS : cuCtxGetCurrent(context);
}

#if CUDA_VERSION >= 12040
CUresult cuStreamGetGreenCtx(CUstream stream, CUgreenCtx* green) {
  return in_context([&](CUctx_st& context) {
    context.resolve(stream);
    *green = nullptr;
    return CUDA_SUCCESS;
  });
}
#endif

CUresult cuStreamQuery(CUstream stream) {
  return in_context([&](CUctx_st& context) {
    if (capture_mode != CU_STREAM_CAPTURE_MODE_RELAXED && context.invalidate_captures()) {
      return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    }
    return context.resolve(stream)->queue.empty() ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
  });
}

CUresult cuStreamSynchronize(CUstream stream) {
  CUcontext current = nullptr;
  cuCtxGetCurrent(&current);
  if (owner_of(stream) != nullptr) cuCtxSetCurrent(owner_of(stream));
  const CUresult result = stand_in::synchronize([&] { return cuStreamQuery(stream); });
  cuCtxSetCurrent(current);
  return result;
}

// The callback runs within this call.
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* data,
                             unsigned /*flags*/) {
  const CUresult status = cuStreamSynchronize(stream);
  stand_in::as_callback([&] { callback(stream, status, data); });
  return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode /*mode*/) {
  return in_context([&](CUctx_st& context) {
    context.resolve(stream)->capture = new CUgraph_st;
    return CUDA_SUCCESS;
  });
}

CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
  return in_context([&](CUctx_st& context) {
    *graph = std::exchange(context.resolve(stream)->capture, nullptr);
    return (*graph)->invalidated ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS;
  });
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
  return in_context([&](CUctx_st& context) {
    if (stand_in::is_legacy(stream) && context.captures_a_blocking_stream()) {
      return CUDA_ERROR_STREAM_CAPTURE_IMPLICIT;
    }
    const bool capturing = context.resolve(stream)->capture != nullptr;
    *status = capturing ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return CUDA_SUCCESS;
  });
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
  std::swap(*mode, capture_mode);
  return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent* event, unsigned /*flags*/) {
  return in_context([&](CUctx_st& context) {
    *event = new CUevent_st{context.id};
    return CUDA_SUCCESS;
  });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return in_context([&](CUctx_st& context) {
    if (event->context_id != context.id) return CUDA_ERROR_INVALID_HANDLE;
    event->stream = context.resolve(stream);
    event->position = event->stream->completed + event->stream->queue.size();
    return CUDA_SUCCESS;
  });
}

CUresult cuEventQuery(CUevent event) {
  return in_context([&](CUctx_st& context) {
    if (event->context_id != context.id) return CUDA_ERROR_INVALID_HANDLE;
    if (event->stream == nullptr) return CUDA_SUCCESS;
    const bool forbidden =
        event->stream->capture != nullptr || capture_mode != CU_STREAM_CAPTURE_MODE_RELAXED;
    if (forbidden && context.invalidate_captures()) return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    return event->stream->completed >= event->position ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
  });
}

CUresult cuEventSynchronize(CUevent event) {
  return stand_in::synchronize([&] { return cuEventQuery(event); });
}

CUresult cuEventDestroy(CUevent event) {
  delete event;
  return CUDA_SUCCESS;
}
