#include "rules/input/inputs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "rules/input/plain_numbers.hpp"
#include "rules/lang/rows.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"
#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

constexpr const char* kRules = R"(param n: int
param on: bool
param text: str
param xs: list
param pool: set
param words: list[str]
param grid: list[list]
param cells: list[list[str]]
param flags: list[list[bool]]
param sets: list[set]
param heaps: bag
param pair: tuple[int, str]
param edges: list[tuple[int, int]]
move m if turn == 0: win)";

// The value as it is shown, or the error.
std::string reading(const Words& words) {
    const Program program = program_of(kRules);
    Budget budget;
    try {
        const FixedInput given = read_inputs(program, words, false, budget).fixed.at(0);
        return show(given.value, given.input != nullptr ? given.input->target->type : kInt);
    } catch (const Error& error) {
        return error.report();
    }
}

std::string from_file(const std::string& name, const std::string& bytes) {
    const Scratch scratch;
    return reading({name + "=@" + scratch.write("value.txt", bytes)});
}

TEST(Inputs, AsPeopleTypeThem) {
    const Cases cases = {{"n=10**18", "1000000000000000000"},
                         {"n=1e18", "1000000000000000000"},
                         {"n=1_000", "1000"},
                         {"n=-3", "-3"},
                         {"on=True", "true"},
                         {"on=0", "false"},
                         {"turn=1", "1"},
                         {"text=xo.", "\"xo.\""},
                         {"text=0110", "\"0110\""},
                         {"text=", "\"\""},
                         {"text='+'*3", "\"+++\""},
                         {"xs=1,2,4", "[1,2,4]"},
                         {"xs=[1, -2]", "[1,-2]"},
                         {"xs=5", "[5]"},
                         {"xs=", "[]"},
                         {"xs=1..3", "[1,2,3]"},
                         {"xs=2**3,1e2", "[8,100]"},
                         {"xs=1 2 3", "[1,2,3]"},
                         {"pool={1..3}", "{1,2,3}"},
                         {"pool=3,1,3", "{1,3}"},
                         {"pool=1..2", "{1,2}"},
                         {"words=[ab,#.]", R"(["ab","#."])"},
                         {"words=12,x", R"(["12","x"])"},
                         {R"(words=["a,b"])", R"(["a,b"])"},
                         {"grid=[1],[2,3]", "[[1],[2,3]]"},
                         {"grid=[]", "[]"}};
    for (const auto& [word, value] : cases) EXPECT_EQ(reading({word}), value) << word;
    EXPECT_EQ(reading({"pool=1", "pool=2", "pool=3"}), "{1,2,3}");
}

TEST(Inputs, BagsAndTuples) {
    const Cases cases = {{"heaps=3,1,3", "[1,3,3]"},
                         {"heaps=[2]*2+[1]", "[1,2,2]"},
                         {"heaps=bag([2,1])", "[1,2]"},
                         {"heaps=", "[]"},
                         {"pair=(1,'a')", R"((1,"a"))"},
                         {"pair=1,a", R"((1,"a"))"},
                         {"pair=(2**3, 12)", R"((8,"12"))"},
                         {"pair=[1,'a,b']", R"((1,"a,b"))"},
                         {"edges=(0,1),(1,2)", "[(0,1),(1,2)]"},
                         {"edges=[[0,1],[1,2]]", "[(0,1),(1,2)]"},
                         {"edges=(0,1)", "[(0,1)]"},
                         {"edges=[]", "[]"},
                         {"sets={}", "[{}]"}};
    for (const auto& [word, value] : cases) EXPECT_EQ(reading({word}), value) << word;
    EXPECT_EQ(reading({"heaps=2", "heaps=1", "heaps=2"}), "[1,2,2]");
    EXPECT_EQ(from_file("heaps", "3\r\n1\r\n3\r\n"), "[1,3,3]");
    EXPECT_EQ(from_file("pair", "1, a\r\n"), R"((1,"a"))");
    EXPECT_EQ(from_file("edges", "from,to\r\n0,1\r\n\r\n1,2\r\n"), "[(0,1),(1,2)]");
    EXPECT_THAT(reading({"pair=1"}), HasSubstr("needs 2 parts"));
    EXPECT_THAT(reading({"edges=[[0,1,2]]"}), HasSubstr("list[tuple[int, int]]"));
    EXPECT_THAT(from_file("edges", "0 7\n2\n"), HasSubstr("is not a tuple[int, int]"));
}

TEST(Inputs, BoardsAsRows) {
    const Cases cases = {{"words=xo.|..x", R"(["xo.","..x"])"},
                         {R"(words="x |#o")", R"(["x ","#o"])"},
                         {"words=xo.|", R"(["xo."])"},
                         {R"(words=["a|b"])", R"(["a|b"])"},
                         {"flags=.#|..", "[[false,true],[false,false]]"},
                         {"words=a|b,c", R"(["a|b","c"])"},
                         {"text=xo|.x", R"("xo|.x")"},
                         {"cells='x.|é'", R"([["x","."],["é"]])"},
                         {"cells=x.", R"([["x","."]])"},
                         {"grid=01|20", "[[0,1],[2,0]]"},
                         {"grid=01|", "[[0,1]]"},
                         {"grid=[[1|2]]", "[[3]]"},
                         {"flags=10|Ft", "[[true,false],[false,true]]"},
                         {"xs=1|2", "[3]"}};
    for (const auto& [word, value] : cases) EXPECT_EQ(reading({word}), value) << word;
    EXPECT_THAT(reading({"flags=.x|.."}), HasSubstr("'x' does not stand for a bool"));
    EXPECT_THAT(reading({"words=ab|c"}), HasSubstr("the rows of a board have one length"));
    EXPECT_THAT(reading({"grid=0x|12"}), HasSubstr("'x' does not stand for an int"));
    EXPECT_THAT(reading({"grid=01||12"}), HasSubstr("a row is empty"));
    EXPECT_THAT(reading({"grid=12"}), HasSubstr("012|120"));
}

TEST(Inputs, BoardsInFiles) {
    for (const char* bytes : {"x.\n.o", "\xEF\xBB\xBFx.\r\n\r\n.o \r\n\r\n", "x.|.o\n", "\"x.|.o\"",
                              "x .\n. o\n", "x,.\r\n.,o\r\n,\r\n", "[['x','.'],['.','o']]"})
        EXPECT_EQ(from_file("cells", bytes), R"([["x","."],[".","o"]])") << bytes;
    EXPECT_EQ(from_file("words", "x.|.o\r\n"), R"(["x.",".o"])");
    EXPECT_EQ(from_file("flags", "10\r\n01\r\n"), "[[true,false],[false,true]]");
    for (const char* bytes : {"12|30", "12|\n30|\n", "1 2\n3 0\n"})
        EXPECT_EQ(from_file("grid", bytes), "[[1,2],[3,0]]") << bytes;
    EXPECT_EQ(from_file("flags", "# one cell\n[[true]]"), "[[true]]");
    EXPECT_EQ(from_file("grid", "[12]\n[30]\n"), "[[12],[30]]");
    EXPECT_THAT(from_file("flags", "10\n0x\n"), HasSubstr("value.txt:2:2: error: 'x'"));
}

TEST(Inputs, ABoardThatIsShownReadsBack) {
    const Program program = program_of(kRules);
    int boards = 0;
    for_all(500, [&]() -> std::string {
        const std::string name = pick_from({"words", "cells", "grid", "flags"});
        std::vector<std::string> rows(pick(1, 3));
        const int width = pick(1, 3);
        for (std::string& row : rows) {
            for (int i = 0; i < width; ++i) {
                const std::string cell =
                    one_in(2)
                        ? "x"
                        : pick_from({".", " ", "#", "|", ",", "[", "(", "@", "1", "棋", "\\'"});
                row += name == "words"   ? cell
                       : name == "cells" ? "'" + cell + "',"
                       : name == "grid"  ? fmt::format("{},", pick(-1, 10))
                                         : pick_from({"true,", "false,"});
            }
            row = fmt::format("{1}{0}{2}", row, name == "words" ? '\'' : '[',
                              name == "words" ? '\'' : ']');
        }
        const std::string typed = name + "=[" + join(rows, ",") + "]";
        Budget budget;
        const FixedInput given = read_inputs(program, {typed}, false, budget).fixed.at(0);
        const std::optional<std::string> shown =
            show_rows(given.value, given.input->target->type, 100);
        if (!shown) return {};
        ++boards;
        const bool same =
            reading({name + "=" + *shown}) == reading({typed}) &&
            reading({name + "=" + shown->substr(1, shown->size() - 2)}) == reading({typed});
        return same ? "" : typed + " is shown as " + *shown;
    });
    EXPECT_GE(boards, enough(50));
}

TEST(Inputs, TextShowsRowsAndJsonShowsLists) {
    const std::string command = "whowins solve hexapawn 'board=oo|..|xx' --line";
    EXPECT_THAT(shell(command).out, HasSubstr(R"(from board="oo|..|xx" turn=0)"));
    EXPECT_THAT(shell(command + " --json").out, HasSubstr(R"("position":"board=[\"oo\",)"));
}

TEST(Inputs, Faults) {
    const Cases cases = {{"n=many", "value of 'n'"},
                         {"n=1e19", "64 bits"},
                         {"n=1,000", "thousands"},
                         {"n=1..5", "'whowins table' takes ranges"},
                         {"on=2", "it is a bool"},
                         {"turn=2", "0 or 1"},
                         {"xs=[1,a]", "it is a list[int]"},
                         {"xs=1-", "value of 'xs'"},
                         {"txet=a", "did you mean 'text'?"},
                         {"5", "name=value"},
                         {"xs=@/no/such/file", "cannot read"}};
    for (const auto& [word, says] : cases) EXPECT_THAT(reading({word}), HasSubstr(says)) << word;
    EXPECT_THAT(reading({"n=1", "n=2"}), HasSubstr("more than once"));
    EXPECT_THAT(error_of([] { ask("can-i-win", {}); }),
                HasSubstr("needs a value for 'top', 'total'"));
}

TEST(Inputs, FilesAsPeopleSaveThem) {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"1 -2 30"s, "1,-2,30\n"s, "1;-2;30;;\r\n\r\n"s,
          "\xEF\xBB\xBF"
          "1\r\n-2\r\n30"s,
          "1\r-2\r30\r"s, "[1, -2, 30]\n"s, "coins\n1\n-2\n30\n"s,
          "Coins of 2024,,\n\nvalue\n1,-2,30"s, "\"1\",\"-2\",\"30\""s, "+1 −2 3e1 # three"s,
          "1.0 -2.00 3.000000000000000000e+01"s, "[1, -2] + [30]"s,
          "\xFF\xFE"
          "1\0\n\0-\0"
          "2\0\n\0"
          "3\0"
          "0\0"s}) {
        EXPECT_EQ(from_file("xs", bytes), "[1,-2,30]") << bytes;
    }
    EXPECT_EQ(from_file("n", "10**3\r\n"), "1000");
    EXPECT_EQ(from_file("text", "xo.\r\n"), "\"xo.\"");
    EXPECT_EQ(from_file("words", "#.\r\n\r\n.#\r\n"), R"(["#.",".#"])");
    EXPECT_EQ(from_file("grid", "a,b\n1,2\n\n3,4\n"), "[[1,2],[3,4]]");
}

TEST(Inputs, ALongFileMayHaveATitle) {
    std::string numbers;
    for (int i = 0; i < 3000; ++i) numbers += std::to_string(i) + "\r\n";
    EXPECT_EQ(from_file("xs", "Wert é\r\n" + numbers), reading({"xs=0..2999"}));
}

TEST(Inputs, DoubtfulFilesAreRefusedWithAPlace) {
    const Cases cases = {{"1\n2.5\n", "value.txt:2:1: error: '2.5' is not a whole number"},
                         {"1 2\n3 x4", ":2:3: error: 'x4'"},
                         {"5\n1,000\n", "comma"},
                         {"\"1,234\"\n", "comma"},
                         {"1.000\n2\n", "thousands"},
                         {"12a\n3\n", "'12a'"},
                         {"x 1 2 3\n4", "'x'"},
                         {"9223372036854775808", "64 bits"},
                         {"1-2 3", "'1-2'"},
                         {"value\nNaN\n2", "'NaN'"},
                         {"#DIV/0!,2\n3", "'#DIV/0!'"},
                         {"7;1\u00A0200", "thousands"},
                         {"value\nabout 5\n6", "'about'"}};
    for (const auto& [bytes, says] : cases)
        EXPECT_THAT(from_file("xs", bytes), HasSubstr(says)) << bytes;
}

TEST(PlainNumbers, ReadsWhatWasWritten) {
    for_all(300, []() -> std::string {
        std::string text = pick_from({"", " ", "\n\n"});
        std::vector<i64> numbers(pick(0, 60));
        for (i64& number : numbers) {
            number = static_cast<i64>(0x9E3779B97F4A7C15 * pick(0, 1000)) >> pick(0, 63);
            text += std::to_string(number) + pick_from({" ", ",", "\r\n", "; ", "\t"});
        }
        if (!numbers.empty() && one_in(2)) text.erase(text.find_last_of("0123456789") + 1);
        Budget budget;
        auto read = read_plain_numbers(text, budget);
        return read && std::equal(read->begin(), read->end(), numbers.begin(), numbers.end())
                   ? ""
                   : "misread: " + text;
    });
}

TEST(PlainNumbers, JoinsChunksInOrder) {
    std::string text;
    for (int i = 0; i < 500'000; ++i) text += fmt::format("{} ", i - 1000);
    Limits limits;
    limits.threads = 3;
    Budget budget(limits);
    const Buffer<i64> numbers = read_plain_numbers(text, budget).value();
    ASSERT_EQ(numbers.size(), 500'000U);
    for (int i = 0; i < 500'000; ++i) ASSERT_EQ(numbers[i], i - 1000);
    EXPECT_FALSE(read_plain_numbers(text + "- 1", budget));
}

}  // namespace
}  // namespace whowins::testing
