#include "probe/request.hpp"

#include <cstdio>

#include "compat/text.hpp"

namespace cuda_printf_safe::probe {
namespace {

std::string json_string(const std::string& text) {
  std::string json = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      char escape[8];
      std::snprintf(escape, sizeof escape, "\\u%04x", static_cast<unsigned char>(c));
      json += escape;
    } else {
      if (c == '"' || c == '\\') json += '\\';
      json += c;
    }
  }
  return json + '"';
}

std::string json_array(const std::vector<std::string>& texts) {
  std::string items;
  for (const std::string& text : texts) compat::append(items, ", ", json_string(text));
  return '[' + items + ']';
}

}  // namespace

Options::Options(std::vector<std::string> arguments, const std::string& space_separated_names)
    : arguments_(std::move(arguments)) {
  for (const std::string& argument : arguments_) {
    bool is_known = false;
    for (const std::string& name : compat::split(space_separated_names, " ")) {
      is_known = is_known || argument.rfind("--" + name + '=', 0) == 0;
    }
    if (!is_known) {
      throw UsageError{"unknown option " + compat::in_quotes(argument) +
                       "; write --NAME=VALUE with one of: " + space_separated_names};
    }
  }
}

std::string Options::text(const std::string& name) const {
  std::string value;
  for (std::string_view argument : arguments_) {
    if (compat::remove_prefix(argument, "--" + name + '=')) value = argument;
  }
  return value;
}

bool Options::is_on(const std::string& name) const {
  const std::string value = text(name);
  if (!value.empty() && value != "0" && value != "1") {
    throw UsageError{"--" + name + " takes 0 or 1, not " + compat::in_quotes(value)};
  }
  return value == "1";
}

std::string to_json(const Answer& answer) {
  std::string members;
  const auto member = [&](const char* name, const std::string& json) {
    compat::append(members, ",\n", "  " + json_string(name) + ": " + json);
  };
  member("status", json_array(answer.status));
  member("warnings", json_array(answer.warnings));
  member("error", json_string(answer.error));
  member("architectures", json_string(answer.architectures));
  member("detected_gpus", json_string(answer.detected_gpus));
  member("torch_arch_list", json_string(answer.torch_arch_list));
  member("detection", json_string(answer.detection));
  member("last_detection", json_string(answer.last_detection));
  return "{\n" + members + "\n}\n";
}

}  // namespace cuda_printf_safe::probe
