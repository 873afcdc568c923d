// A formula that is being guessed, and how far it is from simple.
#pragma once

#include "laws/law/phrases.hpp"

namespace whowins::laws {

struct Candidate {
    Candidate(i64 number);
    Candidate(ExprPtr tree, int price) : expr(std::move(tree)), cost(price) {}

    ExprPtr expr;
    int cost;  // It is about one for each name, operator and small number.

    static Candidate of_truth(bool holds) { return {truth(holds), 1}; }
    static Candidate of_list(const std::vector<i64>& elements) {
        return {list_of(elements), 1 + static_cast<int>(elements.size())};
    }
    static Candidate unary(Op op, const Candidate& a, const Type& type = kInt) {
        return {make(op, type, {}, {a.expr}), 1 + a.cost};
    }
    static Candidate binary(Op op, const Candidate& a, const Candidate& b);
    static Candidate choose(const Candidate& condition, const Candidate& then,
                            const Candidate& otherwise);

    Candidate element(const Candidate& index) const {
        return {element_of(expr, index.expr), cost + index.cost};
    }
    Candidate negated() const { return {opposite(expr), cost}; }
    Candidate priced(int price) const { return {expr, price}; }
};

// The members have to ascend.
Candidate among(const Candidate& x, const std::vector<i64>& members);

inline Candidate operator+(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Add, a, b);
}
inline Candidate operator-(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Subtract, a, b);
}
inline Candidate operator*(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Multiply, a, b);
}
inline Candidate operator/(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Divide, a, b);
}
inline Candidate operator%(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Modulo, a, b);
}
inline Candidate both(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::And, a, b);
}
inline Candidate either(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Or, a, b);
}
inline Candidate equal(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Equal, a, b);
}
inline Candidate less(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::Less, a, b);
}
inline Candidate at_most(const Candidate& a, const Candidate& b) {
    return Candidate::binary(Op::LessEqual, a, b);
}

}  // namespace whowins::laws
