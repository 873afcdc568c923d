// The one interface of everything that values positions: tables, search, laws and sums.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/result.hpp"
#include "rules/eval/position.hpp"
#include "whowins/answers.hpp"

namespace whowins::solve {

// One position; or the parts of a game that has split, or of a sum, in the order of their games.
using Parts = std::span<const Position>;

Parts parts_in(Parts parts, size_t game);

// A move, by its index in the rules and the values of its first choices. It may be illegal.
struct Hint {
    size_t move = 0;
    std::vector<Value> choices;
    size_t part = 0;
};

// Values are for the player to move, in the terms of the Job's goal. A solver is asked only about
// positions that play can reach from its starts, by one thread. It gets several parts at once only
// if they have no Grundy values, since the planner adds those itself.
class Solver {
public:
    virtual ~Solver() = default;

    // What gave the latest value.
    virtual MethodUsed method() const = 0;
    // If that was a proved law: the law, in words.
    virtual std::string law() const { return {}; }

    // Nothing if the solver does not cover the position. One from the planner covers them all.
    virtual std::optional<i64> value(Parts parts) = 0;
    // The value if it takes no search.
    virtual std::optional<i64> known(Parts parts) { return value(parts); }

    // After value() and this, enough moves have known values to show a best one. It returns a part
    // that surely has a best move, if it can tell one.
    virtual std::optional<size_t> find_best(Parts /*parts*/) { return {}; }
    // Moves to try before all others, where there are too many to walk: those that are likely to
    // leave the Grundy value `leaving` or, where the goal is another, to be best.
    virtual std::vector<Hint> hints(Parts /*parts*/, i64 /*leaving*/) { return {}; }
    // Visits each move of one position, in the order of the rules, with the Grundy value that it
    // leaves. False if it visits none, since that would be no quicker than to value each in turn.
    using VisitMove = FunctionRef<void(const Hint&, i64)>;
    virtual bool each_move(const Position& /*position*/, VisitMove /*visit*/) { return false; }

    // After value(), a number that the winner can lower with each move and the loser cannot help
    // lowering. Nothing from a solver that keeps none.
    virtual std::optional<i64> distance(Parts /*parts*/) { return {}; }
};

// Adds the Grundy values of parts, each of which has a solver for itself.
class NimSum : public Solver {
public:
    std::optional<i64> value(Parts parts) override;
    std::optional<i64> known(Parts parts) override;
    std::optional<size_t> find_best(Parts parts) override;
    std::vector<Hint> hints(Parts parts, i64 leaving) override;

private:
    virtual Solver& solver_of(const Position& part) = 0;
};

Verdict make_verdict(i64 value, Goal goal, bool with_grundy);

// The two list their values in the same order.
constexpr Result result_of(Outcome ending) { return static_cast<Result>(ending); }
constexpr Outcome ending_of(Result result) { return static_cast<Outcome>(result); }
static_assert(result_of(Outcome::None) == Result::Continue &&
              result_of(Outcome::Win) == Result::Win && result_of(Outcome::Loss) == Result::Loss &&
              result_of(Outcome::Draw) == Result::Draw);

}  // namespace whowins::solve
