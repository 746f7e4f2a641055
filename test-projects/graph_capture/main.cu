// Usage: graph_capture alone|beside-a-launch|blocking
#include <cstdio>
#include <string>

__global__ void count(int* counter) {
  ++*counter;
  printf("counted\n");
}

__global__ void idle() {}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  int* counter = nullptr;
  if (cudaHostAlloc(&counter, sizeof *counter, cudaHostAllocMapped) != cudaSuccess) return 1;
  *counter = 0;
  cudaStream_t captured;
  cudaStream_t other;
  const std::string manner = argv[1];
  cudaStreamCreateWithFlags(&captured,
                            manner == "blocking" ? cudaStreamDefault : cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);

  cudaGraph_t graph;
  cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal);
  count<<<1, 1, 0, captured>>>(counter);
  if (manner == "beside-a-launch") idle<<<1, 1, 0, other>>>();
  count<<<1, 1, 0, captured>>>(counter);
  std::printf("capture: %s\n", cudaGetErrorName(cudaStreamEndCapture(captured, &graph)));

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, 0);
  for (int replay = 0; replay < 2; ++replay) cudaGraphLaunch(executable, captured);
  const cudaError_t result = cudaDeviceSynchronize();
  std::printf("replays: %s, counter %d\n", cudaGetErrorName(result), *counter);
}
