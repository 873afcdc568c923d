// Values by a proved law, and hints from its strategy.
#pragma once

#include "laws/find/hunt.hpp"
#include "laws/law/exact_formula.hpp"
#include "solve/plan/valuer.hpp"

namespace whowins::laws {

// Positions and constants are those of the Job's program, and play begins at a start of the
// Theorem's family. Search values what the law does not cover. It keeps the references.
std::unique_ptr<Valuer> make_law_valuer(Job& job, const Theorem& theorem,
                                        const Constants& constants, Meter& meter);

// The law at one start after another, which may be of different games.
class LawAtStarts {
public:
    // It keeps the references.
    LawAtStarts(const Job& job, const Theorem& theorem, Meter& meter);

    // In the terms of the Job's goal, for a start of the Job's program.
    i64 value(const Constants& constants, const Position& start);
    // The same position in the rules as they are written.
    Position as_written(const Constants& constants, const Position& position);
    // What the law gives at such a position.
    i64 law_at(const Constants& constants, const Position& written);
    i64 value_for(i64 law) const;

private:
    const Job& job_;
    const Theorem& theorem_;
    Constants constants_;
    Evaluator evaluator_;
    ExactFormula law_;
};

}  // namespace whowins::laws
