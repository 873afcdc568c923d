// Positions that play can reach, and moves from them. Guesses are fitted to these, and a law that
// one of them contradicts never gets as far as a prover.
#pragma once

#include <optional>
#include <random>
#include <set>
#include <vector>

#include "base/function_ref.hpp"
#include "laws/proof/model.hpp"
#include "laws/proof/tape.hpp"

namespace whowins::laws {

struct Transition {
    Valuation before;
    Valuation after;
};

class Samples {
public:
    Samples(TermStore& terms, const Model& model);

    // Smallest first.
    const std::vector<Valuation>& positions() const { return positions_; }
    const std::vector<Transition>& transitions() const { return transitions_; }
    // A start that can be set up without an error, if one is known.
    std::optional<Valuation> example();
    bool is_start(const Valuation& point) { return start_.holds(point); }
    bool knows(const Valuation& point) const { return known_.contains(position_of(point)); }
    // The smallest position, with or without the picks of a move, where the condition holds.
    std::optional<Valuation> find(const Term& condition) const;

    // Takes the position as one that play can reach, and plays on from it.
    void add(const Valuation& point);
    // As add(), with starts near it too.
    void add_around(const Valuation& start);
    // Where the moves with the picks of this point lead.
    std::vector<Valuation> successors(const Valuation& point);
    // Sets the picks of an option in every way if there are at most about `limit`, and then
    // returns true; else in some `limit` ways.
    bool each_pick(size_t option, Valuation& point, i64 limit, FunctionRef<void()> visit);

    i64 random(i64 least, i64 most);
    // The least number from `needed` up that is tiny or next to a number in the rules.
    std::optional<i64> round_up(i64 needed) const;

private:
    struct Tapes {
        std::vector<Tape> bounds;  // For each pick.
        // For each part of each sequel: whether it is left, then the state.
        std::vector<Tape> parts;
        Tape legal;
    };

    Tapes tapes_for(const ModelMove& option);
    void find_starts();
    void draw_list(const FreeList& free, Valuation& point);
    void try_start(Valuation point);
    i64 random_input(i64 scale);
    // Without its picks.
    Valuation position_of(const Valuation& point) const;
    void note(const Valuation& point);
    void play_on();
    void expand(const Valuation& position);
    void follow(size_t option, const Valuation& point, std::vector<Valuation>& reached);
    bool set_picks(size_t option, size_t index, Valuation& point, i64 limit,
                   FunctionRef<void()> visit);
    i128 size_of(const Valuation& point) const;

    TermStore& terms_;
    const Model& model_;
    TermList variables_;
    std::vector<std::pair<Term, Term>> changing_;  // Those of the state, and what each holds.
    Tape start_;
    Tape open_;
    Tape required_;
    std::vector<Tape> initial_;
    std::vector<Tapes> options_;
    std::set<i64> round_numbers_;
    std::vector<i64> landmarks_;
    std::mt19937_64 random_;

    std::set<Valuation> known_;
    std::vector<Valuation> positions_;
    size_t expanded_ = 0;
    size_t room_ = 0;
    std::vector<Valuation> moves_;
    std::vector<Transition> transitions_;
};

}  // namespace whowins::laws
