// Long grids and edge lists are kept as they were read, and give what short ones do.
#include "rules/input/plain_rows.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/ask.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

constexpr int kEdgeRows = 20'000;

std::optional<Value> rows_in(const std::string& text, const Type& type) {
    Buffer<char> bytes;
    bytes.append(text.data(), text.size());
    Budget budget;
    Meter meter(budget);
    return read_plain_rows(std::make_shared<const Buffer<char>>(std::move(bytes)), type, meter);
}

std::string path_of_edges(const char* gap, const char* line_end) {
    std::string text;
    for (int u = 0; u < kEdgeRows; ++u) text += fmt::format("{}{}{}{}", u, gap, u + 1, line_end);
    return text;
}

TEST(PlainRows, EdgesAreReadHoweverTheyAreSaved) {
    const Type pairs = Type::tuple_of({kInt, kInt}).value().list_of();
    std::vector<Value> edges;
    edges.reserve(kEdgeRows);
    for (i64 u = 0; u < kEdgeRows; ++u) edges.push_back(Value::of_numbers(std::array{u, u + 1}));
    const Value expected(std::move(edges));
    const std::string clean = path_of_edges(" ", "\n");
    for (const std::string& text :
         {clean, clean.substr(0, clean.size() - 1), "\xEF\xBB\xBF" + path_of_edges(",", "\r\n")})
        EXPECT_TRUE(rows_in(text, pairs) == expected);
    // These are left to the reader that explains.
    for (const char* tail : {"1\n2\n", "1 2 3\n4\n", "1 \n2\n", "\n1 2\n", "1,2\n", "01 2\n"})
        EXPECT_FALSE(rows_in(clean + tail, pairs)) << tail;
    EXPECT_FALSE(rows_in(fmt::format("9 {}\n", kEdgeRows) + clean, pairs));
}

TEST(PlainRows, AGridHasRowsOfOneWidth) {
    const std::string row = std::string(299, '+') + "-";
    std::string text;
    for (int i = 0; i < 300; ++i) text += row + "\r\n";
    const Value letters = Value::of_text(std::u32string(row.begin(), row.end()));
    EXPECT_TRUE(rows_in(text, kStr.list_of()) == Value(std::vector(300, letters)));
    for (const std::string& tail : {row.substr(1) + " \r\n", row + "+\n", row.substr(1)})
        EXPECT_FALSE(rows_in(text + tail, kStr.list_of()));
}

TEST(PlainRows, ALongEdgeListIsSolvedByItsIndex) {
    const Scratch scratch;
    scratch.write("edges", path_of_edges(" ", "\n"));
    const std::string rules =
        "param edges: list[(int, int)]\nstate at: int\n"
        "move go(u, v in edges) if u == at: at = v\n";
    const auto answer = [&](int at) {
        return ask(rules, {"edges=@" + scratch.path() + "/edges", fmt::format("at={}", at)},
                   compiled());
    };
    EXPECT_EQ(answer(0).verdict.outcome, -1);
    EXPECT_EQ(answer(7).move, "go(7, 8)");
    EXPECT_EQ(answer(7).method.technique, Technique::Program);
}

}  // namespace
}  // namespace whowins::testing
