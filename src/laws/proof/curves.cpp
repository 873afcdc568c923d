#include "laws/proof/curves.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/number_theory.hpp"
#include "laws/proof/tape.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxCurveSize = 200;
constexpr size_t kMaxMonomials = 24;
constexpr size_t kMaxCaseDepth = 5;
constexpr i64 kMaxFactor = 1'000'000;

// The factor of each product of atoms, which are listed by their numbers in ascending order.
using Polynomial = std::map<std::vector<size_t>, i64>;

struct TooLarge {};
struct Undecided {
    Term test;
};

bool compares_ints(const Term& term) {
    return is_comparison(term->op) && term->args[0]->type == kInt;
}

bool multiplies_unknowns(const Term& term) {
    if (term->op == Op::Multiply && !is_literal(term->args[0]) && !is_literal(term->args[1]))
        return true;
    const bool is_open = is_polynomial(term->op) || term->op == Op::Abs || compares_ints(term);
    return is_open && std::any_of(term->args.begin(), term->args.end(), multiplies_unknowns);
}

class Expander {
public:
    explicit Expander(TermStore& terms) : terms_(terms) {}

    // Throws TooLarge.
    Term compare(Op op, const Term& left, const Term& right) {
        Term test;
        try {
            return terms_.apply(op,
                                {term_of(sum(expand(left), expand(right), -1)), terms_.number(0)});
        } catch (const Undecided& undecided) {
            test = undecided.test;
        }
        if (cases_.size() == kMaxCaseDepth) throw TooLarge();
        cases_[test.get()] = true;
        const Term then = compare(op, left, right);
        cases_[test.get()] = false;
        const Term otherwise = compare(op, left, right);
        cases_.erase(test.get());
        return terms_.choose(test, then, otherwise);
    }

private:
    bool holds(const Term& test) const {
        if (!cases_.contains(test.get())) throw Undecided{test};
        return cases_.at(test.get());
    }

    // Where they are equal, either answer will do.
    bool is_below(const Term& a, const Term& b) {
        const Term reversed = terms_.less(b, a);
        return cases_.contains(reversed.get()) ? !holds(reversed) : holds(terms_.less(a, b));
    }

    Polynomial expand(const Term& term) {
        const TermList& args = term->args;
        switch (term->op) {
            case Op::Literal: return sum({}, {{{}, 1}}, term->number());
            case Op::Negate: return sum({}, expand(args[0]), -1);
            case Op::Add: return sum(expand(args[0]), expand(args[1]), 1);
            case Op::Subtract: return sum(expand(args[0]), expand(args[1]), -1);
            case Op::Multiply: return product(expand(args[0]), expand(args[1]));
            case Op::Choose: return expand(args[holds(args[0]) ? 1 : 2]);
            case Op::MinOfTwo: return expand(args[is_below(args[0], args[1]) ? 0 : 1]);
            case Op::MaxOfTwo: return expand(args[is_below(args[0], args[1]) ? 1 : 0]);
            case Op::Abs: {
                const bool flips = args[0]->op == Op::Subtract
                                       ? is_below(args[0]->args[0], args[0]->args[1])
                                       : is_below(args[0], terms_.number(0));
                return sum({}, expand(args[0]), flips ? -1 : 1);
            }
            default: break;
        }
        const size_t atom = std::find(atoms_.begin(), atoms_.end(), term) - atoms_.begin();
        if (atom == atoms_.size()) atoms_.push_back(term);
        return {{{atom}, 1}};
    }

    static Polynomial sum(Polynomial a, const Polynomial& b, i64 times) {
        for (const auto& [atoms, factor] : b) {
            const i64 total = compute(Op::Add, a[atoms], compute(Op::Multiply, factor, times));
            if (total == kUnknown || a.size() > kMaxMonomials) throw TooLarge();
            a[atoms] = total;
            if (total == 0) a.erase(atoms);
        }
        return a;
    }

    static Polynomial product(const Polynomial& a, const Polynomial& b) {
        Polynomial result;
        for (const auto& [left, factor] : a) {
            for (const auto& [right, other] : b) {
                std::vector<size_t> atoms;
                std::merge(left.begin(), left.end(), right.begin(), right.end(),
                           std::back_inserter(atoms));
                result = sum(std::move(result), {{atoms, factor}}, other);
            }
        }
        return result;
    }

    Term term_of(const Polynomial& polynomial) {
        Term total = terms_.number(0);
        for (const bool positive : {true, false}) {
            for (const auto& [atoms, factor] : polynomial) {
                if ((factor > 0) != positive) continue;
                Term monomial = terms_.number(1);
                for (const size_t atom : atoms) monomial = terms_.times(monomial, atoms_[atom]);
                total =
                    terms_.apply(positive ? Op::Add : Op::Subtract,
                                 {total, terms_.times(terms_.number(std::abs(factor)), monomial)});
            }
        }
        return total;
    }

    TermStore& terms_;
    TermList atoms_;
    std::unordered_map<const Expr*, bool> cases_;
};

// Reads a sum of products with small factors. False if it is anything else.
bool read_sum(const Term& term, i64 factor, std::vector<std::pair<Term, i64>>& products) {
    const TermList& args = term->args;
    if (factor == kUnknown || std::abs(factor) > kMaxFactor || products.size() > 3) return false;
    if (term->op == Op::Add || term->op == Op::Subtract) {
        return read_sum(args[0], factor, products) &&
               read_sum(args[1], term->op == Op::Add ? factor : -factor, products);
    }
    if (term->op != Op::Multiply) return term->is_number(0);
    if (is_literal(args[0]))
        return read_sum(args[1], compute(Op::Multiply, factor, args[0]->number()), products);
    products.emplace_back(term, factor);
    return true;
}

}  // namespace

Term multiply_out(TermStore& terms, const Term& term) {
    return terms.rebuild(term, [&](const Term& part) -> Term {
        if (!compares_ints(part) || part->size > kMaxCurveSize || !multiplies_unknowns(part))
            return nullptr;
        try {
            return Expander(terms).compare(part->op, part->args[0], part->args[1]);
        } catch (const TooLarge&) {
            return nullptr;
        }
    });
}

std::optional<IrrationalForm> irrational_form(const Term& term) {
    std::vector<std::pair<Term, i64>> products;
    if (!read_sum(term, 1, products) || products.empty()) return {};
    IrrationalForm form{products[0].first->args[0], nullptr, {}};
    std::array<i64, 3> factors{};  // By how often y occurs.
    for (const auto& [product, factor] : products) {
        size_t degree = 0;
        for (const Term& atom : product->args) {
            if (atom == form.x) continue;
            if (form.y && atom != form.y) return {};
            form.y = atom;
            ++degree;
        }
        factors[degree] += factor;
        form.products.push_back(product);
    }
    const i64 discriminant = factors[1] * factors[1] - 4 * factors[0] * factors[2];
    if (discriminant >= 0 && isqrt(discriminant) * isqrt(discriminant) == discriminant) return {};
    return form;
}

}  // namespace whowins::laws
