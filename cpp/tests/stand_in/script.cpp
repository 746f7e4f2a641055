#include "script.hpp"

#include <cuda.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace stand_in {
namespace {

std::string variable(const char* name, const std::string& fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : fallback;
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::pair<std::string, std::string> cut(const std::string& text, char separator) {
  const size_t position = text.find(separator);
  if (position == std::string::npos) return {text, ""};
  return {text.substr(0, position), text.substr(position + 1)};
}

void apply(const std::string& action, Behaviour& behaviour) {
  const auto [verb, value] = cut(action, '=');
  if (verb == "unloadable") {
    behaviour.load_error = std::stoi(value);
  } else if (verb == "refuse") {
    behaviour.launch_error = std::stoi(value);
  } else if (verb == "registers") {
    behaviour.registers = std::stoi(value);
  } else if (verb == "print") {
    behaviour.text += value + '\n';
  } else if (verb == "each" || verb == "hold") {
    behaviour.each_threads_text = value;
    behaviour.is_held = verb == "hold";
  } else if (verb == "flood") {
    behaviour.flood_lines = std::stoi(value);
  } else if (verb == "width") {
    behaviour.flood_width = std::stoi(value);
  } else if (verb == "increment") {
    behaviour.incremented_argument = std::stoi(value);
  } else if (verb == "await") {
    behaviour.awaited_argument = std::stoi(value);
  } else if (verb == "ms") {
    behaviour.duration = std::chrono::milliseconds(std::stoi(value));
  } else if (verb == "hang") {
    behaviour.duration = std::chrono::hours(24);
  } else if (verb == "fault") {
    behaviour.fault = std::stoi(value);
  } else {
    throw std::invalid_argument("STAND_IN_KERNELS has the unknown action " + action);
  }
}

}  // namespace

std::vector<Gpu> visible_gpus() {
  std::vector<Gpu> installed;
  for (const std::string& entry : split(variable("STAND_IN_GPUS", "Stand-in GPU:9.0"), ',')) {
    const auto [name, capability] = cut(entry, ':');
    const auto [major, minor] = cut(capability, '.');
    installed.push_back({name, std::stoi(major), std::stoi(minor)});
  }
  const char* indices = std::getenv("CUDA_VISIBLE_DEVICES");
  if (indices == nullptr) return installed;

  std::vector<Gpu> visible;
  for (const std::string& entry : split(indices, ',')) {
    size_t index = 0;
    if (!(std::istringstream(entry) >> index) || index >= installed.size()) break;
    visible.push_back(installed[index]);
  }
  return visible;
}

int driver_version() {
  return std::stoi(variable("STAND_IN_DRIVER_VERSION", std::to_string(CUDA_VERSION)));
}

bool has_watchdog() { return variable("STAND_IN_WATCHDOG", "0") == "1"; }

bool launches_block() { return variable("CUDA_LAUNCH_BLOCKING", "0") == "1"; }

int pinning_error() { return std::stoi(variable("STAND_IN_PINNING", "0")); }

bool is_stub() { return variable("STAND_IN_INIT", "0") == std::to_string(CUDA_ERROR_STUB_LIBRARY); }

int act_out_init() {
  const std::string action = variable("STAND_IN_INIT", "0");
  while (action == "hang") pause();
  if (action == "crash") std::raise(SIGSEGV);
  return std::stoi(action);
}

Behaviour behaviour_of(const std::string& symbol) {
  Behaviour behaviour;
  for (const std::string& entry : split(variable("STAND_IN_KERNELS", ""), ';')) {
    const auto [name, actions] = cut(entry, ':');
    const std::string mangled = "_Z" + std::to_string(name.size()) + name;
    if (symbol != name && symbol.rfind(mangled, 0) != 0) continue;
    for (const std::string& action : split(actions, ',')) apply(action, behaviour);
  }
  return behaviour;
}

}  // namespace stand_in
