// Values of a Shape: all of them from the lightest on, random ones, and lighter ones near one.
#pragma once

#include <random>

#include "base/budget.hpp"
#include "rules/samples/shape.hpp"

namespace whowins::rules::samples {

// Returns false to stop.
using VisitPick = FunctionRef<bool(const Pick&)>;

// Visits the values that weigh less than `weight`, lighter ones first. True if it came to their
// end; false if it was stopped, or gave up after about a million steps.
bool each_lighter_than(u128 weight, const Shape& shape, Meter& meter, VisitPick visit);

// How far random values go, from 0 for the least few to 1 for all of their range.
struct Spread {
    double given = 1;  // In ranges that the user chose.
    double assumed = 1;
};

// The same seed gives the same values. They lean to what breaks programs: the ends of ranges,
// repeated elements, sorted lists and lists of one length. Half of those that hold a collection are
// built by a recipe, as trees, graphs and permutations are.
class RandomPicks {
public:
    explicit RandomPicks(u64 seed) : engine_(seed) {}

    // It may need Shape::tidy().
    Pick next(const Shape& shape, Spread reach);
    // Whether the rules allow the latest value. Recipes that they allow come again.
    void hear(bool is_allowed);

private:
    u64 below(u64 limit) { return engine_() % limit; }
    double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
    u64 rank(u64 size, double reach);
    Pick pick(const Shape& shape, Spread reach);

    std::mt19937_64 engine_;
    bool shares_lengths_ = false;
    std::optional<u64> shared_length_;
    std::vector<u64> good_recipes_;
    std::optional<u64> recipe_;  // Of the latest value, unless that was too small to tell much.
};

// The ranks of the powers of 2, 10 and 3, of the far end, and then of the powers' neighbours.
std::vector<u64> landmarks_of(const Ladder& numbers);

// Offers lighter values near `pick`. One that `accept` takes replaces it, and the search goes on
// from there, until none is taken or `may_go_on` says no.
void shrink(const Shape& shape, Pick& pick, VisitPick accept, FunctionRef<bool()> may_go_on);

}  // namespace whowins::rules::samples
