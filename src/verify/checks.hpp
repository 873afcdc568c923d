// The two kinds of proof. Each throws Rejected, or returns how many positions it has checked.
#pragma once

#include "verify/document.hpp"
#include "verify/referee.hpp"

namespace whowins::verify {

// The proof fails only in that play need not end.
class GoesRound : public Rejected {
public:
    using Rejected::Rejected;
};

u64 check_strategy(Referee& referee, const ClaimedValue& claim, const Entries& moves);
u64 check_values(Referee& referee, const ClaimedValue& claim, const Entries& values);

// For each strategy that proves the claim, whether its owner is to move at the start. A win is
// proved by the mover's strategy and a loss by the other's. A draw or a score takes both: each
// player can make sure of that much, so neither can get more.
std::vector<bool> owners_move_first(const ClaimedValue& claim);

}  // namespace whowins::verify
