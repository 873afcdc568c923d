#pragma once

#include <optional>

#include "rules/eval/position.hpp"

namespace whowins {

// A move, by its index in the rules and the values of its first choices.
struct ChosenMove {
    size_t move = 0;
    std::vector<Value> choices;
};

// A filled table of a special shape.
class Kernel {
public:
    virtual ~Kernel() = default;

    // Nothing if the table does not have it. Needs: play can reach the position from a start.
    virtual std::optional<i64> value(const Position& position) = 0;
    // The same, but nothing if it would take a search.
    virtual std::optional<i64> known(const Position& position) { return value(position); }
    // See Engine::find_best().
    virtual void find_best(const Position& /*position*/) {}
    // Where the moves are too many to walk, one that leaves this Grundy value, or else a loss.
    virtual std::optional<ChosenMove> move_to(const Position& /*position*/, i64 /*value*/) {
        return {};
    }
};

}  // namespace whowins
