// A recast gives a script another state with the same values: one that is smaller, or all numbers.
#pragma once

#include "analysis/moves/steps.hpp"
#include "analysis/unproved.hpp"
#include "whowins/options.hpp"

namespace whowins::analysis {

// A script whose state is being changed. Its moves are those of `form`, until it is finished.
struct Recast {
    Script script;
    NormalForm form;
    i64* effort;

    // A further variable, which no move changes yet. `from` gives its value from those of the
    // others, at a start or at a position that is asked about.
    ExprPtr add_state(const std::string& name, FunctionRef<ExprPtr(const Next&)> from);
    // Throws Unproved if the variable is still read.
    void drop_state(int slot);
    void rewrite(const Rule& rule);
    std::string name_of(int slot) const { return script.name_of(*script.state(slot)); }
};

// Each takes a state variable, and returns a sentence for --stats. It throws Unproved if it does
// not apply, and may then leave the Recast in any state.

// A tuple, or a list of a fixed few ints, becomes so many ints.
std::string unpack_state(Recast& recast, int slot);
// An int that is only read by its remainder becomes that remainder.
std::string reduce_to_remainder(Recast& recast, int slot);
// A collection that loses one element at a time, of which a few kinds are told apart, becomes a
// count of each kind.
std::string count_kinds(Recast& recast, int slot);
// A list that changes only at its front becomes its first element and its length.
std::string split_off_head(Recast& recast, int slot);
// An int that follows from the other variables is left out.
std::string drop_derived(Recast& recast, int slot);

// Makes each of those that applies and is switched on. The script is refined, and `form` is its
// normal form, before and after. Returns what was done.
std::vector<Fact> recast_state(Script& script, NormalForm& form, FunctionRef<bool(Shortcut)> uses,
                               i64& effort);

}  // namespace whowins::analysis
