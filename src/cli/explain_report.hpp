// What --explain and --tree add to `solve`.
#pragma once

#include "cli/console.hpp"
#include "cli/explain_request.hpp"
#include "cli/request.hpp"
#include "play/strategy.hpp"

namespace whowins::cli {

// Throws InputError if the options do not go together, or the tree cannot be written.
void check_explain_request(const Request& whole);

play::Strategy find_explanation(const ExplainRequest& request, Analyst& analyst,
                                const Answer& answer);
void write_tree(const ExplainRequest& request, Analyst& analyst, const Answer& answer,
                Console& console);

}  // namespace whowins::cli
