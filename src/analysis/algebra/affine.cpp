#include "analysis/algebra/affine.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

using Piece = AffineReader::Piece;
using Pieces = std::vector<Piece>;

constexpr i128 kMaxTermFactor = i128{1} << 20;
constexpr i128 kLargestConstant = i128{1} << 90;
constexpr size_t kMaxRegions = size_t{1} << 17;
constexpr const char* kNotLinear = "a move is not linear in the heap";

i128 magnitude(i128 number) { return number < 0 ? -number : number; }

i64 small(i128 factor) {
    if (magnitude(factor) > kMaxTermFactor) throw Unproved{"a factor is too large"};
    return static_cast<i64>(factor);
}

void need_few(size_t count) {
    if (count > kMaxRegions) throw Unproved{"the moves have too many cases"};
}

bool restrict_all(Region& region, const Region& more) {
    return std::ranges::all_of(more, [&](const HeapForm& one) { return restrict(region, one); });
}

Piece opposite_of(Piece piece) {
    piece.numerator = HeapForm::of_number(piece.divisor - 1).minus(piece.numerator);
    return piece;
}

Piece sum(const Piece& a, const Piece& b) {
    if (a.divisor > 1 && b.divisor > 1) throw Unproved{kNotLinear};
    return {{}, a.numerator.times(b.divisor).plus(b.numerator, a.divisor), a.divisor * b.divisor};
}

i128 constant_of(const Piece& piece) {
    if (!piece.numerator.is_constant()) throw Unproved{kNotLinear};
    return floor_div(piece.numerator.constant, piece.divisor);
}

Piece product(const Piece& a, const Piece& b) {
    if (!b.numerator.is_constant() && a.numerator.is_constant()) return product(b, a);
    if (a.divisor > 1) throw Unproved{kNotLinear};
    return {{}, a.numerator.times(small(constant_of(b)))};
}

Piece quotient(const Piece& a, i128 divisor) {
    if (divisor <= 0) throw Unproved{kNotLinear};
    return {{}, a.numerator, small(i128{small(divisor)} * a.divisor)};
}

template <class Combine>
Pieces combined(const Pieces& firsts, const Pieces& seconds, const Combine& combine) {
    need_few(firsts.size() * seconds.size());
    Pieces made;
    for (const Piece& first : firsts) {
        for (const Piece& second : seconds) {
            Piece piece = combine(first, second);
            piece.region = first.region;
            if (restrict_all(piece.region, second.region)) made.push_back(std::move(piece));
        }
    }
    return made;
}

// Where the number is at least `low` and at most `high`. A null one is no bound.
Regions between(const Pieces& pieces, std::optional<i128> low, std::optional<i128> high) {
    Regions made;
    for (auto [region, numerator, divisor] : pieces) {
        if (low && !restrict(region, numerator.minus(HeapForm::of_number(*low * divisor))))
            continue;
        if (high &&
            !restrict(region, HeapForm::of_number((*high + 1) * divisor - 1).minus(numerator)))
            continue;
        made.push_back(std::move(region));
    }
    return made;
}

Regions& operator+=(Regions& regions, Regions&& more) {
    need_few(regions.size() + more.size());
    std::ranges::move(more, std::back_inserter(regions));
    return regions;
}

Regions unite(Regions a, Regions b) { return std::move(a += std::move(b)); }

Regions zero(const Pieces& pieces, bool wanted) {
    return wanted ? between(pieces, 0, 0) : unite(between(pieces, {}, -1), between(pieces, 1, {}));
}

Regions at_least(const Pieces& pieces, i128 low, bool wanted) {
    return wanted ? between(pieces, low, {}) : between(pieces, {}, low - 1);
}

}  // namespace

HeapForm HeapForm::of_variable(int variable) {
    HeapForm made;
    made.factors.at(variable) = 1;
    return made;
}

HeapForm HeapForm::plus(const HeapForm& other, i128 times) const {
    HeapForm made = of_number(constant + small(times) * other.constant);
    if (magnitude(made.constant) > kLargestConstant) throw Unproved{"a number is too large"};
    for (int i = 0; i < kVariables; ++i)
        made.factors[i] = small(factors[i] + times * other.factors[i]);
    return made;
}

HeapForm HeapForm::with(int variable, const HeapForm& value) const {
    return plus(value.minus(of_variable(variable)), factors.at(variable));
}

bool restrict(Region& region, HeapForm affine) {
    i64 divisor = 0;
    for (const i64 factor : affine.factors) divisor = std::gcd(divisor, factor);
    if (divisor == 0) return affine.constant >= 0;
    for (i64& factor : affine.factors) factor /= divisor;
    if (divisor > 1) affine.constant = floor_div(affine.constant, divisor);
    HeapForm* parallel = nullptr;
    for (HeapForm& other : region) {
        if (other.factors == affine.factors) parallel = &other;
        const HeapForm width = other.plus(affine);
        if (width.is_constant() && width.constant < 0) return false;
    }
    if (parallel == nullptr) {
        region.push_back(affine);
    } else {
        parallel->constant = std::min(parallel->constant, affine.constant);
    }
    return true;
}

Regions intersect(const Regions& a, const Regions& b) {
    need_few(a.size() * b.size() / 8);
    Regions made;
    for (const Region& first : a) {
        for (const Region& second : b) {
            Region both = first;
            if (restrict_all(both, second)) made.push_back(std::move(both));
        }
    }
    need_few(made.size());
    return made;
}

bool AffineReader::is_known(const Expr& expr) const {
    return !expr.reads_state &&
           std::ranges::none_of(expr.locals, [&](int slot) { return variables_.contains(slot); });
}

Pieces AffineReader::difference(const Expr& a, const Expr& b) {
    return combined(number(a), number(b),
                    [](const Piece& x, const Piece& y) { return sum(x, opposite_of(y)); });
}

Pieces AffineReader::either(const Regions& first_where, const Expr& first,
                            const Regions& second_where, const Expr& second) {
    Pieces made;
    const auto add = [&](const Regions& regions, const Expr& expr) {
        if (regions.empty()) return;
        for (const Piece& piece : number(expr)) {
            for (Region& region : intersect(regions, {piece.region}))
                made.push_back({std::move(region), piece.numerator, piece.divisor});
        }
        need_few(made.size());
    };
    add(first_where, first);
    add(second_where, second);
    return made;
}

Pieces AffineReader::number(const Expr& expr) {
    evaluator_.meter().spend();
    if (is_known(expr)) return {{{}, HeapForm::of_number(evaluator_.number(expr))}};
    if (expr.op == Op::Local) return {{{}, HeapForm::of_variable(variables_.at(expr.slot))}};
    if (expr.op == Op::State) return {{{}, HeapForm::of_variable(0).times(sign_)}};
    const auto of_both = [&](const auto& combine) {
        return combined(number(expr.arg(0)), number(expr.arg(1)), combine);
    };
    switch (expr.op) {
        case Op::Add: return of_both(sum);
        case Op::Subtract: return difference(expr.arg(0), expr.arg(1));
        case Op::Negate: return difference(*make_int(0), expr.arg(0));
        case Op::Multiply: return of_both(product);
        case Op::Divide:
            return of_both(
                [](const Piece& a, const Piece& b) { return quotient(a, constant_of(b)); });
        case Op::ShiftRight:
            return of_both([](const Piece& a, const Piece& b) {
                const i128 bits = constant_of(b);
                return quotient(a, bits >= 0 && bits < 64 ? i128{1} << bits : 0);
            });
        case Op::Abs: {
            const Pieces inner = number(expr.arg(0));
            return either(at_least(inner, 0, true), expr.arg(0), at_least(inner, 0, false),
                          *make(Op::Negate, kInt, expr.span, expr.args));
        }
        case Op::MinOfTwo:
        case Op::MaxOfTwo: {
            const Pieces lead = difference(expr.arg(0), expr.arg(1));
            const bool is_max = expr.op == Op::MaxOfTwo;
            return either(at_least(lead, 0, is_max), expr.arg(0), at_least(lead, 0, !is_max),
                          expr.arg(1));
        }
        case Op::Choose:
            return either(where(expr.arg(0), true), expr.arg(1), where(expr.arg(0), false),
                          expr.arg(2));
        default: throw Unproved{kNotLinear};
    }
}

Regions AffineReader::membership(const Expr& collection, const Expr& element, bool wanted) {
    if (collection.op == Op::Range) {
        Regions above = at_least(difference(element, collection.arg(0)), 0, wanted);
        Regions below = at_least(difference(collection.arg(1), element), 0, wanted);
        return wanted ? intersect(above, below) : unite(std::move(above), std::move(below));
    }
    if (!is_known(collection)) throw Unproved{kNotLinear};
    std::vector<i64> members;
    evaluator_.walk(collection, [&](const Value& member) {
        members.push_back(member.number());
        need_few(members.size());
        return true;
    });
    std::ranges::sort(members);
    const Pieces pieces = number(element);
    Regions made;
    std::optional<i128> gap_begin;
    for (const i64 member : members) {
        made +=
            wanted ? between(pieces, member, member) : between(pieces, gap_begin, i128{member} - 1);
        gap_begin = i128{member} + 1;
    }
    if (!wanted) made += between(pieces, gap_begin, {});
    return made;
}

Regions AffineReader::where(const Expr& condition, bool wanted) {
    if (is_known(condition)) return Regions(evaluator_.holds(condition) == wanted ? 1 : 0);
    const Op op = condition.op;
    if (op == Op::Not) return where(condition.arg(0), !wanted);
    if (op == Op::And || op == Op::Or) {
        // The second is read only if the first can leave it to decide.
        const bool decisive = op == Op::Or;
        const Regions open = where(condition.arg(0), !decisive);
        Regions second = open.empty() ? Regions() : where(condition.arg(1), wanted);
        return wanted == decisive ? unite(where(condition.arg(0), wanted), std::move(second))
                                  : intersect(open, second);
    }
    if (op == Op::Choose) {
        const auto branch = [&](bool taken) {
            const Regions open = where(condition.arg(0), taken);
            return open.empty() ? open
                                : intersect(open, where(condition.arg(taken ? 1 : 2), wanted));
        };
        return unite(branch(true), branch(false));
    }
    if (op == Op::Contains && condition.arg(1).type.is_number())
        return membership(condition.arg(0), condition.arg(1), wanted);
    if (!is_comparison(op) || !condition.arg(0).type.is_number()) throw Unproved{kNotLinear};
    const Pieces gap = difference(condition.arg(1), condition.arg(0));
    if (op == Op::Equal || op == Op::NotEqual) return zero(gap, wanted == (op == Op::Equal));
    return at_least(gap, op == Op::Less ? 1 : 0, wanted);
}

Regions AffineReader::where_all(Regions regions, std::span<const ExprPtr> conditions) {
    for (const ExprPtr& condition : conditions) {
        if (regions.empty()) break;
        regions = intersect(regions, where(*condition));
    }
    return regions;
}

}  // namespace whowins::analysis
