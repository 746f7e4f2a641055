// Usage: host_threads [until-exit]
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>
#include <vector>

constexpr int thread_count = 8;

__global__ void count(int* counter) { ++*counter; }

__global__ void greet() { printf("hello\n"); }

void work(int* counter) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  for (int i = 0; i < 200; ++i) count<<<1, 1, 0, stream>>>(counter);
  greet<<<1, 1, 0, stream>>>();
}

// Its threads launch until its destructor stops them.
class Pool {
 public:
  explicit Pool(int* counters) {
    for (int i = 0; i < thread_count; ++i) threads_.emplace_back(&Pool::serve, this, &counters[i]);
  }

  ~Pool() {
    stopping_ = true;
    for (std::thread& thread : threads_) thread.join();
    std::puts("stopped");
  }

 private:
  void serve(int* counter) const {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    while (!stopping_) {
      count<<<1, 1, 0, stream>>>(counter);
      cudaStreamSynchronize(stream);
    }
  }

  std::atomic<bool> stopping_{false};
  std::vector<std::thread> threads_;
};

int main(int argc, char** /*argv*/) {
  int* counters = nullptr;
  if (cudaHostAlloc(&counters, thread_count * sizeof(int), cudaHostAllocMapped) != cudaSuccess) {
    return 1;
  }
  if (argc > 1) {
    static Pool pool(counters);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    return 0;
  }
  std::vector<std::thread> threads;
  for (int i = 0; i < thread_count; ++i) {
    counters[i] = 0;
    threads.emplace_back(work, &counters[i]);
  }
  for (std::thread& thread : threads) thread.join();

  const cudaError_t result = cudaDeviceSynchronize();
  int total = 0;
  for (int i = 0; i < thread_count; ++i) total += counters[i];
  std::printf("%s, total %d\n", cudaGetErrorName(result), total);
}
