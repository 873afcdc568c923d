// Proves a law by induction over the rules, for unbounded integers.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "rules/input/inputs.hpp"
#include "rules/lang/rules.hpp"
#include "whowins/answers.hpp"

namespace whowins::laws {

struct Claim {
    const Program* rules = nullptr;  // As Job::rules().
    // The inputs that are given. Those with neither a value nor a default are free.
    std::vector<FixedInput> fixed;
    // True exactly at the losses, or else the Grundy value or the score.
    Formula law;
    bool grundy = false;
    // Whether to take up to a second more, to find out which facts each step needs.
    bool explains = false;
};

// A move, by its index in the rules, with an expression for each of its choices. In the
// strategy of a Grundy law, the local `Proof::target` is the value to be left.
struct Recipe {
    size_t move = 0;
    std::vector<ExprPtr> choices;
};

// Names of inputs, and their values in the rules language.
using Assignment = std::vector<std::pair<std::string, std::string>>;

struct Proof {
    bool proved = false;
    // If not: what could not be shown, or what to install, in a sentence.
    std::string missing;
    // If not: positions at or near which the law may be false. Only search can confirm one.
    std::vector<Assignment> suspects;

    // If so: whether the law holds at every position that play can reach, and not only at starts.
    bool holds_in_play = false;
    // If so, and it is not empty: wherever there is a winning move, one of these is one.
    std::vector<Recipe> strategy;
    ExprPtr target;
    Certificate certificate;
};

// Whether the prover has terms for the rules and for the law.
bool can_be_read(const Claim& claim, Meter& meter);
// Takes at most about `seconds`. Throws what the Budget throws.
Proof prove(const Claim& claim, double seconds, Budget& budget);

}  // namespace whowins::laws
