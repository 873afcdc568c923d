#pragma once

#include <string>
#include <vector>

#include "laws/proof/prove.hpp"
#include "support/layers.hpp"

namespace whowins::testing {

using namespace laws;

struct Attempt {
    std::string rules;
    std::string law;
    bool grundy = false;
    std::vector<std::string> inputs = {};
    double seconds = 60;
};

Proof attempt(const Attempt& what, const Limits& limits = {});

// The text of a game under tests/games, such as "laws/bash".
std::string test_game(const std::string& name);

// What is wrong with the law or the strategy at this start, by plain search; empty if nothing is,
// and if the rules refuse the start.
std::string fault_at(const Attempt& what, const Proof& proof,
                     const std::vector<std::string>& start);

}  // namespace whowins::testing
