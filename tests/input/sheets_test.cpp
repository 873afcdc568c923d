// Lists from spreadsheets and scripts: each reads as the clean list, or the user hears why not.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "input/inputs.hpp"
#include "lang/example.hpp"
#include "support/ask.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

using namespace std::string_literals;

struct Heard {
    std::string value;  // As it is shown, or the error.
    std::string notes;
};

Heard hear(const std::string& word) {
    const Program program = program_of(
        "param coins: list\nparam grid: list[list]\nparam edges: list[tuple[int, int]]\n"
        "param words: list[str]\nparam text: str\nmove m: win");
    Budget budget;
    Heard heard;
    const Notify notify = [&](const std::string& note) { heard.notes += note + "\n"; };
    try {
        const FixedInput given = read_inputs(program, {word}, false, budget, notify).fixed.at(0);
        heard.value = show(given.value, given.input->target->type);
    } catch (const Error& error) {
        heard.value = error.report();
    }
    return heard;
}

Heard hear_file(const std::string& name, const std::string& bytes) {
    const Scratch scratch;
    return hear(name + "=@" + scratch.write("sheet.csv", bytes));
}

TEST(Sheets, ReadAsTheCleanList) {
    for (const std::string& bytes :
         {"```\n12\n-7\n1500\n```\n"s, "sep=;\r\ncoins;\r\n12;\r\n;\r\n-7;\r\n1500;\r\n"s,
          "\xD3\xB2\xB1\xD2\r\n12\r\n-7\r\n1500"s, "硬币\n１２，－７、１５００"s,
          "1\u200B2\n\u200E-7\u200E\n1500"s, "“12”,“-7”,\" 1500 \""s, "【12，-7，1500】"s,
          "1\0002\0\n\0-\0007\0\n\0001\0005\0000\0000\0"s, ",coins\n0,12\n1,-7\n2,1500\n"s,
          ",0\n0,12\n1,-7\n2,1500\n"s, "\"\",\"x\"\n\"1\",12\n\"2\",-7\n\"3\",1500\n"s,
          "序号\t面值\n1\t12\n2\t-7\n3\t1500\n"s, ",,\n,value,\n,12,\n,-7,\n,1500,\n"s,
          "owner,Coins,weight\n\"Lee, A\",12,0.5\nBo,-7,\nCy,,1\nDi,1500,2\n"s,
          "Report\nowner;coins\nname;pieces\nAl;12\nBo;-7\nCy;1500"s, "a,b,c\n12,-7,1500"s})
        EXPECT_EQ(hear_file("coins", bytes).value, "[12,-7,1500]") << bytes;
}

TEST(Sheets, ReadAsTheCleanRows) {
    for (const std::string& bytes :
         {",a,b\n0,5,6\n1,7,8\n"s, ",0,1\n0,5,6\n1,7,8\n"s, "l\xE4nge;breite\n5;6\n;\n7;8"s,
          "[\n [5, 6],\n [7, 8]\n]\n"s, "```json\n[[5,6],[7,8]]\n```"s}) {
        EXPECT_EQ(hear_file("grid", bytes).value, "[[5,6],[7,8]]") << bytes;
        EXPECT_EQ(hear_file("edges", bytes).value, "[(5,6),(7,8)]") << bytes;
    }
    EXPECT_EQ(hear_file("edges", "id,from,to\n1,5,6\n2,7,8").value, "[(5,6),(7,8)]");
    EXPECT_EQ(hear_file("edges", "id,to\n1,6\n2,8").value, "[(1,6),(2,8)]");
    for (const char* bytes : {"\"ab\"\r\n\"\"\r\n\"c d\"\r\n", "ab,,\n,,\nc d,,\n",
                              "\"ab\",\"c d\"", "ab\u00A0\n\u200Bc d\n"})
        EXPECT_EQ(hear_file("words", bytes).value, R"(["ab","c d"])") << bytes;
}

TEST(Sheets, ATableThatCouldBeMeantOtherwiseIsRefused) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"left,right\n5,6\n7,8\n", ":1:1: error: this table has 2 columns"},
        {"coins\n1,5\n2,25\n3\n", ":2:3: error: cannot tell whether this comma"},
        {"coins\n12\n1,500\n", ":3:3: error: cannot tell whether this comma"},
        {"sep=;\n1,5;2,5\n", "comma"},
        {"owner;coins\nAl;1,5\nBo;2\n", ":2:4: error: this comma"},
        {"owner,coins\nAl,5\nBo,6\nTotal,11\n", ":4:1: error: this row seems to be a total"},
        {"1\xA0"
         "200\n5\n",
         "Latin-1"},
        {"\xA3"
         "5\n6\n",
         "Latin-1"},
        {"\x6C\x78\x01\x5E\n\0"s + "1\0"s, "UTF-16"},
        {"PK\x03\x04\x14\0"s, "workbook"}};
    for (const auto& [bytes, says] : cases)
        EXPECT_THAT(hear_file("coins", bytes).value, ::testing::HasSubstr(says)) << bytes;
    EXPECT_THAT(hear_file("grid", "a;b\n1,5;2\n3;4").value, ::testing::HasSubstr(":2:3: error"));
    EXPECT_THAT(hear_file("edges", "1,2\n3,\n").value, ::testing::HasSubstr(":2:1: error"));
}

TEST(Sheets, BareNumbersAreAllReadWithANoteWhereInDoubt) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"1\t9\n2\t8\n3\t7\n", "[1,9,2,8,3,7]", "seems to number the rows"},
        {"1,5;2,5", "[1,5,2,5]", "each comma"},
        {"12\n1,500\n", "[12,1,500]", "sheet.csv:2: each comma"},
        {"12\n1 500\n", "[12,1,500]", "each space"},
        {"3\n5 6 7\n", "[3,5,6,7]", "seems to count the others"},
        {"1.23457E+11\n", "[123457000000]", "rounded"}};
    for (const auto& [bytes, value, note] : cases) {
        const Heard heard = hear_file("coins", bytes);
        EXPECT_EQ(heard.value, value);
        EXPECT_THAT(heard.notes, ::testing::HasSubstr(note)) << bytes;
    }
    for (const char* bytes : {"1,2", "1,2,4\n5,6,7\n", "2\n5\n6\n", "1, 2\n5, 6", "100 200 300"})
        EXPECT_EQ(hear_file("coins", bytes).notes, "") << bytes;
    EXPECT_THAT(hear_file("grid", "1,,3\n4,5,6").notes, ::testing::HasSubstr("empty cells"));
    EXPECT_THAT(hear("coins=1,000,000").notes, ::testing::HasSubstr("each comma"));
    EXPECT_THAT(hear("coins=5,2*10^9").notes, ::testing::HasSubstr("'**'"));
}

TEST(Sheets, ALongFileReadsAsAShortOne) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
        const auto file = [&](const std::string& title, const char* row) {
            std::string bytes = title + end;
            for (int i = 0; i < 5000; ++i) bytes += fmt::format(fmt::runtime(row), i, i + 7) + end;
            return hear_file("coins", bytes);
        };
        const std::string wanted = hear("coins=7..5006").value;
        const Heard titled = file("\xD3\xB2\xB1\xD2", "{1}");
        EXPECT_TRUE(titled.value == wanted);
        EXPECT_THAT(titled.notes, ::testing::HasSubstr("title"));
        EXPECT_TRUE(file(",0", "{0},{1}").value == wanted);
        EXPECT_TRUE(file("a;coins", "{0};{1}").value == wanted);
        EXPECT_THAT(file("a,b", "{1},{0}").value, ::testing::HasSubstr("2 columns"));
    }
}

TEST(Sheets, TheExampleOfATypeReadsAsOne) {
    for (const char* type :
         {"int", "bool", "str", "set", "bag", "list", "list[bool]", "list[str]", "list[list]",
          "list[set]", "list[list[str]]", "list[list[bool]]", "(int, str)", "list[(int, list)]"}) {
        const Program program = program_of(fmt::format("param x: {}\nmove m: win", type));
        std::string typed = typed_example(program.settings[0].target->type);
        std::erase(typed, '"');
        Budget budget;
        EXPECT_EQ(error_of([&] { read_inputs(program, {"x=" + typed}, false, budget); }), "");
    }
}

TEST(Sheets, WordsAsAnInputMethodTypesThem) {
    EXPECT_EQ(hear("ｃoins＝１，２").value, "[1,2]");
    EXPECT_EQ(hear("words=石头，剪刀").value, R"(["石头","剪刀"])");
    EXPECT_EQ(hear("text=x\u200Bo").value, "\"xo\"");
}

}  // namespace
}  // namespace whowins::testing
