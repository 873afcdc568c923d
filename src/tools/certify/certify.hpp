// Writes the certificate of an answer. Nothing here has to be trusted: what it makes goes through
// the checker before anyone sees it.
#pragma once

#include <string>

#include "solve/answers/games.hpp"
#include "whowins/certificates.hpp"

namespace whowins::tools::certify {

// `verdict` is what the solver has found. The limits on bytes and on work grow with `positions`,
// beyond the usual. Throws LimitError, Cancelled, or a PlayError that the proof runs into; and
// verify::Rejected if the checker does not confirm the verdict.
Certified certify(std::span<const GivenGame> games, const Verdict& verdict, u64 positions);

}  // namespace whowins::tools::certify
