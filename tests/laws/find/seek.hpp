// Asks about laws as the commands do.
#pragma once

#include "laws/find/find.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {

// The text of a game under tests/games, such as "laws/bash".
std::string rules_of(const std::string& name);

// With no compiler, so that only what is tested takes time.
JobOptions uncompiled(bool grundy = false);

Finding seek_law(const std::string& rules, const Words& inputs = {},
                 const JobOptions& options = uncompiled(), double seconds = 60);
Finding seek_claim(const std::string& rules, const std::string& claim,
                   const JobOptions& options = uncompiled(), double seconds = 60);
Answer ask_with_laws(const std::string& rules, const Words& inputs,
                     const JobOptions& options = uncompiled(), Wishes wishes = {},
                     const Limits& limits = {});

}  // namespace whowins::testing
