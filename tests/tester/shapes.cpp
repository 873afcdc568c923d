#include "tester/shapes.hpp"

#include "random/random_board.hpp"
#include "random/random_intervals.hpp"
#include "random/random_summand.hpp"
#include "support/property.hpp"

namespace whowins::testing::tester {
namespace {

using Games = std::vector<RandomGame>;
using Summands = std::vector<std::string (*)()>;

RandomGame summand_of(const Summands& kinds) {
    const std::string rules = kinds[pick(0, std::ssize(kinds) - 1)]();
    return {rules, {"n=" + pick_number(0, 8)}, "n=0..9"};
}

std::function<Games()> one(RandomGame (*make)()) {
    return [make] { return Games{make()}; };
}

std::function<Games()> sum_of(const Summands& kinds) {
    return [kinds] {
        const bool stuck_wins = kinds[0] != random_scoring_summand && one_in(10);
        Games games;
        for (int count = pick(2, 4); count > 0; --count) {
            RandomGame game = summand_of(kinds);
            if (stuck_wins) game.rules += "stuck wins\n";
            if (!games.empty() && one_in(5)) game.rules = games.back().rules;
            games.push_back(game);
        }
        return games;
    };
}

// A stalk of Hackenbush, whose value is a fraction.
std::string stalk() {
    return "state n: int\nmove cut(k in 0..n-1) if (k % " + pick_number(2, 4) +
           " == 0) == (turn == 0):\n    n = k\n";
}

RandomGame lone_summand() {
    return summand_of({random_partizan_summand, random_scoring_summand, random_loopy_summand,
                       random_awkward_summand});
}

std::vector<Shape> all_shapes() {
    const auto impartial = random_impartial_summand;
    const auto partizan = random_partizan_summand;
    const auto awkward = random_awkward_summand;
    const Shape::Periods tables = {.python = 8, .cpp = 200, .law = 400};
    const Shape::Periods heaps = {.python = 8, .cpp = 200, .law = 400, .other_starts = 2};
    const Shape::Periods steps = {.native = 16, .python = 8, .cpp = 200, .law = 400};
    const Shape::Periods sums = {.native = 800, .python = 0, .cpp = 0};
    const Shape::Periods programs = {.native = 16, .python = 1, .cpp = 4};
    const Shape::Periods laws = {.law = 32};
    return {
        {"Language", "free", 40, one(random_free_game), {.native = 240, .python = 6, .cpp = 120}},
        {"Language", "general", 14, one(random_general_game)},
        {"Code", "code", 1, one(random_code_game), {.native = 32, .python = 3, .cpp = 40}},
        {"Twins", "hit", 10, one(random_hit)},
        {"Twins", "near-miss", 14, one(random_near_miss)},
        {"Programs", "program-hit", 7, one(random_program_hit), programs},
        {"Programs", "program-near-miss", 4, one(random_program_near_miss), programs},
        {"Numbers", "number", 16, one(random_number_game), tables},
        {"Numbers", "steps", 8, one(random_step_game), steps},
        {"Numbers", "sieve", 2, one(random_sieve_game), {.python = 2, .cpp = 4}},
        {"Numbers", "fixed-state", 5, one(random_fixed_state_game)},
        {"Numbers", "summand", 3, one(lone_summand)},
        {"Heaps", "one-heap", 10, one(random_one_heap), heaps},
        {"Heaps", "heap-list", 6, one(random_heap_list)},
        {"Heaps", "splits", 5, one(random_splitting_game)},
        {"Heaps", "partizan-splits", 5, one(random_partizan_splitting_game)},
        {"Subsets", "subsets", 8, one(random_subset_game)},
        {"Subsets", "pool", 3, one(random_pool_game), {.python = 2, .cpp = 12}},
        {"Lists", "list", 5, one(random_list_game), {.python = 8, .cpp = 200}},
        {"Lists", "intervals", 9, one(random_interval_game)},
        {"Lists", "word", 2, one(random_word_game)},
        {"Lists", "cuts", 4, one(random_cutting_game)},
        {"Lists", "hoisting", 6, one(random_hoisting_game)},
        {"Boards", "placing", 4, one(random_placing_game)},
        {"Boards", "moving", 3, one(random_moving_game)},
        {"Boards", "piles", 5, one(random_heaps_game)},
        {"Regions", "regions", 4, one(random_region_game), {.python = 0, .cpp = 0}},
        {"Regions", "vertices", 1, one(random_vertex_game)},
        {"Regions", "lines", 1, one(random_line_game), {.python = 0, .cpp = 0}},
        {"Regions", "colours", 2, one(random_colours_game), {.python = 0, .cpp = 0}},
        {"Sums", "impartial-sum", 2, sum_of({impartial}), sums},
        {"Sums",
         "partizan-sum",
         3,
         sum_of({partizan, partizan, impartial, stalk}),
         {.native = 16, .python = 0, .cpp = 0}},
        {"Sums", "awkward-sum", 3, sum_of({awkward, awkward, partizan, impartial}), sums},
        {"Sums", "loopy-sum", 2, sum_of({random_loopy_summand, impartial}), sums},
        {"Sums", "scoring-sum", 1, sum_of({random_scoring_summand}), sums},
        {"Laws", "lawful-heap", 1, one(random_lawful_heap), laws},
        {"Laws", "lawful-pair", 1,
         [] { return Games{one_in(2) ? random_lawful_pair() : random_lawful_count()}; }, laws},
        {"Laws", "lawful-list", 1, one(random_lawful_list), laws},
    };
}

}  // namespace

const std::vector<Shape>& shapes() {
    static const std::vector<Shape> kShapes = all_shapes();
    return kShapes;
}

Deal deal(u64 seed) {
    u64 total = 0;
    for (const Shape& shape : shapes()) total += shape.weight;
    u64 place = seed % total;
    const Shape* shape = shapes().data();
    for (; place >= static_cast<u64>(shape->weight); ++shape) place -= shape->weight;
    return {shape, seed / total * shape->weight + place};
}

}  // namespace whowins::testing::tester
