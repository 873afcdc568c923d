// Play that cannot end within the limits is refused early, and long play that can is not.
#include <gmock/gmock.h>

#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

TEST(Forecast, AForgottenGuardIsNamed) {
    EXPECT_THAT(error_of([] { ask("state n: int\nmove take(k in 1..3): n -= k", {"n=10"}); }),
                HasSubstr("play seems never to end"));
}

TEST(Forecast, AnEndThatIsTooFarIsNamed) {
    EXPECT_THAT(error_of([] { ask("subtract-a-square", {"n=10**12"}); }),
                HasSubstr("positions away"));
    EXPECT_THAT(error_of([] { ask("coins", {"n=10**18"}, interpreted(), {.line = true}); }),
                HasSubstr("positions away"));
}

TEST(Forecast, LongPlayTowardsALandmarkGoesOn) {
    JobOptions options = interpreted();
    options.method = Method::Memo;
    const char* rules = "param goal: int\nstate n: int = 0\nmove up if n != goal: n += 1";
    EXPECT_EQ(ask(rules, {"goal=1000001"}, options).verdict.outcome, 1);
}

}  // namespace
}  // namespace whowins::testing
