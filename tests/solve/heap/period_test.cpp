#include <fmt/format.h>
#include <gmock/gmock.h>

#include "laws/find/periodic_law.hpp"
#include "rules/catalog/catalog.hpp"
#include "rules/eval/interpreter.hpp"
#include "rules/lang/rules.hpp"
#include "solve/heap/heap_values.hpp"
#include "solve/heap/plain_heaps.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::optional<Finding> law_of(Program rules, bool grundy, double seconds = 600) {
    Budget budget;
    JobOptions options = interpreted();
    options.grundy = grundy;
    PlannedJob job(std::move(rules), without_laws(options), budget);
    const std::optional<laws::Discovery> found = laws::find_periodic_law(job, {}, seconds);
    return found ? std::optional(found->finding) : std::nullopt;
}

Finding law_of(const std::string& game, bool grundy, double seconds = 600) {
    Budget budget;
    return law_of(game.find(' ') == std::string::npos ? load_game(game, budget) : program_of(game),
                  grundy, seconds)
        .value();
}

bool has_period(const std::vector<int>& values, i64 length, i64 start) {
    return std::equal(values.begin() + start + length, values.end(), values.begin() + start);
}

// The figures are those of the published tables of octal games.
TEST(Period, KnownPeriodsAreProved) {
    const std::vector<std::tuple<const char*, i64, i64>> known = {
        {"subtract:2,5,7", 22, 0},  {"subtract:1,2,1500", 1501, 0}, {"kayles", 12, 71},
        {"octal:.137", 34, 52},     {"octal:4.07", 4, 1},           {"octal:0.45", 20, 498},
        {"octal:0.156", 349, 3479}, {"octal:0.127", 4, 46578},      {"octal:0.16", 149459, 105351}};
    for (const auto& [game, period, preperiod] : known) {
        const Finding law = law_of(game, true);
        EXPECT_EQ(law.status, LawStatus::Proved) << game;
        EXPECT_EQ(law.period, period) << game;
        EXPECT_EQ(law.preperiod, preperiod) << game;
    }
    const Finding kayles = law_of("kayles", true);
    EXPECT_EQ(kayles.exceptions.size(), 14);
    EXPECT_EQ(kayles.exceptions.back(), (std::pair<i64, i64>(70, 6)));
}

TEST(Period, OutcomesHaveTheirOwnPeriod) {
    EXPECT_EQ(law_of("subtract:1,3,4", false).law, "n % 7 in {0, 2}");
    EXPECT_EQ(law_of("kayles", false).law, "n == 0");
    EXPECT_EQ(law_of("kayles", false).period, 1);
    EXPECT_EQ(
        law_of("state n: int\nstuck wins\nmove take(k in 1..3) if k <= n: n -= k\n", false).law,
        "n >= 0 and n % 4 == 1");
}

TEST(Period, WithoutOneItSaysHowFarItLooked) {
    const Finding law = law_of("officers", true, 0);
    EXPECT_EQ(law.status, LawStatus::None);
    EXPECT_THAT(law.basis, ::testing::HasSubstr("The table goes to n = "));
}

TEST(Period, APatternThatTheRulesBreakLaterIsNotProved) {
    const std::string rules =
        "state n: int\nrequire n >= 0\nmove take(k in 1..3) if k <= n and (k < 3 or n > {}): n -= "
        "k\n";
    const auto with = [&](const char* from) { return fmt::format(fmt::runtime(rules), from); };
    EXPECT_EQ(law_of(with("10**6"), false, 0).status, LawStatus::Conjecture);
    EXPECT_EQ(law_of(with("10**6"), false).period, 4);
    EXPECT_FALSE(law_of(program_of(with("10**12")), false));
    EXPECT_EQ(ask(with("10**12"), {"n=10**12-1"}).verdict.outcome, -1);
}

TEST(Period, TheTableHasToBeAsLongAsTheTheoremNeeds) {
    const HeapModel kayles = model_of(HeapCode::octal("0.77").rules());
    const PeriodTheorem theorem = PeriodTheorem::of(kayles, kForEver).value();
    Budget budget;
    Meter meter(budget);
    HeapTable table(kayles, {}, meter);
    for (i64 heaps = 1; heaps <= 2 * 71 + 2 * 12 + 2; ++heaps) {
        table.fill(heaps);
        EXPECT_EQ(theorem.proved_by(table.values(), meter).has_value(), heaps == 168) << heaps;
    }
}

// The law is evaluated, and the period and its start are tested, far past the table of the proof.
std::string check_law(const HeapCode& code, const Finding& law, const std::vector<int>& values) {
    const i64 period = law.period.value();
    const i64 start = law.preperiod.value();
    if (!has_period(values, period, start)) return "the period breaks";
    if (start > 0 && has_period(values, period, start - 1)) return "the preperiod is not least";
    for (i64 shorter = 1; shorter < period; ++shorter) {
        if (has_period(values, shorter, start)) return "the period is not least";
    }
    const Formula formula = read_formula(program_of(code.rules()), "law", law.law);
    Budget budget;
    Meter meter(budget);
    const Constants none;
    Evaluator evaluator(formula.program, none, meter);
    for (i64 n = 0; n < std::ssize(values); ++n) {
        const Position position{{Value(n)}};
        evaluator.look_at(position);
        const i64 said = evaluator.number(*formula.expr);
        if ((formula.expr->type == kBool ? 1 - said : said) != values[n])
            return fmt::format("{} is false at {}", law.law, n);
    }
    return {};
}

TEST(Period, RandomGamesKeepTheirProvedPeriods) {
    int proved = 0;
    for_all(120, [&] {
        const HeapCode code =
            one_in(2) ? random_octal_code() : random_subtraction_code(pick(1, 4), 20);
        const bool grundy = one_in(2);
        Budget budget;
        Meter meter(budget);
        HeapSettings settings;
        settings.tuning.eager = true;
        HeapValues trial(model_of(code.rules()), kForEver, settings, meter);
        trial.reach(300);
        if (!trial.period()) return std::string();
        ++proved;
        std::vector<int> values = code.grundy_values(1500);
        for (int& value : values) value = grundy ? value : std::min(value, 1);
        const std::string wrong = check_law(code, law_of(code.rules(), grundy), values);
        return wrong.empty() ? wrong : wrong + "\n" + code.rules();
    });
    EXPECT_GE(proved, enough(60));
}

// Each wording is Kayles, or the game of taking 1 to 3.
TEST(Period, HugeHeapsGetAWinningMoveInAnyWording) {
    const std::vector<std::pair<std::string, i64>> wordings = {
        {"move a(k in 1..2, left in 0..n-k): split left, n - k - left", 1},
        {"move a(i in 1..n, j in i..min(i + 1, n)): split n - j, i - 1", 1},
        {"move a(x in 0..n, y in 0..n) if n - x - y in {1, 2}: split x, y", 1},
        {"move a(k in 1..n, big in 0..n) if k < 3 and big <= n - k <= 2 * big: split big, n - k - "
         "big",
         1},
        {"move a(left in 0..n // 2, k in [2, 1]):\n  let right = n - k - left\n  require right >= "
         "0\n  split left, right",
         1},
        {"move a(m in 0..n-1) if n - m <= 3: n = m", 0},
        {"move a(k in 1..n) if k < 4 and (k == 1 or is_prime(k)): n -= k", 0},
        {"lose if n <= 0\nmove a(k in 1..3): n = max(0, n - k)", 0}};
    JobOptions options = interpreted();
    options.grundy = true;
    for (const auto& [moves, value] : wordings) {
        const std::string rules = "state n: int\n" + moves + "\n";
        const Answer answer = ask(rules, {"n=10**18"}, options);
        EXPECT_EQ(answer.verdict.grundy, value) << moves;
        EXPECT_EQ(answer.method.technique, Technique::Period) << moves;
        EXPECT_TRUE(ask(rules, {"n=10**18+1"}, options).move) << moves;
    }
}

TEST(Period, TheMoveToEachSmallerValueIsLegal) {
    for_all(60, [&] {
        const HeapCode code = random_octal_code();
        const Program program = program_of(code.rules());
        Budget budget;
        Meter meter(budget);
        HeapValues values(model_of(code.rules()), kForEver, {}, meter);
        values.reach(2000);
        const i64 heap = (values.period() ? i64{1} << pick(11, 62) : 1000) + pick(0, 999);
        const Constants none;
        Interpreter interpreter(program, none, meter);
        for (i64 wanted = 0; wanted < values.value(heap); ++wanted) {
            const std::optional<Hint> move = values.move_to(heap, wanted);
            i64 left = -1;
            const auto add_up = [&](const Step& step) {
                left = 0;
                for (const Position& part : step.parts)
                    left ^= values.value(part.state[0].number());
                return false;
            };
            if (move) interpreter.one_move({{Value(heap)}}, move->move, move->choices, add_up);
            if (left != wanted)
                return fmt::format("no move from {} to {}\n{}", heap, wanted, code.rules());
        }
        return std::string();
    });
}

}  // namespace
}  // namespace whowins::testing
