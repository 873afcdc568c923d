// Sets of tuples of natural numbers, as minimal automata that read their digits in step, from the
// highest. Leading zeros change nothing, and digits that are no number's get the label 0.
#pragma once

#include <map>
#include <optional>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "laws/digits/numeration.hpp"
#include "rules/lang/expr.hpp"

namespace whowins::laws {

// A number for each variable, by its slot.
using Tuple = std::map<int, i64>;

struct Dfa {
    // The slots of its variables, ascending. A letter has a digit of each, the first one highest.
    std::vector<int> tracks;
    std::vector<int> next;    // For each state, for each letter. The start is state 0.
    std::vector<int> labels;  // Of the states. A set has 1 for its members, and else 0.

    int letters() const { return static_cast<int>(next.size() / labels.size()); }
    int step(int state, int letter) const {
        return next[(state * next.size() / labels.size()) + letter];
    }
    // The state from which every label is 0, or -1.
    int dead() const;
    bool is_empty() const { return dead() == 0; }
    bool operator==(const Dfa&) const = default;
};

// Its functions throw Unproved where an automaton would be too large.
class Automata {
public:
    // It keeps the references.
    Automata(const Numeration& numeration, Meter& meter) : numeration_(numeration), meter_(meter) {}

    const Numeration& numeration() const { return numeration_; }
    Meter& meter() const { return meter_; }
    int letters_for(size_t tracks) const;
    // The digit of each of so many tracks.
    std::vector<int> digits_in(int letter, size_t tracks) const;

    Dfa everything(const std::vector<int>& tracks) const;
    Dfa only(const Tuple& tuple) const;
    // Where the constant plus the sum of factor * variable is 0, or else at most 0.
    Dfa linear(const Tuple& factors, i64 constant, bool is_equation) const;
    // In base 2, where the third variable is what the operator makes of the first two.
    Dfa bitwise(Op op, const std::vector<int>& slots) const;

    Dfa both(const Dfa& a, const Dfa& b) const;
    Dfa combined(const Dfa& a, const Dfa& b, FunctionRef<int(int, int)> label) const;
    Dfa for_some(int slot, const Dfa& set) const;
    // With these variables, which are different, in the places of its own.
    Dfa renamed(const Dfa& dfa, const std::vector<int>& slots) const;
    // One of the shortest members. Nothing if there is none that fits in ints.
    std::optional<Tuple> member(const Dfa& set) const;

private:
    Dfa product(const Dfa& a, const Dfa& b, bool needs_both,
                FunctionRef<int(int, int)> label) const;
    // For each letter over `from`, that over `to`, with 0 for a track that `from` lacks.
    std::vector<int> translation(const std::vector<int>& from, const std::vector<int>& to) const;
    template <class Key, class Hash, class Expand>
    Dfa explore(const std::vector<int>& tracks, const Key& start, const Expand& expand) const;
    Dfa minimal(const Dfa& dfa) const;

    const Numeration& numeration_;
    Meter& meter_;
};

}  // namespace whowins::laws
