// A formula for a number: one term, or a few with conditions that choose among them.
#pragma once

#include "laws/guess/conditions.hpp"

namespace whowins::laws {

struct Guess {
    Candidate term;
    int cost = 0;
};

// Equal to what the table wants in every row, at a cost below `bound`. `work` is as for separate().
std::optional<Guess> fit_pieces(const Table& table, const Features& features,
                                const Conditions& conditions, int bound, i64& work);

// A list or a list of lists, indexed by remainders of the bases, for any kind of law.
std::optional<Guess> fit_lookup(const Table& table, const Features& features);

}  // namespace whowins::laws
