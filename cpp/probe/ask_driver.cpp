#include "probe/ask_driver.hpp"

#include <cstdio>
#include <cstdlib>

#include "compat/text.hpp"
#include "driver/constants.hpp"
#include "driver/machine.hpp"
#include "probe/environment.hpp"
#include "probe/saved.hpp"
#include "probe/this_platform.hpp"

namespace cuda_printf_safe::probe {
namespace {

// The driver, or a preloaded library, may print too.
constexpr std::string_view answer_start = "<machine>";
constexpr const char* answer_end = "</machine>";
constexpr std::string_view library_start = "<library>";
constexpr const char* library_end = "</library>";

std::string text_between(const std::string& output, std::string_view start, const char* end) {
  const std::string before_end = output.substr(0, output.find(end));
  const std::size_t found = before_end.rfind(start);
  return found != before_end.npos ? before_end.substr(found + start.size()) : "";
}

std::string set_timeout_to(const char* seconds) {
  return std::string(set_variable_command) + " CUDA_PRINTF_SAFE_DRIVER_TIMEOUT=" + seconds;
}

double driver_timeout() {
  const std::string text = environment("CUDA_PRINTF_SAFE_DRIVER_TIMEOUT");
  if (text.empty()) return 10;
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (*end == '\0' && seconds > 0 && seconds <= 3600) return seconds;
  throw compat::InputError("CUDA_PRINTF_SAFE_DRIVER_TIMEOUT is " + compat::in_quotes(text) +
                           ", which is not a number of seconds above 0 and up to 3600." +
                           compat::fix("set it like", set_timeout_to("30")));
}

compat::Machine broken_driver(const std::string& cause, const std::string& fix) {
  return {{}, "", {cause, fix, compat::NoGpu::Kind::broken_driver}};
}

compat::NoGpu::Kind kind_of(const driver::Absence& absence, driver::Result error) {
  using Kind = compat::NoGpu::Kind;
  if (absence.is_hidden_by_variable) return Kind::hidden_by_variable;
  if (!driver::api().loaded || error == driver::error::no_device) return Kind::no_device;
  return error == driver::error::stub_library ? Kind::stub_driver : Kind::broken_driver;
}

compat::Machine without_gpu(driver::Result error) {
  const driver::Absence absence = driver::explain_absence(error);
  return {{}, "", {absence.cause, absence.fix, kind_of(absence, error)}};
}

compat::Machine ask_in_this_process() {
  const driver::Api& api = driver::api();
  int version = 0;
  int count = 0;
  driver::Result error = api.init(0);
  if (error == driver::error::none) error = api.get_version(&version);
  if (error == driver::error::none) error = api.device_count(&count);
  if (error != driver::error::none) return without_gpu(error);
  if (count <= 0) return without_gpu(driver::error::no_device);

  compat::Machine machine;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    driver::Device device = 0;
    error = api.device_get(&device, ordinal);
    if (error != driver::error::none) return without_gpu(error);
    const compat::Version capability{
        driver::attribute_of(device, driver::device_attribute::capability_major),
        driver::attribute_of(device, driver::device_attribute::capability_minor)};
    if (!compat::is_set(capability)) {
      return broken_driver("the driver gives no compute capability for " + driver::name_of(device),
                           "check nvidia-smi, then reboot or update the driver");
    }
    machine.gpus.push_back(
        {capability, driver::name_of(device), "", {compat::from_api_version(version), ""}});
  }
  return machine;
}

}  // namespace

void answer_driver_question() {
  // At once, since it is most wanted after a crash.
  std::puts((std::string(library_start) + driver::library_path() + library_end).c_str());
  std::fflush(stdout);
  const std::string answer = std::string(answer_start) + save(ask_in_this_process()) + answer_end;
  std::puts(answer.c_str());
  std::fflush(stdout);
  std::_Exit(0);  // the driver's exit handlers are slow, and may hang too
}

DriverQuestion::DriverQuestion(const std::string& this_program)
    : seconds_(driver_timeout()), child_({this_program, driver_question_command}) {}

compat::Machine DriverQuestion::wait() {
  compat::Machine machine = read_answer();
  devices_.swap(machine.gpus);
  for (const compat::Gpu& device : devices_) compat::add(machine.gpus, device);
  return machine;
}

compat::Machine DriverQuestion::read_answer() {
  const Outcome outcome = child_.finish(seconds_, answer_end);
  library_ = text_between(outcome.output, library_start, library_end);
  if (outcome.end == Outcome::End::timed_out) {
    char seconds[32];
    std::snprintf(seconds, sizeof seconds, "%g", seconds_);
    return broken_driver(
        std::string("the driver hangs: it did not answer within ") + seconds + " s",
        "check nvidia-smi, then reboot; if it is only slow, " + set_timeout_to("60"));
  }
  const std::string answer = text_between(outcome.output, answer_start, answer_end);
  if (const std::optional<compat::Machine> machine = load_machine(answer)) return *machine;
  return broken_driver("the driver crashed the process that asked it (" + outcome.how + ')',
                       "check nvidia-smi, then reboot or reinstall the driver");
}

}  // namespace cuda_printf_safe::probe
