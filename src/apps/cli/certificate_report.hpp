// What `solve --certificate` adds to an answer.
#pragma once

#include "apps/cli/commands.hpp"

namespace whowins::cli {

// Throws InputError at once for what would otherwise fail after a long search.
void check_certificate_request(const Request& request);

// Does nothing unless one is asked for. On a failure it throws, and an older file stays as it is.
void write_certificate(const Request& request, Question::Workings& workings, const Verdict& verdict,
                       Console& console);

}  // namespace whowins::cli
