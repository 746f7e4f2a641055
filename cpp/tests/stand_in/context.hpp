// The stand-in's contexts. cudart uses device 0's, and all share the modules. But for a flood, work
// advances only when a call looks at it.
#pragma once

#include <cuda.h>

#include <chrono>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "cuda_printf_safe/detail/ring.hpp"
#include "script.hpp"

namespace stand_in {

struct Work {
  Behaviour behaviour;
  const cuda_printf_safe::detail::Binding* binding = nullptr;  // null for CUDA's own printf
  cuda_printf_safe::detail::Triple grid{};
  cuda_printf_safe::detail::Triple block{};
  volatile int* incremented = nullptr;
  volatile int* awaited = nullptr;
  std::optional<std::chrono::steady_clock::time_point> start;
  std::shared_future<void> flood;
};

}  // namespace stand_in

struct CUgraph_st {
  std::vector<stand_in::Work> work;
  bool invalidated = false;
};

struct CUstream_st {
  std::deque<stand_in::Work> queue;
  size_t completed = 0;
  CUgraph capture = nullptr;
  CUcontext context = nullptr;
  bool is_blocking = false;
};

struct CUctx_st {
  std::mutex mutex;
  CUdevice device = 0;
  bool active = false;
  int retains = 0;
  unsigned long long id = 1;
  CUresult sticky_error = CUDA_SUCCESS;
  std::string undelivered;
  std::deque<CUstream_st> streams{1};  // the legacy stream first

  CUstream new_stream(bool is_blocking);
  bool captures_a_blocking_stream() const;

  // Any use of the legacy stream breaks a blocking stream's capture.
  CUstream resolve(CUstream stream);
  void submit(CUstream stream, const stand_in::Work& work);
  void advance();
  void deliver();

  // Whether there was one.
  bool invalidate_captures();
};

namespace stand_in {

bool is_legacy(CUstream stream);

// Runs a stream's callback, in which calls about contexts are refused.
void as_callback(const std::function<void()>& call);

// Runs `call` under the context's lock, unless the context is unusable from this thread.
CUresult in_context(const std::function<CUresult(CUctx_st&)>& call);

// Repeats `query` while it gives CUDA_ERROR_NOT_READY, then delivers what kernels printed.
CUresult synchronize(const std::function<CUresult()>& query);

}  // namespace stand_in
