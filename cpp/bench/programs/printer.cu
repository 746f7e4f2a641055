// Prints from the GPU, as serve.hpp describes. The requests:
//
//   buffer MIB                               sizes CUDA's own printf buffer, before anything prints
//   KIND THREADS STEPS LAUNCHES WAITS SIZE   prints THREADS * STEPS * LAUNCHES lines
//
// If WAITS is 1, a synchronise follows each launch. SIZE is the length of a string for the kind
// `strings`, and the number of formats for `formats`.
//
//   yes 'one-format 1000000 1 1 0 0' | head -n 5 | ./printer_ours >lines.txt
#include <algorithm>
#include <map>

#include "check.cuh"
#include "serve.hpp"

constexpr int format_room = 64;

// A string, or `size` formats, in device memory.
struct Texts {
  char* bytes = nullptr;
  int size = 0;
};

struct OneFormat {
  static __device__ void print(int thread, int step, Texts) {
    printf("thread %d step %d value %f\n", thread, step, thread * 0.37 + step);
  }
};

// A warp's lanes share a format, or each has another than its neighbours.
template <int lanes_alike>
struct MixedFormats {
  static __device__ void print(int thread, int step, Texts) {
    const char* const name = thread % 3 == 0 ? "pressure" : "density";
    const double value = thread * 0.37 + step;
    switch (thread / lanes_alike % 4) {
      case 0:
        printf("%s of cell %d is %e\n", name, thread, value);
        break;
      case 1:
        printf("cell %d has flags %08x and mass %g\n", thread, thread * 2654435761U, value);
        break;
      case 2:
        printf("%-10s %x %10.3f\n", name, thread, value);
        break;
      default:
        printf("cell %d went from %g to %e\n", thread, value, value / 7);
    }
  }
};

struct LongStrings {
  static __device__ void print(int thread, int, Texts texts) {
    printf("%d %s\n", thread, texts.bytes);
  }
};

struct ManyFormats {
  static __device__ void print(int thread, int step, Texts texts) {
    printf(texts.bytes + thread % texts.size * format_room, thread, thread * 0.37 + step);
  }
};

std::string long_string(int length) { return std::string(length, 'x'); }

std::string many_formats(int count) {
  std::string all;
  for (int i = 0; i < count; ++i) {
    all += "check " + std::to_string(i) + ": cell %" + std::to_string(1 + i % 9) + "d holds %." +
           std::to_string(i % 7) + "feg"[i % 3] + '\n';
    all.resize((i + 1) * format_room);
  }
  return all;
}

template <typename Line>
__global__ void print_lines(int threads, int steps, Texts texts) {
  const int thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= threads) return;
  for (int step = 0; step < steps; ++step) Line::print(thread, step, texts);
}

struct Kind {
  void (*kernel)(int threads, int steps, Texts texts);
  std::string (*make_texts)(int size) = nullptr;
};

const std::map<std::string, Kind> kinds = {
    {"one-format", Kind{print_lines<OneFormat>}},
    {"mixed", Kind{print_lines<MixedFormats<32>>}},
    {"divergent", Kind{print_lines<MixedFormats<1>>}},
    {"strings", Kind{print_lines<LongStrings>, long_string}},
    {"formats", Kind{print_lines<ManyFormats>, many_formats}},
};

double time_printing(const Kind& kind, std::istream& request) {
  int threads = 0;
  int steps = 0;
  int launches = 0;
  bool waits = false;
  Texts texts;
  request >> threads >> steps >> launches >> waits >> texts.size;
  if (!request || threads < 1 || (kind.make_texts != nullptr && texts.size < 1)) {
    throw std::invalid_argument("a request is KIND THREADS STEPS LAUNCHES WAITS SIZE");
  }
  if (kind.make_texts != nullptr) {
    const std::string bytes = kind.make_texts(texts.size);
    check(cudaMalloc(&texts.bytes, bytes.size() + 1));
    check(cudaMemcpy(texts.bytes, bytes.c_str(), bytes.size() + 1, cudaMemcpyHostToDevice));
    finish_launches();
  }
  const int block = std::min(threads, 256);
  const double milliseconds = milliseconds_of([&] {
    for (int launch = 0; launch < launches; ++launch) {
      if (waits && launch > 0) check(cudaDeviceSynchronize());
      kind.kernel<<<(threads + block - 1) / block, block>>>(threads, steps, texts);
    }
    finish_launches();
  });
  if (texts.bytes != nullptr) check(cudaFree(texts.bytes));
  return milliseconds;
}

double answer(std::istream& request) {
  std::string name;
  request >> name;
  if (kinds.count(name) != 0) return time_printing(kinds.at(name), request);
  size_t mib = 0;
  if (name != "buffer" || !(request >> mib)) throw std::invalid_argument("bad request: " + name);
  return milliseconds_of([&] { check(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, mib << 20)); });
}

int main() { return serve(create_context, answer); }
