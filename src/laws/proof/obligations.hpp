// What has to be shown, each part as conditions that must not all hold at once.
//
// Together they prove the law by induction on the measure. The domain holds every start and is
// closed under moves, so it holds all of play. Where the game is over, the law is right. Elsewhere,
// if it is right after every move, it is right before: a position that it calls lost has only moves
// that lose, and any other has one that wins. For Grundy values, "no move keeps the value and every
// smaller one is reached" is the definition of the least excluded number, and a move that splits
// leaves the xor of its parts, by the Sprague-Grundy theorem. A score is right if no move does
// better, and one does as well.
#pragma once

#include <string>
#include <vector>

#include "laws/proof/smt.hpp"
#include "laws/proof/witness.hpp"

namespace whowins::laws {

struct Obligation {
    std::string name;       // For its file.
    std::string statement;  // A clause.
    std::vector<Assertion> denial;
    bool is_of_law = false;  // Whether it is a step of the induction itself.
};

class Obligations {
public:
    // `law` is the model's, or one that agrees with it at the starts. It keeps the first two.
    Obligations(TermStore& terms, const Model& model, Fallible law, Term domain);

    // For a proof, `kept` is the whole domain.
    Obligation starts(const Term& kept) const;
    Obligation closure(const Term& kept) const;
    Obligation agreement() const;
    Obligation no_errors() const;
    Obligation ends(const TermList& measure) const;
    Obligation endings() const;
    Obligation no_escape(size_t move) const;

    // A winning move from each win; a move to each smaller Grundy value; or one that attains the
    // score.
    MoveGoal winning_move() const;
    Obligation winning_move(const MoveGoal& demand, const std::vector<Witness>& witnesses) const;
    // Where being stuck does not lose, some move wherever the law would be wrong without one.
    MoveGoal some_move() const;
    Obligation some_move(const MoveGoal& demand, const std::vector<Witness>& witnesses) const;

private:
    // That the move leaves the state that a test is about, and the test fails, for some part.
    Term some_part_fails(FunctionRef<Term(const Bindings&)> test) const;
    // That the opponent is not left a win; with `surely`, that a loss is left.
    Term pays(const ModelMove& option, bool surely) const;
    Term leaves(const ModelMove& option, const Term& value) const;
    // That the law's score compares so with what the move is worth.
    Term is_worth(const ModelMove& option, Op comparison) const;
    Obligation no_better(size_t move) const;
    std::vector<Assertion> in_play() const;
    void deny(Obligation& obligation, const MoveGoal& demand, const std::vector<Witness>& witnesses,
              const char* verb) const;

    TermStore& terms_;
    const Model& model_;
    Fallible law_;
    Term domain_;
};

// Such as "take(n % 3)".
std::string move_text(TermStore& terms, const Model& model, const Witness& witness);

}  // namespace whowins::laws
