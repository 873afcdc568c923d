// A game over natural numbers, as sentences. Its positions fall into levels: level 0 has the
// losses, and each further one has the losses of the game without the levels before it. Those are
// the positions of that Grundy value.
#pragma once

#include "laws/digits/sentences.hpp"
#include "laws/proof/model.hpp"

namespace whowins::laws {

// One way in which a move turns out well, or goes on.
struct LinearStep {
    size_t move = 0;
    TermList choices;
    // Over the position, the variables that it changes, and the picks that those leave open.
    SentencePtr when;
    // The variables of the position after it. Empty if it wins at once.
    std::vector<int> after;
};

class LinearGame {
public:
    // It keeps the references. Throws Unproved if the rules are not linear, or if a move may
    // split, draw or keep the turn.
    LinearGame(TermStore& terms, const Model& model);

    // The variables of a position, ascending.
    const std::vector<int>& slots() const { return slots_; }
    const std::vector<LinearStep>& steps() const { return steps_; }
    // The moves that go on, by the variables of the position after them.
    const std::map<std::vector<int>, SentencePtr>& moves() const { return moves_; }
    SentencePtr sentence(const Term& condition) { return maker_.of(condition); }

    // Play never leaves the domain, and no variable is negative in it.
    void set_domain(const Term& domain);
    const SentencePtr& domain() const { return domain_; }
    // The positions that are in this level unless they have a move into it.
    SentencePtr candidates(i64 level) const;
    // The positions at which the set of this level is not what the moves make of it. If play ends,
    // only the true set has none.
    SentencePtr flaws(i64 level) const;
    // Those of the domain that are in none of so many levels.
    SentencePtr beyond(i64 levels) const;

private:
    LinearStep step_of(const ModelMove& option, const Term& when, const Bindings* part,
                       std::vector<int>& picks);
    std::vector<int> changed_in(std::vector<int> after) const;

    TermStore& terms_;
    const Model& model_;
    SentenceMaker maker_;
    std::vector<int> slots_;
    Bindings later_;  // For each variable of a position, one for its value after a move.
    std::vector<LinearStep> steps_;
    std::map<std::vector<int>, SentencePtr> moves_;
    SentencePtr wins_at_once_;
    SentencePtr domain_;
};

}  // namespace whowins::laws
