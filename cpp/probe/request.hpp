// The contract of the configure-time helper:
//
//   cuda-printf-safe-helper COMMAND --NAME=VALUE...
//
// Every option may be left out, which is the same as giving it empty. Quote each one in CMake
// ("--gpus=${value}"). Lists may be separated by ';' or ','. Switches are 1 or 0.
//
// configure: asks the compiler and the driver, then chooses architectures or judges the user's.
//   --compiler=PATH         CMAKE_CUDA_COMPILER
//   --compiler-id=ID        CMAKE_CUDA_COMPILER_ID: NVIDIA or Clang
//   --compiler-version=V    CMAKE_CUDA_COMPILER_VERSION; needed for Clang only
//   --toolkit-version=V     CMAKE_CUDA_COMPILER_TOOLKIT_VERSION; needed for Clang only
//   --gpus=LIST             CudaPrintfSafe_GPUS, as the user wrote it ("none" too)
//   --inventory=FILE        CudaPrintfSafe_INVENTORY; giving it with --gpus is refused
//   --require-gpu=0|1       CudaPrintfSafe_REQUIRE_GPU
//   --arch-specific=0|1     CudaPrintfSafe_ARCH_SPECIFIC
//   --cross-compiling=0|1   CMAKE_CROSSCOMPILING: this machine's driver is not asked
//   --last-detection=TEXT   "last_detection" of the previous configure's answer
//   and the user's choice, if any:
//   --architectures=LIST    in CMake's spelling, with all, all-major, native and OFF. Leave out
//                           CMake's own default and a value that came from an earlier answer.
//   --architectures-from=S  its name in messages: CMAKE_CUDA_ARCHITECTURES (the default),
//                           CUDAARCHS, "CUDA_ARCHITECTURES of target hello"
//   --flags=TEXT            compiler flags, separated by spaces or ';'. All but -arch, -code,
//                           -gencode, --cuda-gpu-arch, --offload-arch and the like are ignored.
//   --flags-from=S          their name in messages; CMAKE_CUDA_FLAGS by default
//
// judge: judges one more choice, such as a target's. It asks nothing and takes a millisecond or
// two: call it once for each distinct choice. It does not repeat what configure said.
//   --detection=TEXT        "detection" of this configure's answer
//   --architectures, --architectures-from, --flags, --flags-from: as above. The code built is that
//                           of both together, so pass the target's effective values of both.
//
// preflight: before project(), explains a missing nvcc or a host compiler too new for it. The
// host compiler's version is read from its macros (-dM -E), and a refusal is confirmed by nvcc -E.
//   --compiler=PATH         the compiler that CMake would pick; empty if none was found
//   --host-compiler=PATH    CMAKE_CUDA_HOST_COMPILER or CUDAHOSTCXX; empty for nvcc's default
//   --flags=TEXT            CMAKE_CUDA_FLAGS or CUDAFLAGS (-ccbin, -allow-unsupported-compiler)
//
// The answer is one JSON object on stdout, for string(JSON), always with every member:
//   "status"           array of lines for message(STATUS), without a prefix
//   "warnings"         array of texts for message(WARNING)
//   "error"            the refusal, or "". Bad values from the user (--gpus=banana) end up here.
//   "architectures"    the value to set: "86-real;90", or "OFF" where flags alone choose.
//                      "" means keep the user's. From judge it is set only in place of native.
//   "detected_gpus"    CudaPrintfSafe_DETECTED_GPUS: "8.6;9.0"
//   "torch_arch_list"  CudaPrintfSafe_TORCH_CUDA_ARCH_LIST: "8.6;9.0+PTX"
//   "detection"        opaque, for judge
//   "last_detection"   opaque; cache it for the next configure
// Opaque values hold no ';', space, quote, bracket or backslash. Messages may hold anything; their
// fix is on lines of its own that start with two spaces, which message() does not wrap.
//
// The exit status is 0 whenever there is an answer, a refusal too. It is 2, with a message on
// stderr, for an unknown command or option.
//
// The helper is built from probe/*.cpp, driver/*.cpp and compat/*.cpp (fatbin.cpp is not needed)
// with the include root cpp/, and linked with the dl library. It runs itself again by the path it
// was started with, to ask the driver in a process that may hang or crash; it waits 10 s for that,
// or CUDA_PRINTF_SAFE_DRIVER_TIMEOUT seconds.
#pragma once

#include <string>
#include <vector>

namespace cuda_printf_safe::probe {

// The caller, not the user, got something wrong: exit status 2.
struct UsageError {
  std::string message;
};

class Options {
 public:
  // Throws UsageError for an argument that is not --NAME=VALUE with one of these names.
  Options(std::vector<std::string> arguments, const std::string& space_separated_names);

  // The last value given, or "".
  std::string text(const std::string& name) const;
  bool is_on(const std::string& name) const;

 private:
  std::vector<std::string> arguments_;
};

struct Answer {
  std::vector<std::string> status;
  std::vector<std::string> warnings;
  std::string error;
  std::string architectures;
  std::string detected_gpus;
  std::string torch_arch_list;
  std::string detection;
  std::string last_detection;
};

std::string to_json(const Answer& answer);

}  // namespace cuda_printf_safe::probe
