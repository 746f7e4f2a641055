// The time for a line, from the formatter and from snprintf, on values too varied to be predicted.
#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <random>
#include <tuple>
#include <utility>

#include "tests/format/records.hpp"

namespace cuda_printf_safe::test {
namespace {

using Random = std::mt19937;

constexpr unsigned line_count = 1 << 16;

int below(Random& random, unsigned limit) { return static_cast<int>(random() % limit); }

double around(Random& random, int decades) {
  std::uniform_real_distribution<double> unit(-1, 1);
  const double sign_and_digits = unit(random);
  return sign_and_digits * std::pow(10, decades * unit(random));
}

// Each gives a line's format and arguments.

auto simple(Random& random) {
  return std::tuple{std::string("thread %d step %d value %f\n"), below(random, 1 << 20),
                    below(random, 1000), around(random, 4)};
}

auto mixed(Random& random) {
  const std::array<const char*, 4> names = {"u", "density", "pressure", "kinetic energy"};
  return std::tuple{std::string("%s at %x: residual %e, value %g\n"), names[random() % 4],
                    below(random, ~0U), around(random, 10), around(random, 7)};
}

auto padded(Random& random) {
  return std::tuple{std::string("[%6d] %08x %10.3f\n"), below(random, 100000),
                    below(random, 1 << 30), around(random, 4)};
}

auto extreme(Random& random) {
  return std::tuple{std::string("%e %.17g\n"), around(random, 300), around(random, 300)};
}

template <unsigned count>
auto one_of_many(Random& random) {
  auto line = simple(random);
  std::get<0>(line).insert(0, std::to_string(below(random, count)) + ": ");
  return line;
}

template <auto make_line>
auto make_lines() {
  Random random(1);
  std::vector<decltype(make_line(random))> lines(line_count);
  for (auto& line : lines) line = make_line(random);
  return lines;
}

void count_lines(benchmark::State& state) {
  state.counters["line"] = {
      line_count, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

// The argument is the number of lanes in a record.
template <auto make_line>
void formatter(benchmark::State& state) {
  const auto lanes = static_cast<unsigned>(state.range(0));
  std::vector<Words> records;
  std::vector<Words> columns;
  for (const auto& line : make_lines<make_line>()) {
    columns.push_back(std::apply([](const auto&... parts) { return column_of(parts...); }, line));
    if (columns.size() == lanes) records.push_back(record_of(std::exchange(columns, {})));
  }
  format::Formatter subject;
  format::Text text;
  while (state.KeepRunning()) {
    text.truncate(0);
    for (const Words& record : records) {
      subject.open(record.data());
      for (unsigned lane = 0; lane < lanes; ++lane) subject.append_call(lane, text);
    }
  }
  count_lines(state);
}

template <auto make_line>
void libc_snprintf(benchmark::State& state) {
  constexpr std::size_t room = 256;
  const auto lines = make_lines<make_line>();
  format::Text text;
  const auto append = [&](const std::string& format, auto... values) {
    char* out = text.room(room);
    text.end_at(out + std::snprintf(out, room, format.c_str(), values...));
  };
  while (state.KeepRunning()) {
    text.truncate(0);
    for (const auto& line : lines) std::apply(append, line);
  }
  count_lines(state);
}

BENCHMARK(formatter<simple>)->Arg(32)->Arg(1);
BENCHMARK(libc_snprintf<simple>);
BENCHMARK(formatter<mixed>)->Arg(32);
BENCHMARK(libc_snprintf<mixed>);
BENCHMARK(formatter<padded>)->Arg(32);
BENCHMARK(libc_snprintf<padded>);
BENCHMARK(formatter<extreme>)->Arg(32);
BENCHMARK(libc_snprintf<extreme>);
BENCHMARK(formatter<one_of_many<4>>)->Arg(32);
BENCHMARK(formatter<one_of_many<1000>>)->Arg(32);
BENCHMARK(formatter<one_of_many<10000>>)->Arg(32);
BENCHMARK(formatter<one_of_many<1000000>>)->Arg(32);

}  // namespace
}  // namespace cuda_printf_safe::test

BENCHMARK_MAIN();
