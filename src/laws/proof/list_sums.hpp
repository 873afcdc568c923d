// A sum or a xor over a list that a move has changed, in terms of those over the list as it was.
#pragma once

#include <optional>

#include "laws/proof/terms.hpp"

namespace whowins::laws {

// What is added to the variable in the index. It looks through `min` and `max`, so it is only a
// hint unless the index is that very sum.
std::optional<Term> offset_in(TermStore& terms, const Term& index, const Term& variable);
// By its form alone.
bool is_never_negative(const Term& number);

// The range of a loop is cut wherever the body tests the index. In each piece the body is then a
// term of the old list, whose sum is the difference of two values of a new function: its sums from
// the index 0 on. The elements that the move has touched are taken one by one.
class ListSums {
public:
    // All its loops have this variable, and no guard or fold. It keeps the reference.
    ListSums(TermStore& terms, Term index) : t_(terms), index_(std::move(index)) {}

    // `op` is Sum or Xor. Throws Unproved.
    Term value_of(Op op, const Loop& loop);
    // Whether the latest loop fell into several long pieces, as after a move that shifts elements.
    bool was_cut() const { return long_pieces_ > 1; }
    bool owns(const Term& function) const;
    // About its functions, at the ends of the pieces and at the elements that are read.
    // `is_natural` gives the condition that a loop's body is never negative.
    TermList facts(const TermList& reads, FunctionRef<Term(const Loop&)> is_natural);

private:
    // The indices that are at least each of `lows`, and below each of `highs`.
    struct Piece {
        TermList lows;
        TermList highs;
    };
    struct Function {
        Term variable;
        Loop loop;  // Its body, over the first piece that had it.
        TermList points;
        std::vector<std::pair<Term, Term>> spans = {};  // The bounds of its pieces.
    };

    Term over(Op op, const Piece& piece, const Term& body);
    Term one_by_one(Op op, const Piece& piece, const Term& body);
    Term cut_at(Op op, const Piece& piece, const Term& body, const Term& test);
    Term aligned(Op op, Piece piece, Term body);
    Term by_parity(const Piece& piece, const Term& body);
    Term by_addends(const Piece& piece, const Term& body, bool only_even);
    Term by_function(const Piece& piece, const Term& body);

    Term sum_below(const Function& function, const Term& point);
    Term has(const Piece& piece, const Term& index);
    std::pair<Term, Term> ends_of(const Piece& piece);
    Term replaced(const Term& body, const Term& part, const Term& by);
    Term at(const Term& body, const Term& index) {
        return t_.simplified(t_.substitute(body, {{index_->slot, index}}));
    }
    // Its factor in the number, if that is a sum in which it has no other part; or else 0.
    i64 slope_of(const Term& number) const;

    TermStore& t_;
    Term index_;
    int pieces_ = 0;
    int cuts_ = 0;
    int long_pieces_ = 0;
    // While it is set, each piece is taken to reach from its latest bounds, on these conditions.
    std::optional<TermList> assumed_;
    std::vector<Function> functions_;
    std::map<Term, Term> nim_sums_;
};

}  // namespace whowins::laws
