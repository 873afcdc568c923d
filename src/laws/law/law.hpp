// A law, as a value. Its text is made from it for people, and is never read again.
#pragma once

#include <variant>

#include "laws/law/exact_formula.hpp"
#include "whowins/answers.hpp"

namespace whowins::laws {

// What a law gives is the Grundy value or the score, or else 1 at a loss and 0 elsewhere.
struct Law {
    // The values of one int repeat, after some exceptions.
    struct Cycle {
        ExprPtr variable;
        std::vector<i64> by_remainder;
        std::vector<std::pair<i64, i64>> exceptions;  // In ascending order, with their values.
        i64 first = 0;                                // No exception is below it.
        std::optional<i64> below = {};  // The value below `first`, if a start can be there.

        i64 at(i64 number) const;
    };

    // The state is a list, whose Grundy value is the xor of those of its heaps. The law of one heap
    // has the heap as its first state variable, and its index as the second.
    struct HeapSum {
        std::shared_ptr<const Law> one_heap;
    };

    std::variant<Formula, Cycle, HeapSum> form;
    bool gives_number = false;
    // A proof leaves no draws, but a conjecture may have seen some. If it can tell them from the
    // wins, this is true at the draws, and is over the program of its formula.
    bool has_draws = false;
    ExprPtr draws = {};
};

// A formula that is better said in words.
struct WordedLaw {
    Formula formula;
    std::string statement;
    bool has_text = false;  // Whether the rules language can say it too.
    std::optional<Automaton> automaton = {};
    std::string basis = {};  // More evidence than search gives, in a sentence after a blank.
};

// Any law as one expression over the rules. Nothing if it would have too many numbers in it.
std::optional<Formula> formula_of(const Law& law, const Program& rules);

// Works a law out at positions of the rules as they are written. For one thread.
class LawEvaluator {
public:
    // It keeps the references.
    LawEvaluator(const Law& law, Meter& meter);

    // Nothing if the value does not fit in 64 bits. Throws PlayError.
    std::optional<i64> value(const Constants& constants, const Position& position);

private:
    const Law& law_;
    std::optional<ExactFormula> formula_;
    std::unique_ptr<LawEvaluator> one_heap_;
};

}  // namespace whowins::laws
