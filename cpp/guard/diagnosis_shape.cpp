#include <array>

#include "driver/constants.hpp"
#include "driver/machine.hpp"
#include "guard/diagnosis.hpp"

namespace cuda_printf_safe::guard {
namespace {

namespace of_gpu = driver::device_attribute;
namespace of_kernel = driver::function_attribute;
using Count = unsigned long long;
using std::to_string;

Count limit(driver::Device gpu, int attribute) {
  return static_cast<Count>(driver::attribute_of(gpu, attribute));
}

Count property(driver::Function function, int attribute) {
  int value = 0;
  driver::api().function_attribute(&value, attribute, function);
  return static_cast<Count>(value);
}

Count volume(Dimensions size) { return Count{size.x} * size.y * size.z; }

std::optional<Message> check_empty(const std::string& what, Dimensions size) {
  if (size.x != 0 && size.y != 0 && size.z != 0) return std::nullopt;
  return Message{"the " + what + " is " + to_string(size.x) + " x " + to_string(size.y) + " x " +
                     to_string(size.z) + ", and no dimension may be zero",
                 "round a division up, (n + block - 1) / block, and skip the launch when n is 0"};
}

std::optional<Message> check_axes(const std::string& what, Dimensions size, driver::Device gpu,
                                  int limit_of_x) {
  const std::array<unsigned, 3> axes{size.x, size.y, size.z};
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const Count most = limit(gpu, limit_of_x + static_cast<int>(axis));
    if (axes[axis] <= most) continue;
    return Message{
        "the " + what + "'s " + "xyz"[axis] + " dimension is " + to_string(axes[axis]) +
            " and the limit is " + to_string(most),
        "use at most " + to_string(most) + " there, and loop over the rest in the kernel"};
  }
  return std::nullopt;
}

std::optional<Message> check_threads(Count threads, Count most, const std::string& whose_limit) {
  if (threads <= most) return std::nullopt;
  return Message{"the block has " + to_string(threads) + " threads and " + whose_limit + " is " +
                     to_string(most),
                 "use at most " + to_string(most) +
                     " threads a block, and more blocks; the order is " + "<<<blocks, threads>>>"};
}

std::optional<Message> check_shared(Count dynamic, driver::Function function, driver::Device gpu) {
  const Count fixed = property(function, of_kernel::static_shared);
  const Count allowed = property(function, of_kernel::max_dynamic_shared);
  if (dynamic <= allowed) return std::nullopt;
  const std::string asked = "it asks for " + to_string(dynamic) + " bytes of dynamic shared memory";
  const Count most = limit(gpu, of_gpu::max_shared_opt_in);
  if (dynamic > most - fixed) {
    return Message{asked + (fixed > 0 ? " besides " + to_string(fixed) + " static" : "") +
                       " and the GPU's limit is " + to_string(most),
                   "ask for at most " + to_string(most - fixed) + " bytes"};
  }
  return Message{asked + " and the kernel's limit is " + to_string(allowed),
                 "first call cudaFuncSetAttribute(kernel, "
                 "cudaFuncAttributeMaxDynamicSharedMemorySize, " +
                     to_string(dynamic) + ")"};
}

std::optional<Message> check_registers(Count threads, driver::Function function,
                                       driver::Device gpu) {
  const Count most_threads = property(function, of_kernel::max_threads_per_block);
  if (threads <= most_threads) return std::nullopt;
  const Count each = property(function, of_kernel::registers);
  const Count available = limit(gpu, of_gpu::max_registers_per_block);
  // Registers are handed out 8 at a time, to warps in groups of 4.
  const auto round_up = [](Count value, Count unit) { return (value + unit - 1) / unit * unit; };
  const Count needed = round_up(each, 8) * round_up(threads, 128);
  if (needed <= available) {
    return check_threads(threads, most_threads, "the kernel's __launch_bounds__");
  }
  return Message{to_string(threads) + " threads of " + to_string(each) + " registers need " +
                     to_string(needed) + " registers and the limit is " + to_string(available),
                 "use at most " + to_string(most_threads) +
                     " threads a block, or mark the kernel __launch_bounds__(" +
                     to_string(threads) +
                     "); if it prints, -DCudaPrintfSafe_PRINTF=builtin (or flags --builtin-printf) "
                     "may save a few registers"};
}

}  // namespace

std::optional<Message> explain_shape(driver::Result error, const Shape& shape,
                                     driver::Function function, driver::Device gpu) {
  const Count threads = volume(shape.block);
  if (auto cause = check_empty("grid", shape.grid)) return cause;
  if (auto cause = check_empty("block", shape.block)) return cause;
  if (auto cause = check_threads(threads, limit(gpu, of_gpu::max_threads_per_block), "the limit")) {
    return cause;
  }
  if (auto cause = check_axes("block", shape.block, gpu, of_gpu::max_block_x)) return cause;
  if (auto cause = check_axes("grid", shape.grid, gpu, of_gpu::max_grid_x)) return cause;
  // The driver says nothing of a stale handle, nor of a CUkernel, which we take for a function
  // where it has no cuKernelGetName.
  if (function == nullptr || property(function, of_kernel::max_threads_per_block) == 0)
    return std::nullopt;
  if (auto cause = check_shared(shape.dynamic_shared, function, gpu)) return cause;
  if (auto cause = check_registers(threads, function, gpu)) return cause;
  if (error != driver::error::cooperative_too_large) return std::nullopt;
  return Message{"the " + to_string(volume(shape.grid)) +
                     " blocks of a cooperative launch do not fit at once on the GPU's " +
                     to_string(limit(gpu, of_gpu::multiprocessors)) + " multiprocessors",
                 "size the grid with cudaOccupancyMaxActiveBlocksPerMultiprocessor"};
}

}  // namespace cuda_printf_safe::guard
