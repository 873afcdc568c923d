// A few hundred samples, and formulas worked out at all of them at once.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <optional>
#include <vector>

#include "laws/guess/candidate.hpp"
#include "laws/guess/evidence.hpp"

namespace whowins::laws {

inline constexpr size_t kMaxRows = 768;
// So many locals may be bound by a term of the grammar.
inline constexpr int kSpareLocals = 6;
using Rows = std::bitset<kMaxRows>;

// A term and its value in each row. It has no values if some row gives an error or overflows, and
// neither has any that is made from it.
struct Column {
    Candidate term;
    std::vector<i64> values;

    bool is_valid() const { return !values.empty(); }
};

Column combine(Op form, const Column& a, const Column& b);
Column combine(Op form, const Column& a, i64 b);
Column operator*(i64 factor, const Column& a);
template <class Other>
Column operator+(const Column& a, const Other& b) {
    return combine(Op::Add, a, b);
}
template <class Other>
Column operator-(const Column& a, const Other& b) {
    return combine(Op::Subtract, a, b);
}
template <class Other>
Column operator/(const Column& a, const Other& b) {
    return combine(Op::Divide, a, b);
}
template <class Other>
Column operator%(const Column& a, const Other& b) {
    return combine(Op::Modulo, a, b);
}
inline Column operator*(const Column& a, const Column& b) { return combine(Op::Multiply, a, b); }
inline Column operator^(const Column& a, const Column& b) { return combine(Op::BitXor, a, b); }
inline Column operator&(const Column& a, const Column& b) { return combine(Op::BitAnd, a, b); }

Column square(const Column& a);
Column combine(Op unary, const Column& a);

// The built-in functions of these names.
inline Column min(const Column& a, const Column& b) { return combine(Op::MinOfTwo, a, b); }
inline Column max(const Column& a, const Column& b) { return combine(Op::MaxOfTwo, a, b); }
inline Column gcd(const Column& a, const Column& b) { return combine(Op::Gcd, a, b); }
inline Column abs(const Column& a) { return combine(Op::Abs, a); }
inline Column isqrt(const Column& a) { return combine(Op::Isqrt, a); }
inline Column popcount(const Column& a) { return combine(Op::Popcount, a); }
inline Column bit_length(const Column& a) { return combine(Op::BitLength, a); }

template <class Test>
Rows rows_where(size_t count, const Test& test) {
    std::array<u64, kMaxRows / 64> words = {};
    for (size_t row = 0; row < count; ++row) words[row / 64] |= u64{test(row)} << row % 64;
    return std::bit_cast<Rows>(words);
}

// The rows where it is not 0.
Rows rows_of(const Column& condition);

// A collection in each row. It has no rows if one gives an error.
struct View {
    Candidate term;
    std::vector<Value> rows;

    bool is_valid() const { return !rows.empty(); }
};

// What a formula is to tell.
struct Target {
    std::function<std::optional<i64>(const Sample&)> at;  // Nothing where any value will do.
    bool is_number = false;
};
inline Target values_in(const Evidence& evidence) {
    return {[](const Sample& sample) { return sample.value; }, evidence.is_of_numbers()};
}

class Table {
public:
    // It keeps the references.
    Table(const Evidence& evidence, const std::vector<Variable>& variables,
          std::vector<const Sample*> samples, const Target& target, Meter& meter);

    const Evidence& evidence() const { return evidence_; }
    const std::vector<Variable>& variables() const { return variables_; }
    Meter& meter() const { return meter_; }
    bool is_of_numbers() const { return is_of_numbers_; }
    bool is_of_scores() const { return is_of_numbers_ && evidence_.is_of_scores(); }
    const Rows& all() const { return all_; }
    // What the law has to give.
    const Column& wanted() const { return wanted_; }

    Column column(const Variable& variable) const;
    // By the interpreter, which takes much longer than the operators above.
    Column evaluate(const Candidate& term) const;
    // The same for a collection, or for what `make` makes of another.
    View view(const Candidate& term) const { return derive({term, {}}, 0, nullptr); }
    View derive(const View& parent, int cost,
                const std::function<ExprPtr(const ExprPtr&)>& make) const;
    // The variables of loops over indices and over elements, in the terms of a law.
    ExprPtr index() const { return spare_local(evidence_.family().rules(), 0); }
    ExprPtr element(const Type& type = kInt) const {
        return spare_local(evidence_.family().rules(), 1, type);
    }

private:
    const Evidence& evidence_;
    const std::vector<Variable>& variables_;
    std::vector<const Sample*> samples_;
    Meter& meter_;
    Program rules_;  // With room for the spare locals.
    bool is_of_numbers_;
    Rows all_;
    Column wanted_;
};

}  // namespace whowins::laws
