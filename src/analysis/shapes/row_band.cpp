#include "analysis/shapes/row_band.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kFewValues = 16;
constexpr size_t kMaxTests = 64;
constexpr Affine kOne{0, 0, 1};

}  // namespace

void RowBand::begin(i64 first_row) {
    first_row_ = first_row;
    last_row_ = kMaxIntervalRows;
    branches_.clear();
    next_path();
}

bool RowBand::next_path() {
    depth_ = 0;
    tests_.clear();
    settled_.clear();
    while (!branches_.empty() && ++branches_.back().taken == branches_.back().count)
        branches_.pop_back();
    return !branches_.empty();
}

i64 RowBand::branch(i64 count) {
    assert(count > 0);
    if (depth_ == branches_.size()) branches_.push_back({0, count});
    return branches_[depth_++].taken;
}

int RowBand::condition() {
    int all = kNoTerm;
    for (const auto [term, holds] : tests_) {
        const int one = holds ? term : terms_.operation(Op::Equal, term, terms_.of({}));
        all = all == kNoTerm ? one : terms_.operation(Op::BitAnd, all, one);
    }
    return all;
}

// Within a row, an affine number is least in the first column or in the last.
bool RowBand::is_never_negative(const Affine& number) {
    const i64 slope = number.per_row + std::min<i64>(number.per_column, 0);
    if (slope * first_row_ + number.constant < 0) return false;
    if (slope < 0) last_row_ = std::min(last_row_, number.constant / -slope);
    return true;
}

std::optional<bool> RowBand::compare(Op op, const Affine& a, const Affine& b) {
    const Affine rise = b.plus(a, -1);
    const Affine fall = a.plus(b, -1);
    if (op == Op::Less || op == Op::LessEqual) {
        if (is_never_negative(op == Op::Less ? rise.plus(kOne, -1) : rise)) return true;
        if (is_never_negative(op == Op::Less ? fall : fall.plus(kOne, -1))) return false;
        return {};
    }
    if (is_never_negative(rise.plus(kOne, -1)) || is_never_negative(fall.plus(kOne, -1)))
        return op == Op::NotEqual;
    if (is_never_negative(rise) && is_never_negative(fall)) return op == Op::Equal;
    return {};
}

int RowBand::term_of(const RowNumber& number) {
    if (number.term == kNoTerm) return terms_.of(number.affine);
    if (number.affine.is_constant() && number.affine.constant == 0) return number.term;
    return terms_.operation(Op::Add, terms_.of(number.affine), number.term);
}

RowNumber RowBand::without_settled(const RowNumber& number) const {
    for (const auto& [term, value] : settled_) {
        if (term == number.term) return {number.affine.plus(kOne, value)};
    }
    return number;
}

RowNumber RowBand::sum(Op op, const RowNumber& a, const RowNumber& b) {
    RowNumber result{a.affine.plus(b.affine, op == Op::Add ? 1 : -1), a.term};
    if (b.term != kNoTerm) {
        result.term = a.term == kNoTerm && op == Op::Add
                          ? b.term
                          : terms_.operation(op, term_of({{}, a.term}), b.term);
    }
    if (result.term != kNoTerm) term_of(result);  // This shows that it fits.
    return result;
}

RowNumber RowBand::apply(Op op, RowNumber a, RowNumber b) {
    if (op == Op::Not) return apply(Op::Equal, a, {});
    if (op == Op::Negate) return apply(Op::Subtract, {}, a);
    a = without_settled(a);
    b = without_settled(b);
    if (a.is_constant() && b.is_constant())
        return RowNumber::of(RowTerms::calculate(op, a.affine.constant, b.affine.constant));
    if (op == Op::Add || op == Op::Subtract) return sum(op, a, b);

    const bool compares = is_of_kind(op, Operator::Kind::Comparison, Operator::Kind::Extreme);
    // A step that is held against an index has to be known, or no path would end with the list.
    if (compares && !(a.affine.is_constant() && b.affine.is_constant())) {
        if (has_few_values(a.term)) a = {settle(a)};
        if (has_few_values(b.term)) b = {settle(b)};
    }
    if (a.term == kNoTerm && b.term == kNoTerm) {
        if (op == Op::Multiply && a.is_constant()) std::swap(a, b);
        if (op == Op::Multiply && b.is_constant())
            return {Affine().plus(a.affine, b.affine.constant)};
        if (op == Op::Modulo && a.is_constant()) {
            const Affine wrapped = a.affine.plus(b.affine, a.affine.constant < 0 ? 1 : 0);
            if (is_never_negative(wrapped) && compare(Op::Less, wrapped, b.affine) == true)
                return {wrapped};
        }
        if (op == Op::MinOfTwo || op == Op::MaxOfTwo) {
            if (is_never_negative(b.affine.plus(a.affine, -1))) return op == Op::MinOfTwo ? a : b;
            if (is_never_negative(a.affine.plus(b.affine, -1))) return op == Op::MinOfTwo ? b : a;
        } else if (const auto truth = compares ? compare(op, a.affine, b.affine) : std::nullopt) {
            return RowNumber::of(*truth ? 1 : 0);
        }
    }
    const int first = term_of(a);
    const int term = terms_.operation(op, first, term_of(b));
    return terms_[term].low == terms_[term].high ? RowNumber::of(terms_[term].low)
                                                 : RowNumber{{}, term};
}

bool RowBand::decide(const RowNumber& truth) {
    if (truth.is_constant()) return truth.affine.constant != 0;
    const int term = term_of(truth);
    for (const Test& test : tests_) {
        if (test.term == term) return test.holds;
    }
    if (tests_.size() == kMaxTests) throw Unproved{"a move has too many branches to analyse"};
    tests_.push_back({term, branch(2) == 0});
    return tests_.back().holds;
}

bool RowBand::has_few_values(int term) const {
    return term != kNoTerm && i128{terms_[term].high} - terms_[term].low < kFewValues;
}

i64 RowBand::value_in_first_row(int term) const {
    std::map<int, i64> values;
    const auto value = [&](const auto& self, int wanted) -> i64 {
        const RowTerm& at = terms_[wanted];
        if (at.op == Op::Literal) return at.slope * first_row_ + at.constant;
        if (!values.contains(wanted))
            values.emplace(wanted, terms_.value(at, self(self, at.first), self(self, at.second)));
        return values.at(wanted);
    };
    return value(value, term);
}

Affine RowBand::settle(const RowNumber& number) {
    const RowNumber open = without_settled(number);
    if (open.term == kNoTerm) return open.affine;
    const RowTerm term = terms_[open.term];
    i64 value = 0;
    if (has_few_values(open.term)) {
        value = term.low + branch(term.high - term.low + 1);
        tests_.push_back({terms_.operation(Op::Equal, open.term, terms_.of({0, 0, value})), true});
    } else if (term.axis == Axis::Row || term.axis == Axis::None) {
        last_row_ = first_row_;
        value = value_in_first_row(open.term);
    } else {
        throw Unproved{"an index or a step depends on the elements, and has many values"};
    }
    settled_.emplace_back(open.term, value);
    return open.affine.plus(kOne, value);
}

i64 RowBand::pin(const RowNumber& number) {
    const Affine affine = settle(number);
    if (affine.per_column != 0)
        throw Unproved{"the moves depend on where the interval lies, not just on its length"};
    if (affine.per_row != 0) last_row_ = first_row_;
    return affine.per_row * first_row_ + affine.constant;
}

}  // namespace whowins::analysis
