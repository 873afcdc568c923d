// Answers as JSON objects, in the forms of docs/cli.md.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string_view>

#include "whowins/text.hpp"

namespace whowins {

using Json = nlohmann::ordered_json;

// With its line end.
std::string line_of(const Json& message);

void add_verdict(Json& object, const Verdict& verdict);
// Without its lists of moves.
Json json_of(const Answer& answer);
Json json_of(const Finding& finding);
Json json_of(const Valuation& valuation, bool with_moves);

}  // namespace whowins
