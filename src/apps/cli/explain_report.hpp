// What --explain and --tree add to `solve`.
#pragma once

#include "apps/cli/console.hpp"
#include "apps/cli/explain_request.hpp"
#include "apps/cli/request.hpp"
#include "tools/play/strategy.hpp"

namespace whowins::cli {

// Throws InputError if the options do not go together, or the tree cannot be written.
void check_explain_request(const Request& whole);

play::Strategy find_explanation(const ExplainRequest& request, Analyst& analyst,
                                const Answer& answer);
void write_tree(const ExplainRequest& request, Analyst& analyst, const Answer& answer,
                Console& console);

}  // namespace whowins::cli
