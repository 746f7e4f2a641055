// What the wrappers of both APIs share. The build reads the names to wrap from the sources of this
// folder: each is the first argument of a macro whose name starts with WRAP. Each source
// defines REAL(name), the way to the real call, and WAITED(result), what a blocking call returns.
#pragma once

#include <cstdint>

#include "driver/constants.hpp"
#include "guard/frontends.hpp"
#include "guard/images.hpp"

// Declares the real call and begins our definition. Both are weak: a toolkit may lack the call, and
// several static libraries in one link may each bring the wrapper. lld takes the real call's
// weakness from the plain name, and without it an older cudart or driver could not be loaded.
#define WRAP(name, Return, ...)                                  \
  extern "C" [[gnu::weak]] Return name(__VA_ARGS__);             \
  [[gnu::used]] static auto* const weak_use_of_##name = &(name); \
  extern "C" [[gnu::weak]] Return __real_##name(__VA_ARGS__);    \
  extern "C"                                                     \
      [[gnu::weak, gnu::used, gnu::visibility("protected")]] Return __wrap_##name(__VA_ARGS__)

// A call that we only pass on. All such take at most nine integers and pointers, and on Linux's
// 64-bit ABIs a callee ignores words that it does not expect.
#define WRAP_BLOCKING(name, waited)                                                            \
  WRAP(name, Result, Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i) { \
    return WAITED(blocking_call(guard::Waited::waited,                                         \
                                [&] { return REAL(name)(a, b, c, d, e, f, g, h, i); }));       \
  }

// A blocking copy, and its twin for per-thread default streams.
#define WRAP_COPY(name) WRAP_BLOCKING(name, some_work) WRAP_BLOCKING(name##_ptds, some_work)

#define WRAP_GRAPH_LAUNCH(name, frontend, meaning)                                              \
  WRAP(name, Result, const void* graph, Stream stream) {                                        \
    return guarded_launch(                                                                      \
        frontend, LaunchKind::graph, guard::key_of_graph(graph), [] { return guard::Shape{}; }, \
        stream, DefaultStream::meaning, [&] { return REAL(name)(graph, stream); });             \
  }

#define WRAP_UNLOAD(name)               \
  WRAP(name, Result, void* code) {      \
    guard::process_guard().unloading(); \
    return REAL(name)(code);            \
  }

namespace cuda_printf_safe::wrap {

using driver::Result;
using driver::Stream;
using guard::DefaultStream;
using guard::LaunchKind;
using Word = std::uintptr_t;

// Each frame around the real call costs about 1% of a launch, so a steady one has only this.
template <typename GetShape, typename Call>
[[gnu::always_inline]] inline Result guarded_launch(const guard::Frontend& frontend,
                                                    LaunchKind kind, const void* handle,
                                                    const GetShape& shape, Stream given,
                                                    DefaultStream meaning, const Call& call) {
  const guard::Guard& guard = guard::process_guard();
  const Stream stream = resolve(given, meaning);
  const guard::SteadyLaunch steady = guard.begin_steady_launch(handle, stream);
  if (__builtin_expect(steady.epoch == nullptr, 0)) {
    const Call copy = call;  // so that only this branch needs it in memory
    return guard.launch({&frontend, kind, handle, stream, shape()}, guard::RealCall(copy));
  }
  const Result result = call();
  if (__builtin_expect(result != driver::error::none || *steady.epoch != steady.recorded_in, 0)) {
    guard.revise_steady_launch({&frontend, kind, handle, stream, shape()}, result);
  }
  return result;
}

template <typename Call>
Result blocking_call(guard::Waited waited, const Call& call) {
  return guard::process_guard().blocking_call(waited, guard::RealCall(call));
}

template <typename Call>
Result teardown(const guard::Ending& ending, const Call& call) {
  return guard::process_guard().teardown(ending, guard::RealCall(call));
}

// Looking at a success tells the program nothing about a failure.
inline Result noticed(Result error) {
  if (error != driver::error::none) guard::process_guard().noticed(error);
  return error;
}

}  // namespace cuda_printf_safe::wrap
