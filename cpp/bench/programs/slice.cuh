// Adds 500 kernels to distinct_kernels(). SLICE numbers the file that includes this.
#include <utility>

#include "launches.hpp"

namespace {

constexpr int slice_size = 500;

template <int number>
__global__ void numbered() {}

template <int... offsets>
bool add_kernels(std::integer_sequence<int, offsets...>) {
  const Kernel kernels[] = {numbered<SLICE * slice_size + offsets>...};
  distinct_kernels().insert(distinct_kernels().end(), kernels, kernels + slice_size);
  return true;
}

[[maybe_unused]] const bool added = add_kernels(std::make_integer_sequence<int, slice_size>());

}  // namespace
