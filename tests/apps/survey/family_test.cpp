#include "apps/survey/family.hpp"

#include <gmock/gmock.h>

#include <set>

#include "support/layers.hpp"
#include "support/scratch.hpp"
#include "whowins/errors.hpp"

namespace whowins::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

survey::GameFamily family_of(const std::string& word, const std::vector<std::string>& inputs = {}) {
    return survey::read_family(word, inputs, {}, {});
}

std::vector<std::string> games_of(const std::string& word,
                                  const std::vector<std::string>& inputs = {}) {
    const survey::GameFamily family = family_of(word, inputs);
    std::vector<std::string> games;
    while (std::ssize(games) < family.size) games.push_back(family.next());
    EXPECT_EQ(std::set(games.begin(), games.end()).size(), games.size()) << word;
    return games;
}

std::string refusal_of(const std::string& word, const std::vector<std::string>& inputs = {}) {
    try {
        family_of(word, inputs);
    } catch (const InputError& error) {
        return error.report();
    }
    return "no refusal";
}

TEST(SurveyFamily, OctalCodes) {
    EXPECT_EQ(games_of("octal:3").size(), 1023U);
    EXPECT_EQ(games_of("octal:1..2"), games_of("octal:x.??"));
    EXPECT_EQ(games_of("octal:0.xxx"), games_of("octal:0.000..0.777"));
    EXPECT_THAT(games_of("octal:x.10"), ElementsAre("octal:0.1", "octal:4.1"));
    EXPECT_THAT(games_of("octal:.76..4.0"), ElementsAre("octal:0.76", "octal:0.77", "octal:4.0"));
    EXPECT_EQ(games_of("octal:0.x7")[3], "octal:0.37");
    EXPECT_THAT(games_of("octal:0.137"), ElementsAre("octal:0.137"));
}

TEST(SurveyFamily, SubtractionSets) {
    EXPECT_EQ(games_of("subtract:7").size(), 127U);
    EXPECT_EQ(games_of("subtract:7"), games_of("subtract:1..7"));
    EXPECT_EQ(games_of("subtract:12", {"size=3..4"}).size(), 220U + 495U);
    EXPECT_THAT(games_of("subtract:2,5,7", {"size=2..9"}),
                ElementsAre("subtract:2,5", "subtract:2,7", "subtract:5,7", "subtract:2,5,7"));
}

TEST(SurveyFamily, TheOrderOfTheInputsDoesNotNameAGame) {
    const Scratch scratch;
    const std::string path = scratch.write(
        "a.game",
        "param a: int\nparam steps: set\nparam b: bool\nstate n: int\nmove m if n > a: n -= 1\n");
    EXPECT_THAT(games_of(path, {"b=true", "steps=3,1", "a=-1..0"}),
                ElementsAre("a=-1 b=true", "a=0 b=true"));
    const survey::GameFamily family = family_of(path, {"n=0..200", "b=0..1", "steps=3,1", "a=5"});
    EXPECT_EQ(family.bound, 200);
    EXPECT_THAT(family.subject.numbers, ElementsAre("a", "b"));
    EXPECT_THAT(family.subject.others, ElementsAre("steps={1,3}"));
}

TEST(SurveyFamily, AHugeOneIsNotListed) {
    const survey::GameFamily family = family_of("subtract:40");
    EXPECT_TRUE(family.size == survey::kMaxGames - 1);
    EXPECT_EQ(family.next(), "subtract:1");
    EXPECT_EQ(family_of("octal:13").next(), "octal:0.0000000000001");
    EXPECT_EQ(games_of("octal:4." + std::string(19, '7') + "x").size(), 8U);
    for (const char* word : {"subtract:41", "subtract:100000", "octal:14", "octal:21"})
        EXPECT_THROW(family_of(word), LimitError) << word;
    EXPECT_THROW(family_of("octal:4." + std::string(20, '7') + "x"), LimitError);
}

TEST(SurveyFamily, WrongGuessesGetAHint) {
    for (const char* word : {"octal", "octals:3", "octal:", "octal:137", "octal:0.8x", "octal:2.x",
                             "octal:0.7..0.1", "octal:0.0", "kayles"})
        EXPECT_THAT(refusal_of(word), HasSubstr("octal:3")) << word;
    EXPECT_THAT(refusal_of("octal:3", {"digits=3"}), HasSubstr("--bound"));
    EXPECT_THAT(refusal_of("octal:3", {"n=50..60"}), HasSubstr("--bound"));
    EXPECT_THAT(refusal_of("subtract:5", {"size=6"}), HasSubstr("from 1 to 5"));
    EXPECT_THAT(refusal_of("can-i-win"), HasSubstr("top=1..20"));
    EXPECT_THAT(refusal_of("can-i-win", {"top=1..3", "total=1..3"}), HasSubstr("whowins table"));
}

}  // namespace
}  // namespace whowins::testing
