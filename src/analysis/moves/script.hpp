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

// The best of a range of moves is kept from one cell of a table to the next, as the range slides.
struct Slide {
    // What the moves of the range depend on, besides their number. Cells that agree in it share one
    // window. Its first `depth` parts are the variables of the table's outermost loops.
    size_t depth = 0;
    struct Index {
        ExprPtr place;  // From 0 on.
        ExprPtr count;
    };
    std::vector<Index> indices;  // The other parts.
    bool falls = false;          // Whether the range moves down while the table is filled.
};

struct Script {
    Program program;
    // Where play starts, in terms of constants: one position, or else the parts of a sum.
    std::vector<Part> starts;
    // The same for a later position of the game, in a program that whowins runs and then asks.
    std::vector<Part> asked;
    std::vector<ExprPtr> outputs;  // What is printed, in terms of constants.
    bool is_sum = false;
    bool has_sudden_wins = false;  // A move in one part may win the whole sum.
    // Where one table or memo serves several starts: the constants that differ between them, which
    // play does not read.
    std::set<int> varying;
    // With several starts or parts, bounds on each int of their state.
    struct Hull {
        ExprPtr low;
        ExprPtr high;
    };
    std::vector<Hull> hull;
    // Those bounds that have to be worked out, by slot, with the values that they grow from.
    std::map<int, ExprPtr> growing;

    int turn = 0;  // At the start.
    bool moves_again = false;
    bool can_draw = false;  // By a rule, as opposed to endless play.
    std::vector<Window> windows;
    // Of variables and, under Op::Call, of defs. Those that the rules do not name are missing.
    std::map<VariableKey, std::string> names;
    // The locals that were made for a next position, which may be written out in place.
    std::set<int> temporaries;
    std::set<int> first_indices;  // Those of them that say where a window begins.
    std::set<int> idle;           // The locals that are there only for the errors of their values.

    std::vector<ExprPtr> premises;    // What is known of the inputs from outside the rules.
    std::vector<ExprPtr> invariants;  // What holds at every position.
    bool is_law = false;  // Then width_of() rules out overflow, but for the `require` lines.

    std::map<int, ExprPtr> prefix_sums;  // By the slot of the constant that is summed.
    std::map<int, Slide> slides;         // By the slot of a loop's variable.
    // The constants that give, for a key, the elements of a list that have it. The value of each is
    // written as the list of the keys of each element.
    std::set<int> indexes;
    // Moves that are made from a whole row of a table at once. Each ends in a loop along the row.
    std::vector<Move> row_moves;
    // By refine(): the points of a move are at most 2 to this power in size.
    std::optional<int> score_bits;

    // That an int, or each int of a collection, lies within these bounds.
    ExprPtr within(const ExprPtr& numbers, i64 least, i64 greatest);
    ExprPtr state(int slot) const { return make(Op::State, program.state[slot], {}, {}, slot); }
    // The state variables, and `turn` in a partizan game.
    std::vector<ExprPtr> variables() const;
    bool has_one_start() const { return !is_sum && varying.empty(); }
    const std::vector<ExprPtr>& start() const { return starts.front().values; }
    const ExprPtr& start_at(size_t slot, bool is_low) const {
        return hull.empty() ? start()[slot] : is_low ? hull[slot].low : hull[slot].high;
    }
    std::string name_of(const Expr& variable) const;
    ExprPtr new_local(const Type& type, const std::string& name = {});
    ExprPtr new_constant(const Type& type, const std::string& name);
    // A new constant that has this value.
    ExprPtr keep(const std::string& name, const ExprPtr& value);
    // What a constant is set to; anything else as it is.
    ExprPtr definition_of(const ExprPtr& expr) const;
    bool is_varying(const Expr& expr) const;
    // The locals that are assigned after they are made.
    std::set<int> changing() const;
    // What holds throughout play. With `of_start`, the settings that vary are among it.
    Facts facts(i64& effort, bool of_start = false) const;
    // Adds a condition that the program tests, and stops at if it fails. It is given in words too.
    void assume(const ExprPtr& condition, const std::string& words);
};

// `rules` has no symmetries, and the value of each input that is not free.
Script lower(Program rules, int turn, const std::function<bool(Shortcut)>& uses);

// `let a = b` and then `a[i] = x` become one Let of a Store, for a language whose lists are not
// changed in place.
void join_copies_with_stores(Script& script);

// Writes the temporaries that are used once, or are trivial, out in place.
void inline_temporaries(Script& script);

}  // namespace whowins::analysis
