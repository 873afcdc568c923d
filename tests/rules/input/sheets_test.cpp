// Lists from spreadsheets and scripts: each reads as the clean list, or the user hears why not.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "rules/input/inputs.hpp"
#include "rules/lang/example.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

using namespace std::string_literals;

using ::testing::HasSubstr;

// The value as it is shown, or the error.
std::string hear(const std::string& word) {
    const Program program = program_of(
        "param coins: list\nparam grid: list[list]\nparam edges: list[tuple[int, int]]\n"
        "param words: list[str]\nparam text: str\nparam walls: list[list[bool]]\n"
        "param heaps: bag\nmove m: win");
    Budget budget;
    try {
        const FixedInput given = read_inputs(program, {word}, false, budget).fixed.at(0);
        return show(given.value, given.input->target->type);
    } catch (const Error& error) {
        return error.report();
    }
}

std::string hear_file(const std::string& name, const std::string& bytes) {
    const Scratch scratch;
    return hear(name + "=@" + scratch.write("sheet.csv", bytes));
}

TEST(Sheets, ReadAsTheCleanList) {
    for (const std::string& bytes :
         {"```\n12\n-7\n1500\n```\n"s, "sep=;\r\ncoins;\r\n12;\r\n;\r\n-7;\r\n1500;\r\n"s,
          "\xD3\xB2\xB1\xD2\r\n12\r\n-7\r\n1500"s, "硬币\n１２，－７、１５００"s,
          "1\u200B2\n\u200E-7\u200E\n1500"s, "“12”,“-7”,\" 1500 \""s, "【12，-7，1500】"s,
          "\xFF\xFE"s + "1\0002\0\n\0-\0007\0\n\0001\0005\0000\0000\0"s,
          ",coins\n0,12\n1,-7\n2,1500\n"s, ",0\n0,12\n1,-7\n2,1500\n"s,
          "\"\",\"x\"\n\"1\",12\n\"2\",-7\n\"3\",1500\n"s, "序号\t面值\n1\t12\n2\t-7\n3\t1500\n"s,
          ",,\n,value,\n,12,\n,-7,\n,1500,\n"s,
          "owner,Coins,weight\n\"Lee, A\",12,0.5\nBo,-7,\nDi,1500,2\n"s,
          "Report\nowner;coins\nname;pieces\nAl;12\nBo;-7\nCy;1500"s, "a,b,c\n12,-7,1500"s})
        EXPECT_EQ(hear_file("coins", bytes), "[12,-7,1500]") << bytes;
}

TEST(Sheets, ReadAsTheCleanRows) {
    for (const std::string& bytes :
         {",a,b\n0,5,6\n1,7,8\n"s, ",0,1\n0,5,6\n1,7,8\n"s, "l\xE4nge;breite\n5;6\n;\n7;8"s,
          "[\n [5, 6],\n [7, 8]\n]\n"s, "```json\n[[5,6],[7,8]]\n```"s}) {
        EXPECT_EQ(hear_file("grid", bytes), "[[5,6],[7,8]]") << bytes;
        EXPECT_EQ(hear_file("edges", bytes), "[(5,6),(7,8)]") << bytes;
    }
    EXPECT_EQ(hear_file("edges", "id,from,to\n1,5,6\n2,7,8"), "[(5,6),(7,8)]");
    EXPECT_EQ(hear_file("edges", "id,to\n1,6\n2,8"), "[(1,6),(2,8)]");
    for (const char* bytes : {"\"ab\"\r\n\"\"\r\n\"c d\"\r\n", "ab,,\n,,\nc d,,\n",
                              "\"ab\",\"c d\"", "ab\u00A0\n\u200Bc d\n"})
        EXPECT_EQ(hear_file("words", bytes), R"(["ab","c d"])") << bytes;
}

TEST(Sheets, ATableThatCouldBeMeantOtherwiseIsRefused) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"left,right\n5,6\n7,8\n", ":1:1: error: this table has 2 columns"},
        {"coins\n1,5\n2,25\n3\n", ":2:2: error: cannot tell whether this comma"},
        {"coins\n12\n1,500\n", ":3:2: error: cannot tell whether this comma"},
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
        EXPECT_THAT(hear_file("coins", bytes), HasSubstr(says)) << bytes;
    EXPECT_THAT(hear_file("grid", "a;b\n1,5;2\n3;4"), HasSubstr(":2:2: error"));
    EXPECT_THAT(hear_file("edges", "5,7\n3,\n"), HasSubstr(":2:1: error"));
}

TEST(Sheets, WhatHasOneMeaningIsRead) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"coins", "3\n5 6 7\n", "[5,6,7]"},
        {"coins", "piles = [5, 6, 7]\n", "[5,6,7]"},
        {"coins", "{4,2,2}", "[4,2,2]"},
        {"coins", "1,2", "[1,2]"},
        {"coins", "1,2,4\n5,6,7\n", "[1,2,4,5,6,7]"},
        {"coins", "1, 3\n5, 6", "[1,3,5,6]"},
        {"coins", "100 200 300", "[100,200,300]"},
        {"edges", "(1,2)\n(3,4)\n", "[(1,2),(3,4)]"},
        {"edges", "2\n7 8\n5 6\n", "[(7,8),(5,6)]"},
        {"grid", "2 3\n7 8 9\n4 5 6\n", "[[7,8,9],[4,5,6]]"},
        {"grid", "[1, 2]\n[]\n[0]\n", "[[1,2],[],[0]]"},
        {"grid", "7.0,0.0\n0.0,9.0\n", "[[7,0],[0,9]]"},
        {"words", "2 3\n..#\n#..\n", R"(["..#","#.."])"},
        {"words", "sep=,\n.,.,#\n#,.,.\n", R"(["..#","#.."])"},
        {"words", "\"..#\"\n\"#..\"\n", R"(["..#","#.."])"},
        {"walls", "#.\n.#\n", "[[true,false],[false,true]]"}};
    for (const auto& [name, bytes, value] : cases)
        EXPECT_EQ(hear_file(name, bytes), value) << bytes;
    EXPECT_EQ(hear("coins={4,2,1,2}"), "[4,2,1,2]");
    EXPECT_EQ(hear("heaps={4,2,2}"), hear("heaps=[2,2,4]"));
}

TEST(Sheets, WhatHasTwoMeaningsIsRefused) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"coins", "1\t9\n2\t8\n3\t7\n", "numbers the rows"},
        {"coins", "1,5;2,5", "this comma"},
        {"coins", "1,234", "this comma"},
        {"coins", "12\n1,500\n", ":2:2: error: cannot tell whether this comma"},
        {"coins", "12\n1 500\n", "this blank"},
        {"coins", "2\n5\n6\n", "an element or a size"},
        {"coins", "3 2\n5 6 7\n", "an element or a size"},
        {"coins", "1.23457E+11\n", "rounded"},
        {"coins", "5,,7", "this cell is empty"},
        {"coins", ",5,7", "this cell is empty"},
        {"coins", "x\n5\n\"\"\n7\n", "this cell is empty"},
        {"coins", "", "is empty"},
        {"grid", "1,,3\n4,5,6", "this cell is empty"},
        {"grid", "1 2\n\n0\n1 2 0\n", "this blank line is an empty row"},
        {"grid", "012\n120\n", "a row of digits"},
        {"edges", "3 2\n1 2\n2 3\n", "as 'n m' does"},
        {"edges", "from,to\n", "'from' is not a whole number"},
        {"words", "x,,o\no,x,.\n", "this cell is empty"}};
    for (const auto& [name, bytes, says] : cases)
        EXPECT_THAT(hear_file(name, bytes), HasSubstr(says)) << bytes;
    EXPECT_THAT(hear("coins=1,000,000"), HasSubstr("thousands"));
    EXPECT_THAT(hear("coins=5,2*10^9"), HasSubstr("**"));
}

TEST(Sheets, ALongFileReadsAsAShortOne) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
        const auto file = [&](const std::string& title, const char* row) {
            std::string bytes = title + end;
            for (int i = 0; i < 5000; ++i) bytes += fmt::format(fmt::runtime(row), i, i + 7) + end;
            return hear_file("coins", bytes);
        };
        const std::string wanted = hear("coins=7..5006");
        EXPECT_TRUE(file("\xD3\xB2\xB1\xD2", "{1}") == wanted);
        EXPECT_TRUE(file(",0", "{0},{1}") == wanted);
        EXPECT_TRUE(file("a;coins", "{0};{1}") == wanted);
        EXPECT_THAT(file("a,b", "{1},{0}"), HasSubstr("2 columns"));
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
    EXPECT_EQ(hear("ｃoins＝１，２"), "[1,2]");
    EXPECT_EQ(hear("words=石头，剪刀"), R"(["石头","剪刀"])");
    EXPECT_EQ(hear("text=x\u200Bo"), "\"xo\"");
}

}  // namespace
}  // namespace whowins::testing
