#pragma once

#include "laws/proof/induction.hpp"
#include "whowins/answers.hpp"

namespace whowins::laws {

// The argument for people, and its scripts as files.
// For a proof by automata, whose Argument is a frame. The Claim has no law if the automaton is it.
Certificate certificate_of(TermStore& terms, const Model& model, const Claim& claim,
                           const Argument& argument, const Automaton& automaton,
                           std::string mona_file);

Certificate certificate_of(TermStore& terms, const Model& model, const Claim& claim,
                           const Argument& argument);

// The inputs that set this position up, in the rules language. Nothing if a number is too large.
std::optional<Assignment> assignment_of(TermStore& terms, const Model& model,
                                        const Valuation& point);

}  // namespace whowins::laws
