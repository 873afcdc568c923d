// Terms as a script of SMT-LIB 2.6, and a prover's model as a point.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "laws/proof/tape.hpp"

namespace whowins::laws {

struct Assertion {
    std::string meaning;
    Term condition;
};

struct SmtScript {
    std::string text;
    std::map<std::string, int> slots;  // Of the variables, by their symbols.
    std::vector<std::string> reasons;  // Of the facts in it.
};

// Asks whether the assertions can all hold. If they can, the script is satisfiable; the converse
// fails only with an opaque term that the facts do not fix. `title` may have several lines. It has
// no facts whose reason is `left_out`.
SmtScript script_of(TermStore& terms, const std::string& title,
                    const std::vector<Assertion>& assertions,
                    const std::set<std::string>& left_out = {});

// From the `define-fun` lines of a model. A value that is missing is 0.
Valuation read_model(const SmtScript& script, std::string_view model, size_t variables);

}  // namespace whowins::laws
