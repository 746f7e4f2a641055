#include "compat/architectures.hpp"

#include <set>

#include "compat/text.hpp"

namespace cuda_printf_safe::compat {
namespace {

constexpr const char* flags_for_other_tools =
    "-Xcompiler --compiler-options -Xptxas --ptxas-options -Xnvlink --nvlink-options "
    "-Xlinker --linker-options";

Code as_kind(CodeKind kind, Code code) {
  code.kind = kind;
  return code;
}

bool has(const Codes& codes, const Code& code) {
  for (const Code& other : codes) {
    if (other == code) return true;
  }
  return false;
}

int sort_key(const Code& code) {
  return sm_number(code.capability) * 10 + static_cast<int>(code.variant) * 2 +
         static_cast<int>(code.kind);
}

std::string bare_name(const Code& code) {
  return std::to_string(sm_number(code.capability)) + suffix_of(code.variant);
}

// Lists name an architecture once, so PTX is not named where its machine code is.
bool has_own_entry(const Codes& codes, const Code& code) {
  return code.kind == CodeKind::machine || !has(codes, as_kind(CodeKind::machine, code));
}

bool is_one_of(const std::string& word, const std::string& words) {
  return contains(' ' + words + ' ', ' ' + word + ' ');
}

// The words that CMake and nvcc share: all, all-major and native.
bool select_keyword(Selection& selection, const std::string& word, const Compiler& compiler) {
  if (word == "native") {
    selection.native = true;
    return true;
  }
  if (word != "all" && word != "all-major") return false;
  const std::vector<Version> majors = major_capabilities(compiler);
  for (const Version capability : word == "all" ? compiler.capabilities : majors) {
    add(selection.codes, {CodeKind::machine, capability});
  }
  add(selection.codes, {CodeKind::ptx, majors.back()});
  return true;
}

[[noreturn]] void refuse_flag(const Flag& flag, const std::string& source) {
  throw InputError(
      source + " has " + in_quotes(flag.name + '=' + flag.value) +
      ", which does not name an architecture." +
      fix("write it like one of these",
          "-arch=sm_86\n  -gencode=arch=compute_86,code=sm_86\n  --cuda-gpu-arch=sm_86"));
}

// sm_86, compute_86, or lto_86, which becomes machine code at link time.
Code parse_code(std::string_view name, const Flag& flag, const std::string& source) {
  const bool is_ptx = remove_prefix(name, "compute_");
  const bool has_prefix = is_ptx || remove_prefix(name, "sm_") || remove_prefix(name, "lto_");
  const std::optional<Code> code = parse_architecture(name);
  if (!has_prefix || !code) refuse_flag(flag, source);
  return as_kind(is_ptx ? CodeKind::ptx : CodeKind::machine, *code);
}

void select_gencode(Selection& selection, const Flag& flag, const std::string& source) {
  Codes* list = nullptr;
  for (const std::string& word : split(flag.value, "=,[]")) {
    if (word == "arch" || word == "code") {
      list = word == "arch" ? &selection.intermediates : &selection.codes;
    } else {
      if (list == nullptr) refuse_flag(flag, source);
      add(*list, parse_code(word, flag, source));
    }
  }
  if (!contains(flag.value, "arch=") || !contains(flag.value, "code=")) refuse_flag(flag, source);
}

void select_arch_and_code(Selection& selection, std::string_view flags, const std::string& source,
                          const Compiler& compiler) {
  const std::vector<Flag> code_flags = find_flags(flags, "-code --gpu-code");
  for (const Flag& flag : code_flags) {
    for (const std::string& name : split(flag.value, ",[]")) {
      add(selection.codes, parse_code(name, flag, source));
    }
  }
  const std::vector<Flag> arch_flags = find_flags(flags, "-arch --gpu-architecture");
  if (arch_flags.empty()) return;
  const Flag& flag = arch_flags.back();  // nvcc takes the last one
  if (select_keyword(selection, flag.value, compiler)) return;
  const Code code = parse_code(flag.value, flag, source);
  if (!code_flags.empty()) {
    add(selection.intermediates, code);
    return;
  }
  add(selection.codes, code);
  // -arch=sm_90a and -arch=compute_90a both bring compute_90a and compute_90.
  const bool is_sm_21 = code == Code{CodeKind::machine, {2, 1}};
  const Version ptx = is_sm_21 ? Version{2, 0} : code.capability;
  add(selection.codes, {CodeKind::ptx, ptx, code.variant});
  add(selection.codes, {CodeKind::ptx, ptx});
}

void select_clang_flags(Selection& selection, std::string_view flags, const std::string& source) {
  std::set<std::string> without_ptx;
  for (const Flag& flag : find_flags(flags, "--no-cuda-include-ptx")) {
    without_ptx.insert(flag.value);
  }
  for (const Flag& flag : find_flags(flags, "--cuda-gpu-arch --offload-arch")) {
    if (flag.value.empty()) refuse_flag(flag, source);
    for (const std::string& name : split(flag.value, ",")) {
      if (name == "native") {
        selection.native = true;
        continue;
      }
      const Code code = parse_code(name, flag, source);
      add(selection.codes, code);
      if (without_ptx.count(name) == 0 && without_ptx.count("all") == 0) {
        add(selection.codes, as_kind(CodeKind::ptx, code));
      }
    }
  }
}

// Words as a shell would see them, without quotes and the backslashes that protect quotes.
std::vector<std::string> words_of(std::string_view flags) {
  std::string bare;
  for (const char c : flags) {
    if (c != '"' && c != '\'' && c != '\\') bare += c;
  }
  return split(bare, " \t\r\n;");
}

}  // namespace

void add(Codes& codes, const Code& code) {
  auto place = codes.begin();
  while (place != codes.end() && sort_key(*place) < sort_key(code)) ++place;
  if (!has(codes, code)) codes.insert(place, code);
}

std::optional<Code> parse_architecture(std::string_view name) {
  Variant variant = Variant::plain;
  if (remove_suffix(name, "a")) {
    variant = Variant::architecture_specific;
  } else if (remove_suffix(name, "f")) {
    variant = Variant::family_specific;
  }
  const std::optional<int> number = parse_number(name);
  if (!number || *number < 10 || name.size() > 3) return std::nullopt;
  return Code{CodeKind::machine, from_sm_number(*number), variant};
}

Selection parse_cmake_list(std::string_view list, const std::string& source,
                           const Compiler& compiler) {
  Selection selection;
  const std::vector<std::string> entries = split(list, ";, \t");
  if (entries.size() == 1 &&
      (is_one_of(lower_case(entries[0]), "off false no n 0 ignore notfound") ||
       select_keyword(selection, entries[0], compiler))) {
    return selection;
  }
  for (const std::string& entry : entries) {
    std::string_view name = entry;
    const bool only_machine = remove_suffix(name, "-real");
    const bool only_ptx = !only_machine && remove_suffix(name, "-virtual");
    const std::optional<Code> code = parse_architecture(name);
    if (!code) {
      throw InputError(source + " has " + in_quotes(entry) + ", which is not an architecture." +
                       fix("write all, all-major, native or OFF alone, or a list like",
                           "\"75-real;86-virtual;90a\""));
    }
    if (!only_ptx) add(selection.codes, *code);
    if (!only_machine) add(selection.codes, as_kind(CodeKind::ptx, *code));
  }
  return selection;
}

std::vector<Flag> find_flags(std::string_view flags, const std::string& names) {
  std::vector<Flag> found;
  const std::vector<std::string> words = words_of(flags);
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::string_view word = words[i];
    remove_prefix(word, "SHELL:");
    const std::size_t equals = word.find('=');
    const std::string name(word.substr(0, equals));
    const bool is_for_another_tool = is_one_of(name, flags_for_other_tools);
    if (!is_for_another_tool && !is_one_of(name, names)) continue;
    std::string value;
    if (equals != word.npos) {
      value = word.substr(equals + 1);
    } else if (++i < words.size()) {
      value = words[i];
    }
    if (!is_for_another_tool) found.push_back({name, value});
  }
  return found;
}

Selection parse_flags(std::string_view flags, const std::string& source, const Compiler& compiler) {
  Selection selection;
  for (const Flag& flag : find_flags(flags, "-gencode --generate-code")) {
    select_gencode(selection, flag, source);
  }
  select_arch_and_code(selection, flags, source, compiler);
  select_clang_flags(selection, flags, source);
  return selection;
}

std::string to_string(const Codes& codes) {
  std::string list;
  for (const Code& code : codes) append(list, ", ", to_string(code));
  return list;
}

std::string to_cmake_list(const Codes& codes) {
  std::string list;
  for (const Code& code : codes) {
    if (!has_own_entry(codes, code)) continue;
    append(list, ";", bare_name(code));
    if (code.kind == CodeKind::ptx) list += "-virtual";
    if (!has(codes, as_kind(CodeKind::ptx, code))) list += "-real";
  }
  return list;
}

std::string to_torch_list(const Codes& codes) {
  std::string list;
  for (const Code& code : codes) {
    if (!has_own_entry(codes, code)) continue;
    append(list, ";", to_string(code.capability) + suffix_of(code.variant));
    if (has(codes, as_kind(CodeKind::ptx, code))) list += "+PTX";
  }
  return list;
}

std::string to_flags(const Codes& codes, const Compiler& compiler) {
  std::string flags;
  for (const Code& code : codes) {
    if (compiler.clang == 0) {
      append(flags, " ", "-gencode=arch=compute_" + bare_name(code) + ",code=" + to_string(code));
    } else if (has_own_entry(codes, code)) {
      append(flags, " ", "--cuda-gpu-arch=sm_" + bare_name(code));
    }
  }
  return flags;
}

}  // namespace cuda_printf_safe::compat
