// The rules in the shape that programs are written from. It is still a Program, in which:
//
// - No move assigns to the state. It makes locals such as `next_n`, and every way through it that
//   goes on ends in a Split, whose parts are the next positions. That statement's `value` is the
//   move's points, and its one index says whether the same player moves again.
// - No def reads the state; it takes what it needs as further arguments.
// - No setting reads or sets the state: where play starts is held by constants.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/algebra/facts.hpp"
#include "whowins/options.hpp"

namespace whowins::analysis {

// A list that only loses its ends, as the slots of the state that stand for it.
struct Window {
    ExprPtr whole;
    int length = 0;
    int first = -1;  // Unless it loses only one end.
};

struct Script {
    Program program;
    std::vector<ExprPtr> start;  // For each state variable.
    // If the rules are those of one heap of a list: that list. Each of its heaps is a start, and
    // they lie
    // between these values and those of `start`.
    ExprPtr heaps;
    std::vector<ExprPtr> least_start;
    int turn = 0;  // At the start.
    bool moves_again = false;
    bool can_draw = false;  // By a rule, as opposed to endless play.
    std::vector<Window> windows;
    // Of variables and, under Op::Call, of defs. Those that the rules do not name are missing.
    std::map<VariableKey, std::string> names;
    // The locals that were made for a next position, which may be written out in place.
    std::set<int> temporaries;
    std::set<int> first_indices;  // Those of them that say where a window begins.

    // What the types of a judge's parameters say of the inputs.
    std::vector<ExprPtr> premises;
    bool is_law = false;  // Then width_of() rules out overflow, but for the `require` lines.

    // What refine() has found. A plain Index has no negative index; a plain Divide or Modulo gives
    // the same however it rounds; a plain ShiftRight is by less than 64; a plain DivisorWalk
    // needs only the positive divisors of a positive number. Any other walk is its whole range.
    std::set<ExprPtr> plain;
    std::set<ExprPtr> plain_stores;      // The indices of assignments that are in range.
    std::map<int, ExprPtr> prefix_sums;  // By the slot of the constant that is summed.

    ExprPtr state(int slot) const { return make(Op::State, program.state[slot], {}, {}, slot); }
    const ExprPtr& start_at(int slot, bool is_low) const {
        return is_low && heaps ? least_start[slot] : start[slot];
    }
    std::string name_of(const Expr& variable) const;
    ExprPtr new_local(const Type& type, const std::string& name = {});
    ExprPtr new_constant(const Type& type, const std::string& name);
    // The locals that are assigned after they are made.
    std::set<int> changing() const;
    // What the settings say, and that the windows lie within their lists.
    Facts facts(i64& effort) const;
};

// `rules` has no symmetries, and the value of each input that is not free.
Script lower(Program rules, int turn, const std::function<bool(Shortcut)>& uses);

// `let a = b` and then `a[i] = x` become one Let of a Store, for a language whose lists are not
// changed in place.
void join_copies_with_stores(Script& script);

// Writes the temporaries that are used once, or are trivial, out in place.
void inline_temporaries(Script& script);

}  // namespace whowins::analysis
