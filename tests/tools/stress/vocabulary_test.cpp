// How a stress test reads the answers of a program.
#include "tools/stress/vocabulary.hpp"

#include <gmock/gmock.h>

#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using stress::Vocabulary;
using ::testing::HasSubstr;

TEST(StressAnswers, MeanWhatJudgesMean) {
    const auto meaning = [](const std::optional<std::string>& words, const char* output,
                            bool has_number = false) {
        const auto reading = Vocabulary(words).read(output, has_number);
        return !reading          ? "?"
               : reading->number ? std::to_string(*reading->number)
                                 : reading->meaning();
    };
    for (const char* output :
         {"First\n", "YES\r\n", "True", " alice ", "1", "The first player wins."})
        EXPECT_EQ(meaning({}, output), "a win") << output;
    for (const char* output : {"SECOND", "Bob wins!", "lose", "-1"})
        EXPECT_EQ(meaning({}, output), "a loss") << output;
    for (const char* output : {"No", "false", "0"})
        EXPECT_EQ(meaning({}, output), "a loss or a draw") << output;
    for (const char* output : {"", "win\nloss", "17", "winner"})
        EXPECT_EQ(meaning({}, output), "?") << output;
    EXPECT_EQ(meaning({}, "+1\n", true), "1");
    EXPECT_EQ(meaning({}, "99999999999999999999", true), "?");
    EXPECT_EQ(meaning("1,0", "1", true), "a win");
    EXPECT_EQ(meaning("Stan wins,Ollie wins", "ollie  WINS"), "a loss or a draw");
    EXPECT_EQ(meaning("true,false,true", "true"), "a draw or a win");
    EXPECT_EQ(meaning("Bob,Alice", "First"), "?");
    EXPECT_THAT(error_of([] { const Vocabulary same("a,A"); }), HasSubstr("two different words"));
}

}  // namespace
}  // namespace whowins::testing
