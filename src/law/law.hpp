// The rule that holds for every size of a game.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "input/inputs.hpp"
#include "proof/certificate.hpp"
#include "solve/job.hpp"

namespace whowins {

enum class LawStatus : u8 { Proved, Conjecture, Refuted, None };

struct Finding {
    LawStatus status = LawStatus::None;
    // An expression of the rules language over the free inputs: true exactly at the losses or, if
    // the Job asks for Grundy values, the value. Empty where none can be stated.
    std::string law;
    std::string statement;  // The same for people, in a sentence or two.
    std::string basis;      // In a sentence or two: why it is proved, or how far it was checked.
    // Of a periodic law, both least. The preperiod is the first index of the periodic part.
    std::optional<i64> period;
    std::optional<i64> preperiod;
    // Each index before that whose value breaks the period, and its value: a Grundy value, or
    // 1 for a win and 0 for a loss.
    std::vector<std::pair<i64, i64>> exceptions;
    // Names of inputs, and their values in the rules language.
    std::vector<std::pair<std::string, std::string>> counterexample;
    Certificate certificate;  // Empty unless it is proved.
};

// Looks for at most about `seconds`, and then reports what it has. `inputs` has no ranges, and
// leaves the free inputs out. Throws InputError, MemoryError or Cancelled.
Finding find_law(Job& job, const Inputs& inputs, double seconds);

// The same for the user's own law, which may also be Refuted.
Finding check_claim(Job& job, const Inputs& inputs, const std::string& written, double seconds);

}  // namespace whowins
