// Changes to a Program that keep its moves, their order and names, its values and its errors.
// Each returns what it did, in sentences for --stats.
#pragma once

#include <string>
#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

// A state variable that no move changes becomes a constant. This and the next change the slots of
// the state, and so do nothing where symmetries are declared.
std::vector<std::string> fix_unchanged_state(Program& program);

// A list or a str that only loses its ends becomes a constant, and one or two numbers of state.
std::vector<std::string> index_list_ends(Program& program);

// A choice whose guard says that it divides something, or is a multiple of it, skips the rest of
// its range.
std::vector<std::string> walk_divisors(Program& program);

// A choice whose guard bounds it from above, as in `k <= n` or `k * k <= n`, stops there.
std::vector<std::string> cut_ranges(Program& program);
// A guard that does not read the choice lets all of its range through, or none of it.
std::vector<std::string> gate_ranges(Program& program);

// What a move works out from a collection of the position alone, such as `max(piles)`, is worked
// out once for the position, and not for each choice.
std::vector<std::string> hoist_from_moves(Program& program);

// What never changes during play is worked out once, when it is first needed.
std::vector<std::string> keep_fixed_values(Program& program);

}  // namespace whowins::analysis
