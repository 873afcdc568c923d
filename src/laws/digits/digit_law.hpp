// Finds the automaton that tells the value of a position from its digits, and proves it.
#pragma once

#include "laws/digits/automaton_law.hpp"
#include "laws/digits/linear_game.hpp"
#include "laws/proof/prove.hpp"
#include "solve/solver.hpp"

namespace whowins::laws {

// The winning moves, read off the automata.
struct DigitStrategy {
    const Numeration* numeration = nullptr;
    std::map<int, Formula> variables;  // What each is in the rules.
    std::vector<std::pair<LinearStep, Dfa>> steps;
    std::vector<Dfa> levels;

    // A move that wins at once or leads into this level, if there is one whose numbers fit.
    std::optional<Hint> move_to(i64 level, const Constants& constants, const Position& position,
                                Meter& meter) const;
};

struct DigitLaw {
    WordedLaw law;                // It holds all through play.
    bool confirms_claim = false;  // Whether it says the same as the Claim's law at every start.
    Proof proof;  // If it is not proved, the law is a conjecture, and there is no strategy.
    std::shared_ptr<const DigitStrategy> strategy;
};

// The Claim's law is a first guess, and may have no expression. Nothing if the rules are not
// linear, or no automaton is found in the time. Throws what the Budget throws.
std::optional<DigitLaw> find_digit_law(const Claim& claim, double seconds, Budget& budget);

}  // namespace whowins::laws
