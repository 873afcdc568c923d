#pragma once

#include "rules/lang/program.hpp"

namespace whowins::analysis {

// The rules of a game that is lost by being stuck, without each `lose if` line, and each `win if`
// at the end of a move, that is proved to come only where there is no move.
Program without_idle_endings(Program program);

}  // namespace whowins::analysis
