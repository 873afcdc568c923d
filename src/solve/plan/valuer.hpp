// What the Analyst needs of whatever solves one game, or a sum of games.
#pragma once

#include <optional>
#include <vector>

#include "rules/eval/position.hpp"
#include "solve/plan/verdict.hpp"

namespace whowins {

// One position, or the parts of a game that has split.
using Parts = std::vector<Position>;

// All that is on the table.
struct Layout {
    std::vector<Parts> games;
    int turn = 0;  // That of every partizan position in it; 0 if no game is partizan.

    auto operator<=>(const Layout&) const = default;
};

// A move, by its index in the rules and the values of its first choices. It may be illegal.
struct Hint {
    size_t move = 0;
    std::vector<Value> choices;
    size_t game = 0;
    size_t part = 0;
};

// The members that a Solver has too mean the same here.
class Valuer {
public:
    virtual ~Valuer() = default;

    virtual Goal goal() const = 0;
    virtual Verdict verdict_of(i64 value) const = 0;
    virtual MethodUsed method() const = 0;

    virtual i64 value(const Layout& layout) = 0;
    // Returns a game that surely has a best move, if it can tell one.
    virtual std::optional<size_t> find_best(const Layout& layout) = 0;
    virtual std::optional<i64> known(const Layout& layout) = 0;

    // Moves to try before all others, where there are too many to walk: those that are likely to
    // leave the Grundy value `leaving` or, where the goal is another, to be best.
    virtual std::vector<Hint> hints(const Layout& /*layout*/, i64 /*leaving*/) { return {}; }

    virtual i64 distance(const Layout& layout) = 0;
    virtual bool has_distances() const = 0;
    virtual void need_distances() = 0;
};

}  // namespace whowins
