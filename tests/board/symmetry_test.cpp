#include <gmock/gmock.h>

#include "board/board.hpp"
#include "solve/start.hpp"
#include "support/ask.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

std::shared_ptr<const board::Board> board_of(const std::string& rules, const Words& inputs) {
    Budget budget;
    Meter meter(budget);
    Job job(program_of(rules), interpreted(), budget);
    Start start(job, read_inputs(job.program(), inputs, false, budget), meter);
    start.settle_or_refuse();
    return board::make_board(job.program(), start.setup().constants(), start.setup().start(),
                             {job.goal(), job.program().stuck}, {.work = 100'000'000}, meter);
}

size_t order_of(const std::string& rules, const Words& inputs) {
    return board_of(rules, inputs)->symmetries.permutations.size() + 1;
}

TEST(ProvedSymmetry, BoardsHaveTheGroupsOfTheirShapes) {
    EXPECT_EQ(order_of("tic-tac-toe", {}), 8U);
    EXPECT_EQ(order_of("cram", {"rows=4", "cols=4"}), 8U);
    EXPECT_EQ(order_of("cram", {"rows=3", "cols=5"}), 4U);
    // A quarter turn would exchange the players.
    EXPECT_EQ(order_of("domineering", {"rows=4", "cols=4"}), 4U);
    EXPECT_EQ(order_of("connect-four", {"width=5", "height=4"}), 2U);
    EXPECT_EQ(order_of("hex", {"rows=3", "cols=3"}), 2U);
    EXPECT_EQ(order_of("chomp", {"rows=3", "cols=4"}), 1U);
}

TEST(ProvedSymmetry, NeedsNoGeometry) {
    // Node Kayles on the Petersen graph, which has 120 automorphisms.
    const char* rules = R"(let pairs = subsets({0..4}, 2)
state left: set = {0..9}
move pick(v in left): left = {u for u in left if u != v and len(pairs[u] & pairs[v]) > 0})";
    EXPECT_EQ(order_of(rules, {}), 120U);
}

TEST(ProvedSymmetry, OneOddRuleSpoilsIt) {
    const std::string rules = R"(param odd: int
state free: set = {0..7}
move take(v in free) if v + 1 in free:
    free -= {v, v + 1}
    score 2 if v == odd else 1)";
    EXPECT_EQ(order_of(rules, {"odd=3"}), 2U);
    EXPECT_EQ(order_of(rules, {"odd=2"}), 1U);
}

TEST(ProvedSymmetry, HeapsAreInterchangeableUnlessTheRulesTellThemApart) {
    using Classes = std::vector<std::vector<int>>;
    EXPECT_EQ(board_of("misere-nim", {"heaps=3,5,7"})->symmetries.classes, (Classes{{0, 1, 2}}));
    const char* rules =
        "state a: list\nmove m(i in indices(a), k in 1..2 + (i == 1)) if k <= a[i]: a[i] -= k";
    EXPECT_EQ(board_of(rules, {"a=3,5,7"})->symmetries.classes, (Classes{{0, 2}}));
}

TEST(Boards, WhatPlayNeverChangesStaysOutOfTheKey) {
    const char* rules = "state row: str\nmove m(i in indices(row)) if row[i] == '.': row[i] = 'x'";
    EXPECT_EQ(board_of(rules, {"row='.##.#..#'"})->packing.bits, 4);
}

// No move wins, and yet it is no draw: six points always hold a triangle of one colour.
TEST(Boards, APlayerCanBeForcedToLose) {
    const char* sim = R"(let edges = subsets({0..5}, 2)
state drawn: list[set] = [{}, {}]
def has(pair) = any(edges[e] == pair for e in drawn[turn])
stuck draws
move join(e in {0..14} - drawn[0] - drawn[1]):
    lose if any(all(has({x, y}) for y in edges[e]) for x in {0..5} - edges[e])
    drawn[turn] |= {e})";
    const Answer answer = ask(sim, {});
    EXPECT_EQ(answer.method.name(), "board-search");
    EXPECT_EQ(answer.verdict.outcome, -1);  // Sim is a win for the second player.
}

// The list changes its length, so it is no board, and only the declaration can help.
const std::string kHeaps = R"(state heaps: list
stuck wins
move take(i in indices(heaps), k in 1..heaps[i]):
    heaps[i] -= k
    heaps = [h for h in heaps if h > 0]
)";

TEST(DeclaredSymmetry, IsUsedAndSaidSo) {
    const auto positions = [](const std::string& rules, const JobOptions& options, Answer& answer) {
        Limits limits;
        limits.threads = 1;
        Budget budget(limits);
        Job job(program_of(rules), options, budget);
        answer = solve(job, read_inputs(job.program(), {"heaps=4,5,6,7,8,8"}, false, budget));
        return budget.positions();
    };
    for (JobOptions options : {interpreted(), compiled()}) {
        const std::string declared = kHeaps + "symmetry order: heaps = sorted(heaps)\n";
        Answer with;
        Answer without;
        const u64 few = positions(declared, options, with);
        options.without.insert(Shortcut::Symmetry);
        EXPECT_LT(2 * few, positions(declared, options, without));
        EXPECT_EQ(with.verdict.outcome, -1);  // The xor is 0, and not all heaps are 1.
        EXPECT_EQ(without.verdict.outcome, -1);
        EXPECT_EQ(with.relies_on, Words{"order"});
        EXPECT_EQ(without.relies_on, Words{});
    }
}

TEST(DeclaredSymmetry, AFalseOneIsRefusedWithBothPositions) {
    const std::string error =
        error_of([] { ask(kHeaps + "symmetry drop: heaps = heaps[1:]\n", {"heaps=4,5,6,7,8,8"}); });
    EXPECT_THAT(error, HasSubstr("test.game:6:"));
    EXPECT_THAT(error, HasSubstr("the symmetry 'drop' does not hold"));
    EXPECT_THAT(error, HasSubstr("is a win"));
    EXPECT_THAT(error, HasSubstr("is a loss"));
}

TEST(DeclaredSymmetry, AProvedOneIsNotReliedOn) {
    const char* rules =
        "state a: list\nstuck wins\nmove m(i in indices(a), k in 1..a[i]): a[i] -= k\nsymmetry: a "
        "= sorted(a)";
    const Answer answer = ask(rules, {"a=3,4,5"});
    EXPECT_EQ(answer.method.name(), "board-search");
    EXPECT_EQ(answer.relies_on, Words{});
}

}  // namespace
}  // namespace whowins::testing
