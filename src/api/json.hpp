// Answers as JSON objects, in the forms of docs/cli.md.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>

#include "base/function_ref.hpp"
#include "tools/play/strategy.hpp"

namespace whowins::report {

using Json = nlohmann::ordered_json;

void add_verdict(Json& object, const Verdict& verdict);
// Without its lists of moves.
Json json_of(const Answer& answer);
Json json_of(const Finding& finding);

// Hears the text piece by piece. It has no line end.
using Print = FunctionRef<void(std::string_view)>;

void print_json(const Answer& answer, Wishes wishes, const std::optional<play::Strategy>& strategy,
                Print print);
void print_json(const Finding& finding, Print print);

}  // namespace whowins::report
