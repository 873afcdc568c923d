// For a shortcut, games that trigger it and games that differ from those in one place, which makes
// the shortcut's fact false.
#pragma once

#include "random/random_game.hpp"

namespace whowins::testing {

struct Twins {
    std::string shortcut;
    std::string rules;  // With a GAP, for one of the hits or the misses.
    std::vector<std::string> inputs;
    std::string range;
    std::vector<std::string> hits;
    std::vector<std::string> misses;
    bool grundy = false;
};

RandomGame random_twin(const std::vector<Twins>& all, bool hit);

}  // namespace whowins::testing
