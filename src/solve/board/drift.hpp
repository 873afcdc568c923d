// What can become of each cell, whatever the others hold. On most boards a cell only goes one way:
// it is filled and stays so, or a heap shrinks.
#pragma once

#include <optional>

#include "solve/board/cubes.hpp"
#include "solve/board/ground.hpp"

namespace whowins::solve::board {

// For each code of the cell `source`, the codes that a change may leave in its own cell.
std::vector<Codes> outcomes_by(const Ground& ground, const GroundMove::Change& change, int source);

class Drift {
public:
    explicit Drift(const Ground& ground);

    // Holds wherever this literal may yet come to hold. Where it fails, it fails for good.
    Literal live(const Literal& literal) const;
    Cube live(const Cube& cube) const;

    // A code that every code of the cell may come to, and that no move changes.
    std::optional<int> sink(int cell) const { return sinks_[cell]; }
    // Whether every move takes some cell to a value from which it never comes back.
    bool surely_ends() const { return surely_ends_; }

private:
    std::vector<std::vector<Codes>> reach_;  // By cell and code. A code reaches itself.
    std::vector<std::optional<int>> sinks_;
    bool surely_ends_ = true;
};

}  // namespace whowins::solve::board
