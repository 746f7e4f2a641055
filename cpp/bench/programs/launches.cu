#include <array>
#include <future>
#include <map>
#include <string>

#include "check.cuh"
#include "launches.hpp"

namespace {

constexpr int thread_count = 8;
constexpr int kernels_in_graph = 10;

__global__ void empty() {}

void launch_in(cudaStream_t stream, int count) {
  for (int i = 0; i < count; ++i) empty<<<1, 1, 0, stream>>>();
}

cudaStream_t new_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return stream;
}

void launch_and_wait(int count) {
  for (int i = 0; i < count; ++i) {
    launch_in(nullptr, 1);
    check(cudaDeviceSynchronize());
  }
}

void launch_from_threads(int count) {
  static std::array<cudaStream_t, thread_count> streams{};
  std::vector<std::future<void>> threads;
  for (cudaStream_t& stream : streams) {
    if (stream == nullptr) stream = new_stream();
    threads.push_back(std::async(std::launch::async, [stream, count] {
      launch_in(stream, count / thread_count);
      check(cudaGetLastError());
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
}

void launch_distinct(int count) {
  const std::vector<Kernel>& kernels = distinct_kernels();
  for (int i = 0; i < count; ++i) kernels[i % kernels.size()]<<<1, 1>>>();
}

cudaGraphExec_t capture_graph(cudaStream_t stream) {
  cudaGraph_t graph = nullptr;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  launch_in(stream, kernels_in_graph);
  check(cudaStreamEndCapture(stream, &graph));
  cudaGraphExec_t executable = nullptr;
  check(cudaGraphInstantiate(&executable, graph, 0));
  return executable;
}

void replay_graph(int count) {
  static const cudaStream_t stream = new_stream();
  static const cudaGraphExec_t graph = capture_graph(stream);
  for (int i = 0; i < count; ++i) check(cudaGraphLaunch(graph, stream));
}

void copy_to_host(int count) {
  static int* on_device = nullptr;
  if (on_device == nullptr) check(cudaMalloc(&on_device, sizeof(int)));
  int on_host = 0;
  for (int i = 0; i < count; ++i) {
    check(cudaMemcpy(&on_host, on_device, sizeof(int), cudaMemcpyDeviceToHost));
  }
}

const std::map<std::string, void (*)(int)> works = {
    {"context", [](int) { create_context(); }},
    {"empty", [](int count) { launch_in(nullptr, count); }},
    {"wait", launch_and_wait},
    {"threads", launch_from_threads},
    {"distinct", launch_distinct},
    {"graph", replay_graph},
    {"copy", copy_to_host},
    {"compute", compute_with_unreached_printf},
};

}  // namespace

std::vector<Kernel>& distinct_kernels() {
  static std::vector<Kernel> kernels;
  return kernels;
}

void run_launches(const char* work, int count) {
  const auto found = works.find(work);
  if (found == works.end()) throw std::invalid_argument(std::string("no such work: ") + work);
  found->second(count);
  if (count > 0) finish_launches();
}
