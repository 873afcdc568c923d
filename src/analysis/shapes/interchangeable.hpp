// Proves from the rules which parts of a position can change places without changing the game.
#pragma once

#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

// Such an exchange maps moves to moves, so it keeps every value and every distance.
struct Interchangeable {
    std::vector<int> lists;                // State variables whose elements may stand in any order.
    std::vector<std::vector<int>> groups;  // State variables that may exchange their values.

    bool covers(int slot) const;
    bool is_empty() const { return lists.empty() && groups.empty(); }
};

// The state variables that a declared symmetry assigns.
std::set<int> changed_by(const Move& symmetry);

// It looks only at the variables that the declared symmetries change, and takes nothing else from
// those declarations. It assumes that the rules are as they were written.
Interchangeable find_interchangeable(const Program& rules);

}  // namespace whowins::analysis
