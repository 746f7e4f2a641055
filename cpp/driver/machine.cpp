#include "driver/machine.hpp"

#include <cstdlib>

#include "driver/constants.hpp"

namespace cuda_printf_safe::driver {

Absence explain_absence(Result init_error) {
  if (!api().loaded) {
    return {"no NVIDIA driver is installed (its library cannot be loaded)",
            "install the NVIDIA driver; start a container with --gpus all"};
  }
  switch (init_error) {
    case error::stub_library:
      return {"the libcuda that was loaded is the toolkit's stub, not the driver",
              "remove the toolkit's stubs folder from LD_LIBRARY_PATH and from the rpath"};
    case error::no_device:
      if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
        return {std::string("no GPU is visible with CUDA_VISIBLE_DEVICES=\"") + visible + '"',
                "unset CUDA_VISIBLE_DEVICES", true};
      }
      return {"the driver is installed but no GPU is visible",
              "check nvidia-smi; on a cluster ask for a GPU (srun --gpus=1)"};
    case error::driver_mismatch:
      return {"the driver's library and its kernel module have different versions (error 803)",
              "reboot after a driver update, or remove the stray libcuda from LD_LIBRARY_PATH"};
    case error::compat_not_supported:
      return {"a forward-compatibility libcuda is loaded that this GPU cannot use (error 804)",
              "remove the cuda-compat package, or its folder from LD_LIBRARY_PATH"};
    default:
      return {"the driver failed to start with " + error_name(init_error),
              "check nvidia-smi, then reboot or reinstall the driver"};
  }
}

int attribute_of(Device device, int attribute) {
  int value = 0;
  api().device_attribute(&value, attribute, device);
  return value;
}

std::string name_of(Device device) {
  char name[256] = "unnamed GPU";
  api().device_name(name, sizeof name, device);
  return name;
}

bool primary_is_inactive(Device device) {
  unsigned flags = 0;
  int is_active = 0;
  return api().primary_state(device, &flags, &is_active) == error::none && is_active == 0;
}

std::string error_name(Result error) {
  const char* name = nullptr;
  api().get_error_name(error, &name);
  return name != nullptr ? name : "error " + std::to_string(error);
}

}  // namespace cuda_printf_safe::driver
