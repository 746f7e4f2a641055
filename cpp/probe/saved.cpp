#include "probe/saved.hpp"

#include <cctype>
#include <cstdio>
#include <cstdlib>

#include "compat/text.hpp"

namespace cuda_printf_safe::probe {
namespace {

constexpr const char* format_tag = "v1:";
constexpr int max_list_size = 1000;  // capabilities have three digits

// Fields end with ':'. Anything but letters and digits is written as _XX.
struct FieldWriter {
  std::string text = format_tag;

  void field(const std::string& value) {
    for (const char c : value) {
      const auto byte = static_cast<unsigned char>(c);
      char piece[4];
      std::snprintf(piece, sizeof piece, std::isalnum(byte) != 0 ? "%c" : "_%02x", byte);
      text += piece;
    }
    text += ':';
  }

  template <typename Number>
  void number(Number value) {
    field(std::to_string(static_cast<int>(value)));
  }

  template <typename List>
  void size(const List& list) {
    number(list.size());
  }
};

struct FieldReader {
  std::string_view rest;
  bool is_valid = compat::remove_prefix(rest, format_tag);

  void field(std::string& value) {
    const std::size_t end = rest.find(':');
    is_valid = is_valid && end != rest.npos;
    if (!is_valid) return;
    for (std::size_t i = 0; i < end; ++i) {
      if (rest[i] == '_') {
        const std::string digits(rest.substr(i + 1, 2));
        value += static_cast<char>(std::strtol(digits.c_str(), nullptr, 16));
        i += 2;
      } else {
        value += rest[i];
      }
    }
    rest.remove_prefix(end + 1);
  }

  template <typename Number>
  void number(Number& value) {
    std::string digits;
    field(digits);
    char* end = nullptr;
    const long parsed = std::strtol(digits.c_str(), &end, 10);
    is_valid = is_valid && !digits.empty() && *end == '\0' && parsed >= 0;
    value = static_cast<Number>(parsed);
  }

  template <typename List>
  void size(List& list) {
    std::size_t count = 0;
    number(count);
    is_valid = is_valid && count <= max_list_size;
    if (is_valid) list = List(count);
  }

  bool read_all() const { return is_valid && rest.empty(); }
};

// One description of the fields serves writing and reading.
template <typename Fields, typename Version>
void visit_version(Fields& fields, Version& version) {
  fields.number(version.major);
  fields.number(version.minor);
}

template <typename Fields, typename Machine>
void visit_machine(Fields& fields, Machine& machine) {
  fields.size(machine.gpus);
  for (auto& gpu : machine.gpus) {
    visit_version(fields, gpu.capability);
    fields.field(gpu.name);
    fields.field(gpu.host);
    visit_version(fields, gpu.driver.cuda);
    fields.field(gpu.driver.number);
    fields.number(gpu.count);
  }
  fields.field(machine.listed_in);
  fields.field(machine.absence.cause);
  fields.field(machine.absence.fix);
  fields.number(machine.absence.kind);
}

template <typename Fields, typename Situation>
void visit_situation(Fields& fields, Situation& situation) {
  visit_version(fields, situation.compiler.toolkit);
  fields.number(situation.compiler.clang);
  fields.size(situation.compiler.capabilities);
  for (auto& capability : situation.compiler.capabilities) visit_version(fields, capability);
  visit_machine(fields, situation.machine);
  fields.number(situation.platform);
  fields.number(situation.require_gpu);
  fields.number(situation.architecture_specific);
}

}  // namespace

std::string save(const compat::Machine& machine) {
  FieldWriter writer;
  visit_machine(writer, machine);
  return writer.text;
}

std::string save(const compat::Situation& situation) {
  FieldWriter writer;
  visit_situation(writer, situation);
  return writer.text;
}

std::optional<compat::Machine> load_machine(const std::string& text) {
  FieldReader reader{text};
  compat::Machine machine;
  visit_machine(reader, machine);
  if (!reader.read_all()) return std::nullopt;
  return machine;
}

std::optional<compat::Situation> load_situation(const std::string& text) {
  FieldReader reader{text};
  compat::Situation situation;
  visit_situation(reader, situation);
  if (!reader.read_all() || situation.compiler.capabilities.empty()) return std::nullopt;
  return situation;
}

}  // namespace cuda_printf_safe::probe
