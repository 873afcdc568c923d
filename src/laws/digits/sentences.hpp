// Formulas of arithmetic over the natural numbers, in the few forms that automata decide.
#pragma once

#include <memory>

#include "laws/digits/automata.hpp"
#include "laws/proof/terms.hpp"

namespace whowins::laws {

struct Sentence;
using SentencePtr = std::shared_ptr<const Sentence>;

struct Sentence {
    enum class Kind : u8 {
        Zero,        // The sum of `number` and factor * variable is 0.
        AtMostZero,  // The same sum is at most 0.
        Bits,        // The third of `slots` is what `op` makes of the first two.
        Level,       // The position that `slots` holds is in the level `number`.
        Not,
        And,
        Or,
        Differ,
        Some  // There are values for `slots` that make the argument true.
    };

    Kind kind;
    std::vector<SentencePtr> args = {};
    std::vector<int> slots = {};
    Tuple factors = {};
    i64 number = 0;
    Op op = Op::BitXor;
    bool reads_levels = false;
};

SentencePtr denial(const SentencePtr& sentence);
SentencePtr all_of(std::vector<SentencePtr> sentences);
SentencePtr any_of(std::vector<SentencePtr> sentences);
SentencePtr difference(const SentencePtr& a, const SentencePtr& b);
SentencePtr for_some(std::vector<int> slots, const SentencePtr& sentence);
SentencePtr in_level(i64 level, std::vector<int> slots);

// Says what conditions say wherever no variable is negative.
class SentenceMaker {
public:
    // It keeps the reference.
    explicit SentenceMaker(TermStore& terms) : terms_(terms) {}

    // Throws Unproved unless the condition is linear, but for divisions by numbers and for `^`,
    // `&` and `|`.
    SentencePtr of(const Term& condition);

private:
    SentencePtr make(const Term& condition);
    SentencePtr comparison(const Term& test);
    SentencePtr without(const Term& part, const Term& test);
    SentencePtr without_quotient(const Term& part, const Term& test);
    SentencePtr without_bits(const Term& part, const Term& test);
    Term replaced(const Term& term, const Term& part, const Term& by);

    TermStore& terms_;
    std::map<Term, SentencePtr> made_;
};

// Turns sentences into the sets of their free variables that make them true.
class Decider {
public:
    // It keeps the references.
    Decider(const Numeration& numeration, Meter& meter) : automata_(numeration, meter) {}

    const Automata& automata() const { return automata_; }
    // Throws Unproved.
    Dfa set_of(const SentencePtr& sentence);

    // The sets of positions that sentences name.
    std::vector<Dfa> levels;

private:
    Dfa make(const Sentence& sentence);

    Automata automata_;
    std::map<SentencePtr, Dfa> made_;
};

}  // namespace whowins::laws
