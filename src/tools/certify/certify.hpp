// Writes the certificate of an answer. Nothing here has to be trusted: what it makes goes through
// the checker before anyone sees it.
#pragma once

#include <string>

#include "solve/answers/sum.hpp"

namespace whowins::certify {

inline constexpr u64 kUsualPositions = 1'000'000;
inline constexpr u64 kMaxPositions = 100'000'000;

struct Certified {
    std::string text;
    bool by_values = false;  // It holds Grundy values, and not a strategy.
    u64 positions = 0;       // That the checker visits.
};

// `verdict` is what the solver has found. The limits on bytes and on work grow with `positions`,
// beyond the usual. Throws LimitError, Cancelled, or a PlayError that the proof runs into; and
// verify::Rejected if the checker does not confirm the verdict.
Certified certify(Job& job, const Inputs& inputs, const Verdict& verdict,
                  u64 positions = kUsualPositions);
Certified certify(const Sum& sum, const Verdict& verdict, u64 positions = kUsualPositions);

}  // namespace whowins::certify
