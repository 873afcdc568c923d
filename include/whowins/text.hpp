// Answers as the command line prints them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "whowins/answers.hpp"
#include "whowins/explanation.hpp"
#include "whowins/options.hpp"
#include "whowins/values.hpp"

#pragma GCC visibility push(default)
namespace whowins {

// Hears a text piece by piece.
using Print = std::function<void(std::string_view)>;

// "take(1)", or in a sum "take(1) in game 2".
std::string move_text(const Answer& answer, const std::string& name, std::size_t game);
// The answer's game of best play, a move to a line. `is_cut` says that it may go on.
std::string line_text(const Answer& answer, bool is_cut = false);

// Each prints one JSON object of docs/cli.md, with no line end.
void print_json(const Answer& answer, Wishes wishes, const std::optional<Explanation>& explanation,
                const Print& print);
void print_json(const Finding& finding, const Print& print);
void print_json(const Valuation& valuation, Wishes wishes, const Print& print);
void print_json(const Quotient& quotient, const Print& print);

}  // namespace whowins
#pragma GCC visibility pop
