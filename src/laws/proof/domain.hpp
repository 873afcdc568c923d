// A guess at conditions that hold wherever play can go. It begins as the `require` lines, is
// loosened where play leaves them, and is tightened where it lets in positions that spoil a proof.
#pragma once

#include "laws/proof/samples.hpp"

namespace whowins::laws {

class Domain {
public:
    // It keeps all four references.
    Domain(TermStore& terms, const Model& model, const Samples& samples, const TermList& forms);

    Term condition() const { return terms_.all(conditions_); }

    // Loosens or drops the conditions that a sample breaks. False if there is none.
    bool refit();
    // False if it drops none.
    bool drop_if(FunctionRef<bool(const Term&)> is_wrong) {
        return std::erase_if(conditions_, is_wrong) > 0;
    }
    // Adds a condition that the samples meet and the point does not. False if none is found.
    bool exclude(const Valuation& point);

private:
    // Null if no round number will do.
    Term loosened(const Term& low, const Term& high) const;
    Term loosened_for_all(const Term& condition) const;
    Term congruence(const Term& form) const;

    TermStore& terms_;
    const Model& model_;
    const Samples& samples_;
    const TermList& forms_;
    TermList conditions_;
};

}  // namespace whowins::laws
