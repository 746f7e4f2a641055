// Usage: flood SCENARIO THREADS STEPS
//
// Each thread prints a line in each step. SCENARIO is uniform, divergent, or a twist on uniform:
//   address, trap, assert  the middle thread fails so, once its block has printed
//   polled                 as address, but the host polls, and aborts at the error
//   trap-at-once           it traps as soon as it has printed itself
//   locked                 the host holds stdout's lock throughout
//   host-threads           four host threads launch a quarter each
//   buffer                 the size of CUDA's own buffer follows on stderr
#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include "../check.cuh"

enum class Failure { none, address, trap, trap_at_once, assertion };

struct Flood {
  int first_thread;
  int end_thread;
  int steps;
  bool divergent;
  Failure failure;
  int* null;  // unknown to the compiler, which would make a trap of the store
};

__device__ void print_uniform(int thread, int step) {
  printf("thread %d step %d value %f\n", thread, step, thread + 0.5);
}

// Lanes part into three calls. In one their strings differ in length, in another their formats.
__device__ void print_divergent(int thread, int step) {
  const char* const alphabet = "abcdefghijklmnopqrstuvwxyz";
  const int choice = (thread + step) % 4;
  if (choice == 0) {
    print_uniform(thread, step);
  } else if (choice == 1) {
    printf("thread %d step %d [%s] [%.*s]\n", thread, step, alphabet + thread % 27, step, alphabet);
  } else {
    printf(choice == 2 ? "thread %d step %d %#x\n" : "thread %d step %d has the longer format %u\n",
           thread, step, thread);
  }
}

__global__ void print_lines(Flood flood) {
  const int thread = flood.first_thread + blockIdx.x * blockDim.x + threadIdx.x;
  for (int step = 0; step < flood.steps && thread < flood.end_thread; ++step) {
    if (flood.divergent) {
      print_divergent(thread, step);
    } else {
      print_uniform(thread, step);
    }
  }
  if (flood.failure == Failure::none) return;
  if (flood.failure != Failure::trap_at_once) __syncthreads();
  if (thread != flood.end_thread / 2) return;
  if (flood.failure == Failure::address) *flood.null = 1;
  assert(flood.failure != Failure::assertion);
  if (flood.failure != Failure::address) __trap();
}

void launch(const Flood& flood) {
  constexpr int block = 256;
  print_lines<<<(flood.end_thread - flood.first_thread + block - 1) / block, block>>>(flood);
}

void run(const Flood& flood) {
  launch(flood);
  CHECK(cudaStreamSynchronize(nullptr));
}

void run_from_host_threads(const Flood& whole) {
  constexpr int parts = 4;
  std::vector<std::thread> threads;
  for (int index = 0; index < parts; ++index) {
    Flood part = whole;
    part.first_thread = whole.end_thread * index / parts;
    part.end_thread = whole.end_thread * (index + 1) / parts;
    threads.emplace_back(run, part);
  }
  for (std::thread& thread : threads) thread.join();
}

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const std::string scenario = argv[1];
  Flood flood = {};
  flood.end_thread = std::stoi(argv[2]);
  flood.steps = std::stoi(argv[3]);
  flood.divergent = scenario == "divergent";
  if (scenario == "address" || scenario == "polled") flood.failure = Failure::address;
  if (scenario == "trap") flood.failure = Failure::trap;
  if (scenario == "trap-at-once") flood.failure = Failure::trap_at_once;
  if (scenario == "assert") flood.failure = Failure::assertion;

  if (scenario == "locked") flockfile(stdout);
  if (scenario == "host-threads") {
    run_from_host_threads(flood);
  } else if (scenario == "polled") {
    launch(flood);
    poll_or_abort();
  } else {
    run(flood);
  }
  if (scenario == "locked") funlockfile(stdout);

  if (scenario == "buffer") {
    size_t bytes = 0;
    CHECK(cudaDeviceGetLimit(&bytes, cudaLimitPrintfFifoSize));
    std::fprintf(stderr, "%zu MiB\n", bytes >> 20);
  }
}
