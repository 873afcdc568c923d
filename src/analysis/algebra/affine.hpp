// Conditions and numbers as linear inequalities over a heap and a few choices. Unlike interval
// analysis, this holds for heaps of every size.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "rules/eval/evaluator.hpp"

namespace whowins::analysis {

// constant + the sum of factor * variable. Variable 0 is the heap. Arithmetic throws Unproved if a
// number grows too large.
struct HeapForm {
    static constexpr int kVariables = 4;

    std::array<i64, kVariables> factors = {};
    i128 constant = 0;

    static HeapForm of_number(i128 number) { return {{}, number}; }
    static HeapForm of_variable(int variable);

    bool operator==(const HeapForm&) const = default;
    bool is_constant() const { return factors == decltype(factors){}; }
    // this + times * other.
    HeapForm plus(const HeapForm& other, i128 times = 1) const;
    HeapForm minus(const HeapForm& other) const { return plus(other, -1); }
    HeapForm times(i128 factor) const { return HeapForm().plus(*this, factor); }
    // With `value` in the place of the variable. It may read that variable.
    HeapForm with(int variable, const HeapForm& value) const;
};

// Where all of them are at least 0.
using Region = std::vector<HeapForm>;
// Where any of them holds.
using Regions = std::vector<Region>;

// Adds `affine >= 0` in its lowest terms. False if the region is then plainly empty.
bool restrict(Region& region, HeapForm affine);
Regions intersect(const Regions& a, const Regions& b);

// Throws Unproved for whatever is not linear, apart from min, max, abs, conditional expressions
// and one division by a constant.
class AffineReader {
public:
    // In the region, the value is floor(numerator / divisor).
    struct Piece {
        Region region;
        HeapForm numerator;
        i64 divisor = 1;
    };

    // The game's one number is `sign` times the heap. The evaluator has the locals that are not
    // variables.
    AffineReader(Evaluator& evaluator, int sign) : evaluator_(evaluator), sign_(sign) {}

    // From local slots to variables.
    std::map<int, int>& variables() { return variables_; }

    std::vector<Piece> number(const Expr& expr);
    // Where the condition is `wanted`.
    Regions where(const Expr& condition, bool wanted = true);
    // The part of `regions` where all the conditions hold.
    Regions where_all(Regions regions, std::span<const ExprPtr> conditions);

private:
    bool is_known(const Expr& expr) const;
    std::vector<Piece> either(const Regions& first_where, const Expr& first,
                              const Regions& second_where, const Expr& second);
    std::vector<Piece> difference(const Expr& a, const Expr& b);
    Regions membership(const Expr& collection, const Expr& element, bool wanted);

    Evaluator& evaluator_;
    int sign_;
    std::map<int, int> variables_;
};

}  // namespace whowins::analysis
