#include "probe/named_gpus.hpp"

#include <cerrno>
#include <cstring>

#include "compat/inventory.hpp"
#include "compat/text.hpp"
#include "probe/this_platform.hpp"
#include "probe/utf8.hpp"

namespace cuda_printf_safe::probe {
namespace {

// cmd.exe knows only double quotes.
std::string as_argument(const std::string& path) {
  return this_platform == compat::Platform::on_windows ? '"' + path + '"'
                                                       : compat::shell_word(path);
}

// Stops just past the limit, for the reader to refuse.
std::string read_inventory_file(const Setting& inventory) {
  const std::string& path = inventory.value;
  std::string text;
  std::FILE* file = open_to_read(path);
  int error = file == nullptr ? errno : 0;
  if (file != nullptr) {
    char buffer[1 << 16];
    while (text.size() <= compat::max_inventory_bytes && std::feof(file) == 0 && error == 0) {
      text.append(buffer, std::fread(buffer, 1, sizeof buffer, file));
      if (std::ferror(file) != 0) error = errno;
    }
    std::fclose(file);
  }
  if (error == 0) return text;
  throw compat::InputError(
      "The inventory " + path + " cannot be read: " + std::strerror(error) + '.' +
      compat::fix("correct " + inventory.name + ", or write the file on a node with GPUs",
                  "nvidia-smi --query-gpu=name,compute_cap,driver_version --format=csv > " +
                      as_argument(path)));
}

}  // namespace

std::optional<compat::Machine> named_machine(const Setting& gpus, const Setting& inventory,
                                             std::vector<std::string>& status) {
  if (compat::lower_case(gpus.value) == "none") {
    return compat::Machine{
        {}, "", {gpus.name + " is none", "clear " + gpus.name, compat::NoGpu::Kind::named_none}};
  }
  if (!gpus.value.empty()) {
    return compat::Machine{compat::parse_gpu_list(gpus.value, gpus.name), gpus.name, {}};
  }
  if (inventory.value.empty()) return std::nullopt;
  const compat::Inventory read =
      compat::parse_inventory(read_inventory_file(inventory), inventory.value);
  if (!read.title.empty()) status.push_back("skipping the inventory's title \"" + read.title + '"');
  if (!read.nodes_without_gpu.empty()) {
    status.push_back("skipping the nodes that showed no GPU: " +
                     compat::excerpt(read.nodes_without_gpu));
  }
  return compat::Machine{read.gpus, "the inventory " + inventory.value, {}, read.kinds};
}

}  // namespace cuda_printf_safe::probe
