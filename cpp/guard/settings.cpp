#include "guard/settings.hpp"

#include <strings.h>

#include <clocale>
#include <cstdlib>
#include <initializer_list>
#include <string>

#include "base/job.hpp"
#include "base/report.hpp"
#include "channel/ring.hpp"

namespace cuda_printf_safe::guard {
namespace {

// Null if it is unset or empty.
const char* variable(const std::string& name) {
  const char* value = std::getenv(("CUDA_PRINTF_SAFE_" + name).c_str());
  return value != nullptr && *value != '\0' ? value : nullptr;
}

void reject(const std::string& name, const std::string& accepted, const std::string& fallback) {
  report(Severity::warning, {"CUDA_PRINTF_SAFE_" + name + "=" + variable(name) +
                                 " is not understood; using " + fallback,
                             "set it to " + accepted});
}

// The words are in the order of the enumerators, the default first.
template <typename Enum>
Enum read_choice(const std::string& name, std::initializer_list<const char*> words) {
  const char* value = variable(name);
  if (value == nullptr) return Enum{};
  std::string accepted;
  int index = 0;
  for (const char* word : words) {
    if (strcasecmp(value, word) == 0) return static_cast<Enum>(index);
    accepted += (index++ == 0 ? "one of " : ", ") + std::string(word);
  }
  reject(name, accepted, *words.begin());
  return Enum{};
}

std::chrono::milliseconds read_timeout(std::chrono::milliseconds fallback) {
  constexpr double longest = 1e6;
  const char* value = variable("TIMEOUT");
  if (value == nullptr) return fallback;
  char* end = nullptr;
  const double seconds = strtod_l(value, &end, newlocale(LC_ALL_MASK, "C", nullptr));
  if (*end == '\0' && seconds >= 0 && seconds <= longest) {
    return std::chrono::milliseconds(static_cast<long long>(seconds * 1000));
  }
  reject("TIMEOUT", "a number of seconds from 0 to 1000000, such as 30 or 0.5", to_text(fallback));
  return fallback;
}

std::optional<std::size_t> read_buffer() {
  const char* value = variable("BUFFER");
  if (value == nullptr) return std::nullopt;
  char* unit = nullptr;
  double bytes = static_cast<double>(std::strtoull(value, &unit, 10));
  for (const std::string prefix : {"", "K", "M", "G"}) {
    const auto is = [&](const char* ending) {
      return strcasecmp(unit, (prefix + ending).c_str()) == 0;
    };
    if ((is("") || is("B") || is("iB")) && bytes >= channel::Ring::smallest_size &&
        bytes <= channel::Ring::largest_size) {
      return static_cast<std::size_t>(bytes);
    }
    bytes *= 1024;
  }
  reject("BUFFER", "a size from 64K to 1G, such as 32M", "the default");
  return std::nullopt;
}

template <typename Value>
Value read_parsed(const std::string& name, std::optional<Value> (*parse)(std::string_view),
                  const std::string& accepted) {
  const char* text = variable(name);
  const std::optional<Value> value = text != nullptr ? parse(text) : Value{};
  if (!value) reject(name, accepted, "none");
  return value.value_or(Value{});
}

output::Style read_style() {
  return {read_parsed("PREFIX", output::parse_prefix,
                      "any text with {kernel}, {block}, {thread}, {device}, {rank} and {host}"),
          read_choice<bool>("ORDER", {"arrival", "thread"}),
          read_choice<bool>("FORMAT", {"text", "jsonl"}), rank_in_job().has_value()};
}

[[gnu::cold, gnu::noinline]] Settings read_settings() {
  Settings read;
  read.sync = read_choice<Sync>("SYNC", {"first", "always", "exit", "never"});
  read.timeout = read_timeout(read.timeout);
  read.on_error = read_choice<OnError>("ON_ERROR", {"fail", "strict", "abort", "warn"});
  read.buffer = read_buffer();
  if (const char* output = variable("OUTPUT")) read.output = output;
  read.style = read_style();
  read.filter = read_parsed("FILTER", parse_filter,
                            "parts of 'kernel=saxpy*;block=0;thread=0-31', with an index, a range "
                            "or x,y,z for the block and the thread");
  read.labels_launches = read.style.in_thread_order || read.style.as_json_lines ||
                         names_kernel(read.style.prefix) || !read.filter.kernels.empty();
  if (read.labels_launches) read.sync = Sync::always;
  read.launches_block = first_variable_set({"CUDA_LAUNCH_BLOCKING"}) == "1";
  return read;
}

}  // namespace

const Settings& settings() {
  static const Settings& read = *new Settings(read_settings());
  return read;
}

}  // namespace cuda_printf_safe::guard
