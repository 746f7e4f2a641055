#include "cli/machines.hpp"

#include "cli/console.hpp"
#include "cli/package.hpp"
#include "compat/text.hpp"
#include "probe/ask_driver.hpp"
#include "probe/environment.hpp"
#include "probe/named_gpus.hpp"

namespace cuda_printf_safe::cli {
namespace {

// The library's name has it, and unlike the kernel module's it counts a forward-compatibility
// package.
std::string driver_number_of(const std::string& library) {
  std::error_code error;
  const std::string file = std::filesystem::canonical(library, error).filename();
  std::string_view number = file;
  compat::remove_prefix(number, "libcuda.so.");
  return compat::parse_driver(number) ? std::string(number) : "";
}

bool is_in_container() {
  std::error_code error;
  return std::filesystem::exists("/.dockerenv", error) ||
         std::filesystem::exists("/run/.containerenv", error) ||
         !probe::environment("container").empty() ||
         !probe::environment("KUBERNETES_SERVICE_HOST").empty() ||
         !probe::environment("APPTAINER_CONTAINER").empty();
}

bool has_gpu_device() { return !matching("/dev", "{nvidia[0-9]*,dxg}").empty(); }

// The driver cannot see what surrounds it.
void sharpen(compat::NoGpu& absence, const std::string& library) {
  const std::string folder = Path(library).parent_path();
  if (absence.kind == compat::NoGpu::Kind::stub_driver) {
    absence.cause = library + " is the toolkit's stub, which was loaded in place of the driver";
    absence.fix = "remove " + folder + " from LD_LIBRARY_PATH and from the loader's configuration";
  } else if (absence.kind == compat::NoGpu::Kind::no_device && is_in_container() &&
             !has_gpu_device()) {
    absence.cause = "this container was given no GPU, and " + absence.cause;
    absence.fix =
        "start it with docker run --gpus all, podman run --device nvidia.com/gpu=all or "
        "apptainer run --nv";
  }
}

}  // namespace

std::optional<compat::Machine> named_machine(const GpuOptions& options) {
  probe::Setting gpus{"--gpus", options.gpus};
  probe::Setting inventory{"--inventory", options.inventory};
  if (gpus.value.empty() && inventory.value.empty()) {
    gpus.name = "CUDA_PRINTF_SAFE_GPUS";
    inventory.name = "CUDA_PRINTF_SAFE_INVENTORY";
    for (auto* setting : {&gpus, &inventory})
      setting->value = probe::environment(setting->name.c_str());
    if (!gpus.value.empty() && !inventory.value.empty()) {
      throw compat::InputError(gpus.name + " and " + inventory.name +
                               " are both set, and only one can name the GPUs." +
                               compat::fix("clear one", "unset " + gpus.name));
    }
  }
  std::vector<std::string> notes;
  auto machine = probe::named_machine(gpus, inventory, notes);
  for (const std::string& note : notes) print_note(note);
  return machine;
}

LocalMachine ask_this_machine() {
  probe::DriverQuestion question(this_program());
  LocalMachine local{question.wait(), question.devices(), question.library()};
  const std::string number = driver_number_of(local.library);
  for (auto* gpus : {&local.machine.gpus, &local.devices}) {
    for (compat::Gpu& gpu : *gpus) gpu.driver.number = number;
  }
  if (local.devices.empty()) sharpen(local.machine.absence, local.library);
  return local;
}

compat::Machine named_or_this_machine(const GpuOptions& options) {
  const std::optional<compat::Machine> named = named_machine(options);
  return named ? *named : ask_this_machine().machine;
}

}  // namespace cuda_printf_safe::cli
