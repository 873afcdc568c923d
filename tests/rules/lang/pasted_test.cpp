// Rules as editors save them, and as they come out of a web page or a chat.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "base/text.hpp"
#include "support/ask.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using namespace std::string_literals;

constexpr const char* kClean = R"(# Take one or two.
param word: str = "a b"
state n: int

move take(k in [1, 2]):
    if k * 1 <= n and word != 'x' and word == "a b":
        n -= k
    else:
        require n >= 10 ** 9


expect n=3: loss
)";

std::string with(std::string text, std::string_view old, std::string_view anew) {
    for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + anew.size()))
        text.replace(at, old.size(), anew);
    return text;
}

std::string numbered(const char* format) {
    std::istringstream lines(kClean);
    std::string text;
    int number = 0;
    for (std::string line; std::getline(lines, line);)
        text += fmt::format(fmt::runtime(format), ++number) + line + "\n";
    return text;
}

std::string utf16(const std::string& text, bool big_endian) {
    std::string bytes;
    for (const char32_t c : from_utf8(text)) {
        bytes += static_cast<char>(big_endian ? c >> 8 : c);
        bytes += static_cast<char>(big_endian ? c : c >> 8);
    }
    return bytes;
}

void expect_as_clean(const std::vector<std::string>& texts) {
    for (const std::string& text : texts) {
        SCOPED_TRACE(text);
        ASSERT_EQ(error_of([&] { program_of(text); }), "");
        const Program program = program_of(text);
        EXPECT_THAT(program.description, ::testing::HasSubstr("two"));
        ASSERT_EQ(program.expectations->size(), 1U);
        EXPECT_EQ(program.expectations->at(0).inputs, Words{"n=3"});
        EXPECT_EQ(ask(text, {"n=6"}).verdict.outcome, -1);
        EXPECT_EQ(ask(text, {"n=8"}).move, "take(2)");
    }
}

TEST(Pasted, AsEditorsSaveThem) {
    const std::string clean = kClean;
    const std::string windows = with(clean, "\n", "\r\n") + "# 取石子";
    expect_as_clean({"\xEF\xBB\xBF" + clean, windows, with(clean, "\n", "\r"), clean + "\x1A",
                     with(clean, "    ", "\t"), clean.substr(0, clean.size() - 1),
                     with(clean, "\n", "  \n \t\n"), utf16("\uFEFF" + windows, false),
                     utf16("\uFEFF" + windows, true), clean + "# caf\xE9", clean + "# \0\n"s,
                     clean + "# \xC8\xA1\xCA\xAF\xD7\xD3\n"});
}

TEST(Pasted, FromAPageOrAChat) {
    const std::string clean = kClean;
    expect_as_clean({"  " + with(clean, "\n", "\n  "),
                     "```game\n" + clean + "```\n",
                     with(clean, " ", "\u00A0"),
                     with(clean, "\n", "\u2028"),
                     with(clean, "\n", "\u200B\n\u200B"),
                     with(clean, "a", "a\u00AD"),
                     with(clean, "    ", "\u3000"),
                     with(clean, "\"a b\"", "“a b”"),
                     with(clean, "'x'", "‘x’"),
                     with(clean, "-", "−"),
                     with(clean, "-", "—"),
                     with(with(with(clean, "<=", "≤"), ">=", "⩾"), "!=", "≠"),
                     with(clean, " * ", " × "),
                     with(clean, " k", " 𝑘"),
                     with(with(with(clean, ":", "："), "#", "＃"), "3", "３"),
                     with(clean, "(k in [1, 2])", "（k in 【1、2】）"),
                     with(clean, "[1, 2]", "1。。2"),
                     numbered("{:6}\t"),
                     numbered("{} "),
                     numbered("{}. "),
                     numbered("{}"),
                     numbered("{:2} | ")});
}

TEST(Pasted, LinesKeepTheirNumbersAndStrsTheirCharacters) {
    EXPECT_THAT(error_of([] { program_of("```\n1 state n: int\n2 move m: n = q\n```"); }),
                ::testing::StartsWith("test.game:3:13:"));
    const char* rules =
        "state s: str = \"×，“—\"\nmove m if s[0] == \"×\": s = s[1:]\nexpect s=×○: win";
    EXPECT_EQ(ask(rules, {}, interpreted(), {.line = true}).line.at(0).position, "s=\"，“—\"");
    EXPECT_EQ(program_of(rules).expectations->at(0).inputs, Words{"s=×○"});
}

TEST(Pasted, WhatCannotBeReadIsNamed) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"state \xCA\xAF\xD7\xD3: int\n", "GBK"},
        {"state s: str = 'caf\xE9'\n", "Latin-1"},
        {"state s: str\nmove m: win\nexpect s=caf\xE9: win", "Latin-1"},
        {utf16("石子 = 1\n", false), "UTF-16"},
        {"PK\x03\x04 \0\0"s, "not plain text"},
        {"{\\rtf1\\ansi state n: int}", "not plain text"},
        {"state s: str = \"a”\n", "closing quote, as a plain one"}};
    for (const auto& one : cases)
        EXPECT_THAT(error_of([&] { program_of(one.first); }), ::testing::HasSubstr(one.second));
}

TEST(Pasted, ChineseNamesReachTheOutput) {
    const std::string rules =
        "printf '# 取石子\\nstate 石子：int\\nmove 取（个数 in 1..2） if 个数 ≤ 石子： 石子 -= "
        "个数' | ";
    EXPECT_THAT(shell(rules + "whowins solve - 石子＝４ --json").out,
                ::testing::HasSubstr("\"move\":\"取(1)\""));
    EXPECT_EQ(shell(rules + "whowins table - 石子=2..3 --format csv").out,
              "石子,outcome\n2,win\n3,loss\n");
}

}  // namespace
}  // namespace whowins::testing
