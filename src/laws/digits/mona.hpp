// A proof by automata as a file for MONA, which decides it again with automata of its own.
#pragma once

#include <string>

#include "laws/digits/sentences.hpp"

namespace whowins::laws {

struct Denied {
    std::string statement;  // What holds, as a clause.
    SentencePtr exceptions;
};

// The file says that no position, whose variables are the slots, is an exception.
std::string mona_file(const TermStore& terms, const std::vector<int>& slots,
                      const std::vector<Denied>& claims, const Decider& decider);

}  // namespace whowins::laws
