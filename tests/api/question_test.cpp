#include <gmock/gmock.h>

#include <thread>

#include "support/ask.hpp"
#include "support/scratch.hpp"
#include "whowins/whowins.hpp"

namespace whowins::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kStones =
    "# Take stones.\nparam most: int = 3\nstate n: int\nrequire n != 2\n"
    "move take(k in 1..most) if k <= n:\n    n -= k\n";
// Play never ends, and no position comes back.
constexpr const char* kEndless = "state n: int\nmove up:\n    n += 1\n";

Options quiet() { return {.toolchain = {}}; }

TEST(Library, ReadsRulesFromTextAFileAndTheCatalog) {
    const Scratch scratch;
    const std::string path = scratch.write("kayles", kStones);
    const Rules rules = Rules::from_file(path);
    EXPECT_EQ(rules.name(), path);
    EXPECT_EQ(rules.description(), Rules::from_text(kStones).description());
    EXPECT_THAT(rules.description(), HasSubstr("Take stones."));
    ASSERT_EQ(rules.inputs().size(), 2);
    EXPECT_EQ(rules.inputs()[0].name + ": " + rules.inputs()[0].type, "most: int");
    EXPECT_TRUE(rules.inputs()[0].optional);
    EXPECT_FALSE(rules.inputs()[1].optional);

    EXPECT_TRUE(Rules::load("octal:0.77").has_grundy_values());
    EXPECT_TRUE(Rules::load("domineering").is_partizan());
    EXPECT_TRUE(Rules::load("valued-coins").is_scoring());
    EXPECT_THROW(Rules::from_file("kayles"), InputError);
    for (const CatalogEntry& entry : catalog())
        EXPECT_EQ(Rules::from_text(entry.text).kind(), Rules::load(entry.name).kind());
}

TEST(Library, AnErrorHasAPlaceACauseAndAHint) {
    try {
        Rules::from_text("state n: int\nmove halve:\n    n = n / 2\n", "halve");
        FAIL();
    } catch (const InputError& error) {
        EXPECT_EQ(error.place()->file, "halve");
        EXPECT_EQ(error.place()->line, 3);
        EXPECT_EQ(error.place()->column, 11);
        EXPECT_THAT(error.hint(), HasSubstr("//"));
    }
}

TEST(Library, AQuestionOutlivesItsRulesAndCanBeMovedAndAskedAgain) {
    Question first(Rules::from_text(kStones), {"n=5"}, quiet());
    EXPECT_EQ(first.solve().move, "take(1)");
    Question second = std::move(first);
    const Answer answer = second.solve({.moves = true, .line = true});
    EXPECT_EQ(answer.verdict.outcome, 1);
    EXPECT_EQ(answer.moves.size(), 3);
    EXPECT_EQ(answer.line.size(), 3);
    EXPECT_GT(second.statistics().positions, 0);
}

TEST(Library, Tabulates) {
    Question question(Rules::from_text(kStones), {"most=1..2", "n=1..3"}, quiet());
    std::vector<std::string> rows;
    for (const TableRow& row : question.tabulate()) {
        EXPECT_EQ(row.index, rows.size());
        rows.push_back(std::to_string(row.inputs[0]) + std::to_string(row.inputs[1]) +
                       std::string(row.verdict ? row.verdict->outcome_name() : "-"));
    }
    EXPECT_THAT(rows, ElementsAre("11win", "12-", "13win", "21win", "22-", "23loss"));
    EXPECT_THROW(question.solve(), InputError);
    EXPECT_THAT(error_of([] { Question(Rules::load("coins"), {"n=1"}).tabulate(); }),
                HasSubstr("needs a range"));
}

TEST(Library, FindsAndRefutesLaws) {
    Options options = quiet();
    options.grundy = true;
    const Finding found = Question(Rules::load("kayles"), {}, options).find_law();
    EXPECT_EQ(status_name(found.status), "proved");
    EXPECT_EQ(found.period, 12);
    EXPECT_EQ(Question(Rules::load("coins"), {}, quiet()).check_claim("n % 4 == 0").status,
              LawStatus::Refuted);
}

TEST(Library, SolvesSumsAndNothingMoreOfThem) {
    const Rules coins = Rules::load("coins");
    Question sum({{coins, {"n=4"}}, {coins, {"n=2"}}}, quiet());
    EXPECT_EQ(sum.solve().verdict.outcome, 1);
    EXPECT_THROW(sum.tabulate(), InputError);
    EXPECT_THROW(sum.find_law(), InputError);
    EXPECT_THROW(Question(std::vector<Component>()), InputError);
}

TEST(Library, ReportsProgressAndCanBeCancelled) {
    std::atomic<bool> cancel = false;
    Options options = quiet();
    options.method = Method::Memo;
    const auto watch = [&](const Progress& progress) { cancel = progress.positions > 0; };
    Question question(Rules::from_text(kEndless), {"n=0"}, options,
                      {.cancel = &cancel, .progress = watch});
    EXPECT_THROW(question.solve(), Cancelled);
    EXPECT_GT(question.statistics().positions, 0);
}

TEST(Library, StopsAtItsLimits) {
    Options options = quiet();
    options.method = Method::Memo;
    const auto solve_within = [&](const Limits& limits) {
        return error_of(
            [&] { Question(Rules::from_text(kEndless), {"n=0"}, options, limits).solve(); });
    };
    EXPECT_THAT(solve_within({.seconds = 0.05}), HasSubstr("time limit"));
    EXPECT_THAT(solve_within({.bytes = 4 << 20}), HasSubstr("memory limit"));
    EXPECT_THAT(solve_within({.seconds = 3000, .began = Clock::now() - std::chrono::hours(1)}),
                HasSubstr("time limit"));
}

TEST(Library, ThreadsShareRules) {
    const Rules rules = Rules::load("kayles");
    Options options = quiet();
    options.grundy = true;
    std::vector<std::optional<i64>> values(4);
    {
        std::vector<std::jthread> threads;
        threads.reserve(values.size());
        for (size_t i = 0; i < values.size(); ++i) {
            threads.emplace_back([&, i] {
                values[i] =
                    Question(rules, {"n=" + std::to_string(9 + i)}, options).solve().verdict.grundy;
            });
        }
    }
    EXPECT_THAT(values, ElementsAre(4, 2, 6, 4));
}

}  // namespace
}  // namespace whowins::testing
