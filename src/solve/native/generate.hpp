// Rules as C++, written against the headers of src/solve/runtime.
//
// No name, comment or string of the rules enters the text: variables are numbered, and
// collections are handed over at run time. The text does not depend on the inputs, so it is
// compiled once for all of them.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::solve {

// Which engine the rules are compiled into.
struct Entry {
    enum class Kind : u8 { Expand, Sweep };

    Kind kind = Kind::Expand;
    Goal goal = Goal::Outcome;  // These two are for a Sweep.
    int sign = 1;

    auto operator<=>(const Entry&) const = default;
};

// What the generated code asks its Host for.
struct Imports {
    std::vector<ExprPtr> literals;
    std::vector<ExprPtr> onces;  // By slot.
};

struct Generated {
    std::string text;  // A whole translation unit, which includes nothing.
    Imports imports;
};

Generated generate(const Program& program, Entry entry);

}  // namespace whowins::solve
