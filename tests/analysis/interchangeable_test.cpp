#include "analysis/shapes/interchangeable.hpp"

#include <gmock/gmock.h>

#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

const std::string kList = "state a: list\nstuck wins\nsymmetry: a = sorted(a)\n";
const std::string kPair = "state a: int\nstate b: int\nstuck wins\nsymmetry: a, b = b, a\n";

// Each is a move or an ending.
const Words kBlindToOrder = {
    "move take(i in indices(a), k in 1..a[i]): a[i] -= k\n",
    "move drop(i in indices(a)) if a[i] % 2 == 1: a = a[:i] + a[i+1:]\n",
    "move trim(i in indices(a)) if a[i] > 1:\n    a[i] -= 2\n    a = [h for h in a if h > 0]\n",
    "move two(i in indices(a), j in 0..i-1) if a[i] > 0 and a[j] > 0:\n"
    "    a[i] -= 1\n    a[j] -= 1\n",
    "move any_two(i in indices(a), j in indices(a)) if i != j and a[i] > a[j]: a[i] = a[j]\n",
    "move halve if sum(a) > 3: a = [h // 2 for h in a]\n",
    "lose if count(a, 1) == 2\n"};
const Words kHeedingOrder = {
    "move first if len(a) > 0 and a[0] > 0: a[0] -= 1\n",
    "move by_place(i in indices(a)) if a[i] > i: a[i] -= i + 1\n",
    "move tail if len(a) > 1: a = a[1:]\n",
    "move cut(i in indices(a)): a = a[:i]\n",
    "move left(i in indices(a), j in 0..i-1) if a[i] > 0 and a[j] > 1:\n"
    "    a[i] -= 1\n    a[j] -= 2\n",
    "move later(i in indices(a), j in indices(a)) if i < j and a[i] > a[j]: a[i] = a[j]\n",
    "move stale(i in indices(a)) if min(a) > 0:\n    a = sorted(a)\n    a[0] -= 1\n",
    "lose if a == sorted(a) and sum(a) == 4\n"};

TEST(Interchangeable, AListIsFreeIfNoLineHeedsItsOrder) {
    const auto is_free = [](const std::string& line) {
        return find_interchangeable(program_of(kList + line + "move m if false: win\n")).covers(0);
    };
    for (const std::string& line : kBlindToOrder) EXPECT_TRUE(is_free(line)) << line;
    for (const std::string& line : kHeedingOrder) EXPECT_FALSE(is_free(line)) << line;
}

TEST(Interchangeable, TwoVariablesAreIfTheRulesReadTheSameWithThemExchanged) {
    const auto are_so = [](const std::string& more) {
        return find_interchangeable(
                   program_of(kPair + "move x(k in 1..a): a -= k\nmove y(j in 1..b): b -= j\n" +
                              more))
            .covers(0);
    };
    EXPECT_TRUE(are_so(""));
    EXPECT_TRUE(are_so("move both(k in 1..min(a, b)):\n    a -= k\n    b -= k\n"));
    EXPECT_TRUE(are_so("lose if a + b == 3\n"));
    EXPECT_FALSE(are_so("lose if a - b == 3\n"));
    EXPECT_FALSE(are_so("move both(k in 1..min(a, b // 2)):\n    a -= k\n    b -= 2 * k\n"));
}

JobOptions without_boards() {
    JobOptions options = interpreted();
    options.without.insert({Shortcut::Boards, Shortcut::Laws, Shortcut::HeapLists});
    return options;
}

TEST(DeclaredSymmetry, NeverChangesAnAnswer) {
    for_all(200, [] {
        std::string rules = kList + kBlindToOrder[pick(0, 2)] + kBlindToOrder[pick(3, 6)];
        if (one_in(2)) rules += pick_from(kHeedingOrder);
        std::string input = "a=[" + pick_number(0, 4);
        for (int heaps = pick(1, 3); heaps > 0; --heaps) input += "," + pick_number(0, 4);
        input += "]";
        JobOptions plain = without_boards();
        plain.without.insert(Shortcut::Symmetry);
        const auto outcomes = [&](const JobOptions& options) {
            std::vector<int> all;
            for (const ValuedMove& move : ask(rules, {input}, options, {.moves = true}).moves)
                all.push_back(move.verdict.outcome);
            return all;
        };
        return outcomes(without_boards()) == outcomes(plain) ? "" : rules + input;
    });
}

TEST(DeclaredSymmetry, IsUsedWhereItIsProved) {
    const auto positions = [](const JobOptions& options) {
        Limits limits;
        limits.threads = 1;
        Budget budget(limits);
        PlannedJob job(
            program_of(kList + "move take(i in indices(a), k in 1..a[i]):\n    a[i] -= k\n"
                               "    a = [h for h in a if h > 0]\n"),
            options, budget);
        const Answer answer =
            answer_for(job, read_inputs(job.program(), {"a=4,5,6,7,8,8"}, false, budget));
        EXPECT_EQ(answer.verdict.outcome, -1);  // The xor is 0, and not all heaps are 1.
        return budget.positions();
    };
    for (JobOptions options : {interpreted(), compiled()}) {
        const u64 few = positions(options);
        options.without.insert(Shortcut::Symmetry);
        EXPECT_LT(2 * few, positions(options));
    }
}

}  // namespace
}  // namespace whowins::testing
