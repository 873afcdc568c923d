// The table of a game of one number that is no heap game.
#pragma once

#include "laws/find/periodic_words.hpp"
#include "laws/law/family.hpp"
#include "whowins/question.hpp"

namespace whowins::survey {

// Values the starts up to `bound`. The finding is `guess` if that is a conjecture and fits them
// all; else the period that they seem to have, if any. It is never Proved. Nothing unless one input
// is free, an int. An error of the rules ends the table, as a limit does.
std::optional<TableFinding> check_by_table(const Rules& rules, std::vector<std::string> inputs,
                                           Options options, const Limits& limits,
                                           const Finding& guess, i64 bound);

}  // namespace whowins::survey
