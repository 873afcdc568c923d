#pragma once

#include <set>

#include "rules/lang/program.hpp"

namespace whowins::rules {

// The variables that some expressions read, through the defs that they call too.
struct Reads {
    std::set<int> constants;
    std::set<int> state;
    bool turn = false;
    std::set<int> functions;

    void add(const Program& program, const Expr& expr);
};

// Of the endings and the moves.
Reads reads_in_play(const Program& program);

}  // namespace whowins::rules
