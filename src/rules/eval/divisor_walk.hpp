// What Op::DivisorWalk and Op::MultipleWalk walk over.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "rules/eval/collections.hpp"

namespace whowins::rules {

// Finds divisors by factoring or, once it is asked about one number after another, by sieving a
// block of numbers at a time, which costs O(log n) for each.
class DivisorWalker {
public:
    // In ascending order. Valid until the next call.
    std::span<const i64> divisors_of(i64 n, Meter& meter);

    // The numbers of a DivisorWalk, valid until the next call; nothing if they are all of
    // first..last.
    std::optional<std::span<const i64>> walk(i64 first, i64 last, i64 x, i64 origin, i64 largest,
                                             Meter& meter);

private:
    void sieve_block(i64 first, Meter& meter);

    i64 last_asked_ = 0;
    int streak_ = 0;
    i64 block_first_ = 0;
    std::vector<u32> starts_;  // Where the divisors of each number of the block begin.
    std::vector<i64> sieved_;
    std::vector<i64> factored_;
    std::vector<i64> walk_;
};

Progression multiple_walk(i64 first, i64 last, i64 x, i64 largest);

}  // namespace whowins::rules
