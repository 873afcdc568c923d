// Every command asks the same planner, so what one strategy can do serves them all.
#include <gmock/gmock.h>

#include "support/ask.hpp"
#include "whowins/whowins.hpp"

namespace whowins::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

// No table or period reaches its large starts: it is lost exactly when n is odd.
constexpr const char* kTakeADivisor = R"(
state n: int
require n >= 1
move take(d in divisors(n)) if d < n: n -= d
expect n=999999999999999999: loss
expect n=10**18: win
)";
constexpr const char* kBachet = R"(
param m: int
state n: int
require m >= 1 and n >= 0
move take(k in 1..m) if k <= n: n -= k
)";
constexpr const char* kSquaresFromHeaps = R"(
state heaps: list
require all(h >= 0 for h in heaps)
move take(i in indices(heaps), k in 1..isqrt(heaps[i])): heaps[i] -= k * k
)";

Words ids_of(const Question& question) { return question.statistics().fact_ids; }

TEST(Planner, APartOfASumIsValuedByALaw) {
    const Rules bachet = Rules::from_text(kBachet);
    const auto solve_beside = [&](const char* heap) {
        return Question({{bachet, {"m=10**12", "n=10**18"}}, {bachet, {"m=10**13", heap}}}).solve();
    };
    // 10^18 leaves 10^12 + 1 - 10^6 when it is divided by 10^12 + 1.
    EXPECT_EQ(solve_beside("n=999999000001").verdict.outcome, -1);
    EXPECT_EQ(solve_beside("n=999999000004").move, "take(3)");
}

TEST(Planner, AKnownAnswerIsTestedByALaw) {
    const Rules rules = Rules::from_text(kTakeADivisor);
    ASSERT_EQ(rules.known_answers().size(), 2);
    for (size_t index = 0; index < 2; ++index)
        EXPECT_EQ(rules.test_known_answer(index), std::nullopt) << index;
}

TEST(Planner, AProgramAddsHeapsAndSieves) {
    Question heaps(Rules::from_text(kSquaresFromHeaps), {}, {.without = {Shortcut::Laws}});
    EXPECT_THAT(heaps.emit().code, HasSubstr("Sprague-Grundy"));
    EXPECT_THAT(ids_of(heaps), Contains("heap-lists"));

    const auto form_without = [](std::set<Shortcut> without) {
        without.insert(Shortcut::Laws);
        return Question(Rules::load("subtract-a-square"), {}, {.without = without}).emit().form;
    };
    EXPECT_EQ(form_without({}), "sieve");
    EXPECT_EQ(form_without({Shortcut::Push}), "table");
    EXPECT_EQ(form_without({Shortcut::Push, Shortcut::Dense}), "memo");
}

TEST(Planner, UseAndRefusalHaveIds) {
    const auto ids_without = [](std::set<Shortcut> without) {
        Question question(Rules::load("subtract-a-square"), {"n=5000"},
                          {.without = std::move(without), .eager = true, .toolchain = {}});
        question.solve();
        return ids_of(question);
    };
    EXPECT_THAT(ids_without({}), Contains("push-sieve"));
    const Words refused = ids_without({Shortcut::Push});
    EXPECT_THAT(refused, Contains("no-push-sieve"));
    EXPECT_THAT(refused, Not(Contains("push-sieve")));
}

TEST(Library, AMatchIsPlayedMoveByMove) {
    Question question(
        {{Rules::load("kayles"), {"n=1"}}, {Rules::from_text(kBachet), {"m=2", "n=2"}}});
    Match match(question);
    EXPECT_EQ(match.outcome_for(0), 1);
    EXPECT_EQ(match.moves().size(), 3);
    EXPECT_EQ(match.best_move(), "take(1) in game 2");
    EXPECT_THROW(match.play("take(3) in game 2"), InputError);
    match.play("take(2) in game 2");
    EXPECT_EQ(match.outcome_for(0), -1);
    match.play(match.best_move().value());
    EXPECT_TRUE(match.is_over());
    EXPECT_TRUE(match.undo() && match.undo());
    EXPECT_FALSE(match.undo());
}

TEST(Library, AnAnswerIsExplainedCertifiedAndVerified) {
    Question question(Rules::from_text(kBachet), {"m=2", "n=6"});
    const Answer answer = question.solve();
    EXPECT_EQ(question.explain(answer).nodes.front().edges.size(), 2);
    std::string certificate = question.certify(answer).text;
    EXPECT_EQ(verify_certificate(certificate).verdict.value().outcome, -1);
    EXPECT_THROW(verify_certificate("no certificate"), InputError);
}

TEST(Library, ARequestGetsLinesOfJson) {
    std::string reply;
    const auto keep = [&](std::string_view text) { reply += text; };
    answer_request("solve",
                   R"({"rules": "state n: int\nmove take if n > 0: n -= 1", "inputs": ["n=11"]})",
                   {}, keep);
    EXPECT_THAT(reply, HasSubstr(R"("outcome":"win")"));
    reply.clear();
    answer_request("solve", "{", {}, keep);
    EXPECT_THAT(reply, HasSubstr(R"("error")"));
}

}  // namespace
}  // namespace whowins::testing
