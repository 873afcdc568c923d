// The birthday and the atomic weight of a canonical form.
#pragma once

#include "solve/values/canonical_forms.hpp"

namespace whowins::solve {

// The length of its longest run of moves, by either player in any order.
i64 birthday_of(const CanonicalForms& forms, Form form);

// About how many ups it is worth (Siegel, Combinatorial Game Theory, II.7). Nothing unless it is
// all-small: both players can move in each of its positions, or neither can.
class AtomicWeights {
public:
    // It keeps the reference.
    explicit AtomicWeights(CanonicalForms& forms) : forms_(forms) {}

    std::optional<Form> of(Form form);

private:
    Form last_integer(int player, const std::vector<Form>& options);

    CanonicalForms& forms_;
    std::unordered_map<Form, std::optional<Form>> known_;
};

}  // namespace whowins::solve
