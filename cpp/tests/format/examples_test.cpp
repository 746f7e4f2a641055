#include <gtest/gtest.h>

#include <cfloat>
#include <climits>
#include <clocale>
#include <cmath>

#include "random_calls.hpp"

namespace cuda_printf_safe::test {
namespace {

using format::largest_text;

constexpr const char* null_string = nullptr;

Printed print(const Words& column) {
  format::Formatter formatter;
  return print_lanes(formatter, {column})[0];
}

struct Example {
  Words column;
  std::string text;
};

void expect_examples(bool whole, const std::vector<Example>& examples) {
  for (const Example& example : examples) {
    const Printed printed = print(example.column);
    const std::string start = example.text.substr(0, 80);
    EXPECT_TRUE(printed.text == example.text) << printed.text.substr(0, 80) << " for " << start;
    EXPECT_EQ(printed.whole, whole) << start;
  }
}

template <typename... Values>
Example like_snprintf(const std::string& format, Values... values) {
  return {column_of(format, values...), by_snprintf(format, values...).substr(0, largest_text)};
}

Words first_rows(std::size_t rows, Words column) {
  column.resize(rows);
  return column;
}

// Switches this thread's locale, as the formatter's snprintf sees it.
class InLocale {
 public:
  explicit InLocale(const char* name) : locale_(newlocale(LC_ALL_MASK, name, nullptr)) {
    if (exists()) uselocale(locale_);
  }
  ~InLocale() {
    uselocale(LC_GLOBAL_LOCALE);
    if (exists()) freelocale(locale_);
  }
  bool exists() const { return locale_ != nullptr; }

 private:
  locale_t locale_;
};

TEST(FormatExamples, WhatTheBuiltInGetsWrong) {
  expect_examples(
      true, {{column_of("%zu %d", SIZE_MAX, 7), "18446744073709551615 7"},
             {column_of("%hhd %hu %jd", 384, -1, INTMAX_MIN), "-128 65535 -9223372036854775808"},
             {column_of("%d %Lf", INT_MIN, 1.5), "-2147483648 1.500000"}});
}

TEST(FormatExamples, TiesGoToEven) {
  expect_examples(true, {{column_of("%.0f %.0f %.0f", 0.5, 1.5, 2.5), "0 2 2"},
                         {column_of("%.2f %.2f %.2f", 0.125, 0.375, 2.675), "0.12 0.38 2.67"},
                         {column_of("%.1e %.1e %.0e", 125.0, 135.0, 9.5), "1.2e+02 1.4e+02 1e+01"},
                         {column_of("%g %g", 999999.5, 0.00009999995), "1e+06 0.0001"}});
}

TEST(FormatExamples, Nulls) {
  expect_examples(true,
                  {{column_of("[%s][%.5s][%8.6s]%s", null_string, null_string, null_string, "next"),
                    "[(null)][][  (null)]next"},
                   {column_of("%p %7p", nullptr, nullptr), "(nil)   (nil)"},
                   {column_of("a%cb", 0), std::string("a\0b", 3)},
                   {column_of(""), ""}});
}

TEST(FormatExamples, PercentNTakesItsArgumentAndWritesNothing) {
  int count = -1;
  expect_examples(true, {{column_of("a%nb%*hhn%d", &count, 9, &count, 5), "ab5"}});
  EXPECT_EQ(count, -1);
}

TEST(FormatExamples, MalformedConversionsPrintAsWritten) {
  expect_examples(true, {{column_of("%y %*.*q %d", 1), "%y %*.*q 1"},
                         {column_of("%1$d %m %hhhd %lll%d", 2), "%1$d %m %hhhd %lll2"},
                         {column_of("100%"), "100%"},
                         {column_of("%-5.2l"), "%-5.2l"}});
}

TEST(FormatExamples, TheLongestOwnFieldsFit) {
  for (const int size : {127, 128, 129}) {
    expect_examples(true, {like_snprintf("%+*.*f", size, size, DBL_MAX),
                           like_snprintf("%0*.*E", size, size, -DBL_TRUE_MIN),
                           like_snprintf("%#*.*lx", size, size, ULONG_MAX)});
  }
}

TEST(FormatExamples, HugePrecisionsWithShortText) {
  expect_examples(
      true,
      {{column_of("%.*g %.*f %.*s", INT_MAX, 0.25, INT_MAX, HUGE_VAL, INT_MAX, "a"), "0.25 inf a"},
       {column_of("%.*d %.*s", INT_MIN, 0, -2, "all"), "0 all"}});
}

TEST(FormatExamples, AMebibyteOfStringOrFormat) {
  const std::string large(1 << 20, 'x');
  format::Formatter formatter;
  for (const Words& column : {column_of("%s%d", large.c_str(), 1), column_of(large + "%d", 1)}) {
    for (const Printed& lane : print_lanes(formatter, {column, column})) {
      EXPECT_TRUE(lane.text == large + "1");
      EXPECT_TRUE(lane.whole);
    }
  }
}

// Enough to fill the cache of formats, and for it to start again.
TEST(FormatExamples, EverNewFormats) {
  format::Formatter formatter;
  for (int call = 0; call < 40'000; ++call) {
    const std::string literal = std::to_string(call) + ": ";
    ASSERT_EQ(print_lanes(formatter, {column_of(literal + "%d", 7)})[0].text, literal + "7");
  }
}

TEST(FormatExamples, LanesThatDifferOnlyAtTheFormatsEnd) {
  std::vector<Words> columns(32, column_of("the same start %d", 255));
  columns.back() = column_of("the same start %x", 255);
  format::Formatter formatter;
  const std::vector<Printed> lanes = print_lanes(formatter, columns);
  EXPECT_EQ(lanes[30].text, "the same start 255");
  EXPECT_EQ(lanes[31].text, "the same start ff");
}

TEST(FormatCut, AColumnThatRunsOut) {
  expect_examples(false, {{{}, ""},
                          {first_rows(2, column_of("no end here")), "no end h"},
                          {column_of("%d and %d", 1), "1 and "},
                          {column_of("[%*d]", 5), "["},
                          {first_rows(5, column_of("[%s]", "abcdefgh")), "[abcd"},
                          {first_rows(6, column_of("[%ls]", L"abcd")), "[ab"},
                          {first_rows(4, column_of("[%s]", "abcd")), "["}});
}

TEST(FormatCut, TextStopsAtItsLimit) {
  const int past = static_cast<int>(largest_text) + 5000;
  const std::string spaces(largest_text, ' ');
  expect_examples(true, {{column_of("%*s", static_cast<int>(largest_text), ""), spaces}});
  expect_examples(false, {{column_of("%*s!", static_cast<int>(largest_text), ""), spaces},
                          {column_of("%99999999999d", 1), spaces},
                          {column_of("%*c", INT_MIN, int{' '}), spaces},
                          like_snprintf("x%*.*d", past + 9, past, -1),
                          like_snprintf("%*.*e", past + 20, past, 0.1)});
}

TEST(FormatCut, TheLimitIsForEachCall) {
  const Words record = record_of({column_of("%d", 1)});
  format::Formatter formatter;
  format::Text text;
  text.append(std::string(largest_text, '.'));
  formatter.open(record.data());
  EXPECT_TRUE(formatter.append_call(0, text));
  EXPECT_EQ(text.view().substr(largest_text - 1), ".1");
}

// glibc's printf gives up there too.
TEST(FormatCut, ACharacterThatTheLocaleLacks) {
  expect_examples(false, {{column_of("a%lcb", 0xE9), "a"}, {column_of("a%lsb", L"\u00E9"), "a"}});
}

TEST(FormatLocale, WideTextIsEncodedInIt) {
  const InLocale utf8("C.UTF-8");
  if (!utf8.exists()) GTEST_SKIP() << "C.UTF-8 is not installed";
  expect_examples(true, {{column_of("%lc %.3ls", 0xE9, L"\u00E9\u00E9"), "\u00E9 \u00E9"}});
}

TEST(FormatLocale, ItsRadixAndGroupingApply) {
  const InLocale german("de_DE.UTF-8");
  if (!german.exists()) GTEST_SKIP() << "de_DE.UTF-8 is not installed";
  expect_examples(true, {{column_of("%.1f %g %'d %d", 1.5, 0.25, 1234567, 1234567),
                          "1,5 0,25 1.234.567 1234567"}});
}

}  // namespace
}  // namespace cuda_printf_safe::test
