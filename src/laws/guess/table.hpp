// A few hundred samples, and formulas worked out at all of them at once.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "laws/guess/candidate.hpp"
#include "laws/guess/evidence.hpp"

namespace whowins::laws {

inline constexpr size_t kMaxRows = 768;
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

// The rows where it is not 0.
Rows rows_of(const Column& condition);

class Table {
public:
    // It keeps the references.
    Table(const Evidence& evidence, const std::vector<Variable>& variables,
          std::vector<const Sample*> samples, Meter& meter);

    const Evidence& evidence() const { return evidence_; }
    const std::vector<Variable>& variables() const { return variables_; }
    Meter& meter() const { return meter_; }
    const Rows& all() const { return all_; }
    // What the law has to give.
    const Column& wanted() const { return wanted_; }

    Column column(const Variable& variable) const;
    // By the interpreter, which takes much longer than the operators above.
    Column evaluate(const Candidate& term) const;

private:
    const Evidence& evidence_;
    const std::vector<Variable>& variables_;
    std::vector<const Sample*> samples_;
    Meter& meter_;
    Rows all_;
    Column wanted_;
};

}  // namespace whowins::laws
