// A game and a law as terms over a few variables.
#pragma once

#include <string>
#include <vector>

#include "laws/proof/prove.hpp"
#include "laws/proof/symbolic.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::laws {

// One way in which a move can turn out.
struct Sequel {
    Term when;
    Result result = Result::Continue;
    Term again;
    std::vector<Bindings> parts;  // The state of each. Empty if the game ends.
    Term score;
};

// A move, with one alternative for each choice that is made from a list.
struct ModelMove {
    size_t move = 0;
    TermList choices;
    std::vector<Unknown> picks;  // Those that the choices, and all below, are written in.
    Term legal;
    Term error;
    std::vector<Sequel> sequels;  // A legal move takes exactly one.
};

// A term, and where working it out raises an error.
struct Fallible {
    Term value;
    Term error;
};

// An input that is a list, a bag or a str. Its length counts as an input of its own.
struct FreeList {
    std::string name;
    Term list;
    Term length;
    TermList cells;  // They only name the slots of its elements in a Valuation.
    Term whole;
    bool is_state = false;
};

struct Model {
    const Program* rules = nullptr;

    // The variables of a position. `turn` and each element of a list count as state.
    TermList params;
    TermList state;
    // The params and the state that are free.
    TermList inputs;
    // The rest of the state, each in terms of those before it.
    std::vector<std::pair<Term, Term>> initial;
    // The state as the user would give it, by name.
    std::vector<std::pair<std::string, Term>> shown;
    std::vector<FreeList> lists;
    Term turn;  // Null in an impartial game.

    TermList requirements;
    Fallible start;

    // Which ending applies, if any.
    Term won;
    Term lost;
    Term drawn;
    Term open;
    Term position_error;  // Of the endings, and of the collections that moves choose from.
    std::vector<ModelMove> options;

    Fallible law;
    bool grundy = false;
    bool gives_number() const { return grundy || rules->scoring; }
    Term target;  // The Grundy value that a move is to leave.

    TermList variables() const;
    // Whether a term reads nothing but those.
    bool is_of_position(const Term& term) const;
    // The start, the endings and all that the moves test and leave.
    TermList rule_terms() const;
};

// Throws Unproved for rules that it cannot express.
Model model_of(TermStore& terms, const Claim& claim);

}  // namespace whowins::laws
