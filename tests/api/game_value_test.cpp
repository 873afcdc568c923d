#include <gtest/gtest.h>

#include "whowins/whowins.hpp"

namespace whowins::testing {
namespace {

GameValue typed(std::string_view text) { return GameValue::parse(text); }

TEST(GameValues, AreWrittenAsCgSuiteDoes) {
    for (const char* text : {"0", "-3/4", "*2", "1/2v*", "^^", "^3*", "v4*2", "+-1", "+-(*,^)",
                             "+-{2|1}", "{2|0||-1}", "Tiny(2)", "Miny(1/4)", "{1*|-1}"})
        EXPECT_EQ(typed(text).text(), text);
    EXPECT_EQ(typed("{{2|0}|-1}").text(), "{2|0||-1}");
    EXPECT_EQ(typed(" up + ↑ + * ").text(), "^^*");
    EXPECT_EQ(typed("^[2] - ^<2>").text(), "^");
    EXPECT_EQ(typed("1+-1").text(), "{2|0}");
    EXPECT_EQ(typed("{|}").text(), "0");
}

TEST(GameValues, ABadTextHasItsPlaceAndItsCause) {
    for (const auto& [text, says] : {std::pair("1/3", "power of two"),
                                     {"{1|2", "'}' is missing"},
                                     {"{1|2|3}", "equally long"},
                                     {"", "a value is missing"},
                                     {"{1|x}", "at 'x}'"},
                                     {"^1001", "limit of 1000"}}) {
        try {
            typed(text);
            ADD_FAILURE() << text;
        } catch (const InputError& error) {
            EXPECT_NE(std::string(error.what()).find(says), std::string::npos) << error.what();
        }
    }
    EXPECT_THROW(typed(std::string(100'000, '(')), InputError);
    EXPECT_NO_THROW(Rules::from_value(typed("10000")));
    EXPECT_THROW(Rules::from_value(typed("10001")), LimitError);
}

TEST(GameValues, AddCompareAndMeasure) {
    EXPECT_EQ(typed("1/2") + typed("1/2") - typed("1"), GameValue());
    EXPECT_LT(typed("^"), typed("1/1024"));
    EXPECT_EQ(typed("^") <=> typed("*"), std::partial_ordering::unordered);
    const GameValue hot = typed("{2|-1/2}");
    EXPECT_EQ(hot.outcome_class(), 'N');
    EXPECT_EQ(hot.temperature(), (Fraction{"5/4", 1.25}));
    EXPECT_EQ(hot.mean().text, "3/4");
    EXPECT_EQ(hot.right_stop().text, "-1/2");
    EXPECT_EQ(hot.birthday(), 3);
    EXPECT_EQ(hot.left_options(), std::vector{typed("2")});
    EXPECT_FALSE(hot.atomic_weight());
    EXPECT_EQ(typed("^3*").atomic_weight(), typed("3"));
    EXPECT_EQ(typed("7").temperature().text, "-1");
    EXPECT_EQ(typed("3/8").temperature().text, "-1/8");
}

TEST(GameValues, ALongOneIsCutWithItsSize) {
    const GameValue value = Question(Rules::load("amazons"), {"board=X..|...|..O"}).value().value;
    EXPECT_FALSE(value.text(20));
    EXPECT_NE(value.brief(20).find("... (about "), std::string::npos);
    EXPECT_EQ(typed(value.text().value()), value);
}

}  // namespace
}  // namespace whowins::testing
