#include <gmock/gmock.h>

#include "solve/board/board.hpp"
#include "solve/plan/start.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

std::shared_ptr<const board::Board> board_of(const std::string& rules, const Words& inputs) {
    Budget budget;
    Meter meter(budget);
    PlannedJob job(program_of(rules), without_laws(interpreted()), budget);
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

}  // namespace
}  // namespace whowins::testing
