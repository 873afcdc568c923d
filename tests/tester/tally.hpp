// How often each kernel, shortcut, comparison and construct of the language ran. A generator that
// stops reaching one would otherwise pass for ever.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tester/trial.hpp"

namespace whowins::testing::tester {

// By names such as "kernel push-sieve", "shortcut push" and "compared table".
using Tally = std::map<std::string, u64>;

// All that has to run in a long run, but for the shapes and the language.
std::vector<std::string> required_names();

// Such as "kernel memo" or "native memo".
std::string name_of(MethodUsed method);

// What an answer, and the facts that --stats would print, show to have run.
std::set<std::string> signs_in(const Trial& trial, const std::set<MethodUsed>& methods,
                               const std::vector<Fact>& facts);

// The constructs and built-in functions of the language, as "language ...": all, and those that
// the rules use.
std::vector<std::string> language_names();
std::set<std::string> language_in(const std::string& rules);

}  // namespace whowins::testing::tester
