// Guess, try to prove, learn from what fails, and guess again.
#pragma once

#include "laws/find/statements.hpp"

namespace whowins::laws {

// Keeps `found` up to date, so that it holds what there is if the Meter throws. It ends by the
// Meter's deadline, which it needs, and throws TrialOver if that stops it.
void hunt(const Inquiry& inquiry, Meter& meter, Discovery& found);

Claim claim_of(const Family& family, Formula law, bool grundy, Purpose purpose);
// The starts that the suspects of a failed proof name, from the smallest.
std::vector<Point> suspects_of(const Proof& proof, const Family& family, Meter& meter);
// Adds to the Evidence those that search can reach. Returns the rest.
std::vector<Point> visit_suspects(const std::vector<Point>& suspects, Evidence& evidence,
                                  Meter& meter);

}  // namespace whowins::laws
