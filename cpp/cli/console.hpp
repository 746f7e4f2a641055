// How the command talks to its user, and how it ends.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>

namespace cuda_printf_safe::cli {

enum Status : int { works = 0, cannot_work = 1, bad_input = 2 };

// It ends the command with `cannot_work`, as compat::InputError does with `bad_input`.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Tone { good, doubtful, bad };

// In colour if the stream is a terminal that wants it.
std::string painted(std::FILE* stream, Tone tone, const std::string& text);

// On stderr.
void print_error(const std::string& text);
void print_warning(const std::string& text);
void print_note(const std::string& text);

}  // namespace cuda_printf_safe::cli
