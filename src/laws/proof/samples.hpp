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

namespace whowins {

struct Transition {
    Point before;
    Point after;
};

class Samples {
public:
    Samples(TermStore& terms, const Model& model);

    // Smallest first.
    const std::vector<Point>& positions() const { return positions_; }
    const std::vector<Transition>& transitions() const { return transitions_; }
    // A start that can be set up without an error, if one is known.
    std::optional<Point> example();
    bool is_start(const Point& point) { return start_.holds(point); }
    bool knows(const Point& point) const { return known_.contains(position_of(point)); }
    // The smallest position, with or without the picks of a move, where the condition holds.
    std::optional<Point> find(const Term& condition) const;

    // Takes the position as one that play can reach, and plays on from it.
    void add(const Point& point);
    // As add(), with starts near it too.
    void add_around(const Point& start);
    // Where the moves with the picks of this point lead.
    std::vector<Point> successors(const Point& point);
    // Sets the picks of an option in every way if there are at most about `limit`, and then
    // returns true; else in some `limit` ways.
    bool each_pick(size_t option, Point& point, i64 limit, FunctionRef<void()> visit);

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
    void try_start(Point point);
    i64 random_input(i64 scale);
    // Without its picks.
    Point position_of(const Point& point) const;
    void note(const Point& point);
    void play_on();
    void expand(const Point& position);
    void follow(size_t option, const Point& point, std::vector<Point>& reached);
    bool set_picks(size_t option, size_t index, Point& point, i64 limit, FunctionRef<void()> visit);
    i128 size_of(const Point& point) const;

    TermStore& terms_;
    const Model& model_;
    TermList variables_;
    Tape start_;
    Tape open_;
    Tape required_;
    std::vector<Tape> initial_;
    std::vector<Tapes> options_;
    std::set<i64> round_numbers_;
    std::vector<i64> landmarks_;
    std::mt19937_64 random_;

    std::set<Point> known_;
    std::vector<Point> positions_;
    size_t expanded_ = 0;
    size_t room_ = 0;
    std::vector<Point> moves_;
    std::vector<Transition> transitions_;
};

}  // namespace whowins
