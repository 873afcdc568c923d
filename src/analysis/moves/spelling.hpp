// Rules as text in a standard form, which ignores the names of locals and any order that cannot
// matter. Rules with the same spelling mean the same, as long as no sum or product overflows.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

struct Renaming {
    std::pair<int, int> state = {-1, -1};   // Two state variables that exchange their names.
    std::pair<int, int> locals = {-1, -1};  // The same for two locals from outside.
    std::set<int> indices = {};             // Locals that are in range wherever they index state.
    std::set<int> distinct = {};            // Locals that all have different values.
};

// These throw Unproved if the rules are too long.
std::string spelling_of(const Program& rules, const Renaming& renaming);
std::string spelling_of(const Program& rules, const Move& move, const Renaming& renaming);

// Whether it might raise an error other than an overflow. `indices` are as in a Renaming.
bool may_fail(const Expr& expr, const std::set<int>& indices);

}  // namespace whowins::analysis
