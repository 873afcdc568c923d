// Arithmetic on all the positions of some rows of a table of intervals at once.
//
// A question about the indices, such as whether `lo <= hi`, is answered for the band's first row,
// and the band is cut off before the first row where the answer would differ. A question whose
// answer differs within a row forks: the caller goes through the rules once for each path, and
// each path holds under a condition. No step is taken that could fail anywhere in the band.
#pragma once

#include <optional>
#include <vector>

#include "analysis/shapes/row_terms.hpp"

namespace whowins::analysis {

inline constexpr int kNoTerm = -1;

// affine + term. A constant may be any int.
struct RowNumber {
    Affine affine;
    int term = kNoTerm;

    static RowNumber of(i64 constant) { return {{0, 0, constant}}; }
    bool is_constant() const { return term == kNoTerm && affine.is_constant(); }
};

// All that it cannot do throws Unproved.
class RowBand {
public:
    explicit RowBand(RowTerms& terms) : terms_(terms) {}

    RowTerms& terms() { return terms_; }
    // Begins a band, as long as a table can be, and its first path.
    void begin(i64 first_row);
    i64 last_row() const { return last_row_; }

    // Begins the next path. False if that was the last, and then it begins the first again.
    bool next_path();
    // Each number below `count` in turn, one to a path.
    i64 branch(i64 count);
    // A term that is 1 where this path is taken and 0 elsewhere; kNoTerm if it always is.
    int condition();

    // For an operation on one number, give it twice.
    RowNumber apply(Op op, RowNumber a, RowNumber b);
    RowNumber add(const RowNumber& a, const RowNumber& b) { return apply(Op::Add, a, b); }
    RowNumber subtract(const RowNumber& a, const RowNumber& b) { return apply(Op::Subtract, a, b); }
    bool decide(const RowNumber& truth);
    bool decide(Op comparison, const RowNumber& a, const RowNumber& b) {
        return decide(apply(comparison, a, b));
    }
    // The number without a term, by a path for each value that the term can have.
    Affine settle(const RowNumber& number);
    // The number as a constant, which may cut the band down to one row.
    i64 pin(const RowNumber& number);
    int term_of(const RowNumber& number);

private:
    struct Branch {
        i64 taken;
        i64 count;
    };
    struct Test {
        int term;
        bool holds;
    };

    bool is_never_negative(const Affine& number);
    std::optional<bool> compare(Op op, const Affine& a, const Affine& b);
    RowNumber sum(Op op, const RowNumber& a, const RowNumber& b);
    RowNumber without_settled(const RowNumber& number) const;
    bool has_few_values(int term) const;
    i64 value_in_first_row(int term) const;

    RowTerms& terms_;
    i64 first_row_ = 0;
    i64 last_row_ = 0;
    std::vector<Branch> branches_;
    size_t depth_ = 0;
    std::vector<Test> tests_;
    std::vector<std::pair<int, i64>> settled_;
};

}  // namespace whowins::analysis
