#pragma once

#include "rules/lang/program.hpp"

namespace whowins::rules {

// Reads an `expect` line. `span` is all of it after the keyword.
Expectation read_expectation(const Source& source, Span span);

}  // namespace whowins::rules
