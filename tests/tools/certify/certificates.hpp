#pragma once

#include <string>

#include "support/ask.hpp"

namespace whowins::testing {

struct Proof {
    Verdict verdict;
    std::string text;
};

// Solves the game, or the sum, and certifies the answer.
Proof prove_answer(const std::string& rules, const Words& inputs,
                   const JobOptions& options = interpreted(), u64 positions = 100'000);
Proof prove_sum(const std::vector<std::pair<std::string, Words>>& games,
                const JobOptions& options = interpreted());

// The claim that it proves; or else "rejected: " or "unread: ", and the whole message.
std::string verdict_on(std::string_view certificate);

// The text with its checksum line added or mended.
std::string sealed(std::string text);
// Sealed. Needs: `old` is in the text.
std::string edited(std::string certificate, const std::string& old, const std::string& fresh);
// Sealed. `rest` runs from the inputs to the last entry.
std::string by_hand(const std::string& rules, const std::string& rest);

}  // namespace whowins::testing
