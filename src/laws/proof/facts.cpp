// Provers are complete for linear arithmetic and weak beyond it. So each fact here is linear once
// products and opaque terms are taken as unknowns.
#include "laws/proof/facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/number_theory.hpp"
#include "laws/proof/curves.hpp"

namespace whowins::laws {
namespace {

// Facts about pairs grow as the square of this.
constexpr size_t kMaxPaired = 12;
constexpr i64 kMaxModulus = 12;
constexpr size_t kMaxModuli = 3;
constexpr i64 kExactLengths = 4;
constexpr int kExactXorBits = 2;
constexpr size_t kMaxXorOperands = 6;
constexpr i64 kListedPrimesUpTo = 13;

bool is_product(const Term& term) {
    return term->op == Op::Multiply && !is_literal(term->args[0]) && !is_literal(term->args[1]);
}

// The x of `x & -x`; null for any other term.
Term lowest_bit_of(const Term& term) {
    const bool fits = term->op == Op::BitAnd && term->args[1]->op == Op::Negate &&
                      term->args[1]->args[0] == term->args[0];
    return fits ? term->args[0] : nullptr;
}

// The x of `bit_length(x & -x)`, which is one more than the number of times that 2 divides x.
Term measured_by(const Term& term) {
    return term->op == Op::BitLength ? lowest_bit_of(term->args[0]) : nullptr;
}

class FactFinder {
public:
    explicit FactFinder(TermStore& terms)
        : t_(terms), zero_(terms.number(0)), one_(terms.number(1)) {}

    std::vector<GivenFact> find(const TermList& roots) {
        const TermList own = subterms(roots);
        for (const Term& term : own) {
            if (term->op == Op::Modulo && is_literal(term->args[1])) note_modulus(term->args[1]);
            if (is_plain_length(term)) lengths_.push_back(term);
        }
        for (const Term& term : own) {
            if (is_opaque(*term)) describe(term);
            if (is_product(term)) describe_product(term);
            if (term->op == Op::Modulo && is_opaque(*term)) relate_to_opposite(term, own);
            if (term->op == Op::BitXor) describe_nim_sum(term, zero_);
            if (term->op == Op::Less && term->args[1]->op == Op::BitXor)
                describe_nim_sum(term->args[1], term->args[0]);
            if (is_comparison(term->op)) describe_curve(term->args[0]);
        }
        for (const Term& term : own) {
            if (const Term x = measured_by(term)) describe_lowest_bit(x, own);
            if (term->op == Op::Popcount) describe_single_bit(term->args[0], own);
            if (term->op == Op::Divide && lowest_bit_of(term->args[1]) == term->args[0])
                describe_odd_part(term);
        }
        TermList everything = roots;
        for (const GivenFact& fact : facts_) everything.push_back(fact.condition);
        const TermList all = subterms(everything);
        for (const Term& term : all) {
            if (term->op == Op::BitXor) describe_xor(term);
        }
        relate_products(all);
        relate_calls(all);
        return std::move(facts_);
    }

private:
    void add(const Term& fact) {
        if (!is_true(fact) && seen_.insert(fact.get()).second) facts_.push_back({fact, reason_});
    }
    void add(const Term& condition, const Term& fact) { add(t_.implies(condition, fact)); }
    Term is_zero(const Term& x) { return t_.equal(x, zero_); }
    Term is_positive(const Term& x) { return t_.less(zero_, x); }
    Term is_natural(const Term& x) { return t_.at_most(zero_, x); }
    Term leaves(const Term& x, i64 modulus, i64 rest) {
        return t_.equal(t_.remainder(x, t_.number(modulus)), t_.number(rest));
    }

    void note_modulus(const Term& modulus) {
        const i64 m = modulus->number();
        if (m >= 2 && m <= kMaxModulus && moduli_.size() < kMaxModuli) moduli_.insert(m);
    }

    void describe(const Term& z) {
        reason_ =
            fmt::format("'{}' has its plain bounds and small cases", operator_of(z->op).spelling);
        const Term& x = z->args.front();
        const Term& y = z->args.back();
        switch (z->op) {
            case Op::Divide:
            case Op::Modulo: describe_division(x, y); break;
            case Op::BitAnd:
            case Op::BitOr: {
                if (lowest_bit_of(z)) {
                    add(t_.choose(is_zero(x), is_zero(z),
                                  t_.between(one_, z, t_.apply(Op::Abs, {x}))));
                    break;
                }
                const Term odd_bits = t_.apply(Op::BitXor, {x, y});
                add(t_.equal(t_.times(t_.number(2), z),
                             t_.apply(z->op == Op::BitOr ? Op::Add : Op::Subtract,
                                      {t_.add(x, y), odd_bits})));
                if (z->op == Op::BitAnd) describe_power_of_two(z);
                break;
            }
            case Op::Isqrt: {
                const Term square = t_.times(z, z);
                const Term most = t_.add(square, t_.times(t_.number(2), z));
                add(is_natural(x), t_.both(t_.between(zero_, z, x), t_.between(square, x, most)));
                break;
            }
            case Op::Popcount:
            case Op::BitLength:
                add(t_.between(zero_, z, t_.apply(Op::Abs, {x})));
                add(t_.equal(is_zero(z), is_zero(x)));
                if (is_plain_length(z)) describe_short_lengths(z);
                break;
            case Op::Gcd: describe_gcd(z); break;
            case Op::IsPrime: describe_prime(z); break;
            case Op::Power: describe_power(z); break;
            default: break;
        }
    }

    void describe_division(const Term& x, const Term& y) {
        const Term rest = t_.remainder(x, y);
        for (const i64 m : moduli_) {
            reason_ =
                m == 2 ? "an odd number has only odd divisors"
                       : fmt::format(
                             "only a multiple of {0} has a divisor that is a multiple of {0}", m);
            add(t_.both(is_zero(rest), t_.both(t_.differ(y, zero_), leaves(y, m, 0))),
                leaves(x, m, 0));
            reason_ =
                fmt::format("a division by a multiple of {0} keeps the remainder modulo {0}", m);
            add(t_.both(t_.differ(y, zero_), leaves(y, m, 0)),
                t_.equal(t_.remainder(rest, t_.number(m)), t_.remainder(x, t_.number(m))));
        }
        reason_ = "a number is a multiple of the divisor plus a smaller remainder";
        add(t_.differ(y, zero_), t_.equal(x, t_.add(t_.times(t_.quotient(x, y), y), rest)));
        add(is_positive(y), t_.both(is_natural(rest), t_.less(rest, y)));
        add(t_.less(y, zero_), t_.both(t_.less(y, rest), t_.at_most(rest, zero_)));
    }

    // The remainders of a - b and of b - a.
    void relate_to_opposite(const Term& rest, const TermList& all) {
        reason_ = "the remainders of opposite numbers add up to the divisor, or are 0";
        const Term& gap = rest->args[0];
        const Term& y = rest->args[1];
        if (gap->op != Op::Subtract) return;
        const Term opposite = t_.remainder(t_.subtract(gap->args[1], gap->args[0]), y);
        if (std::find(all.begin(), all.end(), opposite) == all.end()) return;
        add(is_positive(y),
            t_.equal(opposite, t_.choose(is_zero(rest), zero_, t_.subtract(y, rest))));
    }

    void describe_gcd(const Term& z) {
        const Term& x = z->args[0];
        const Term& y = z->args[1];
        add(is_natural(z));
        add(t_.equal(is_zero(z), t_.both(is_zero(x), is_zero(y))));
        for (const auto& [a, b] : {std::pair{x, y}, std::pair{y, x}}) {
            const Term size = t_.apply(Op::Abs, {a});
            add(t_.choose(is_zero(a), t_.equal(z, t_.apply(Op::Abs, {b})), t_.at_most(z, size)));
            add(t_.equal(a, t_.plus(b, 1)), t_.equal(z, one_));
        }
        for (const i64 m : moduli_)
            add(t_.equal(leaves(z, m, 0), t_.both(leaves(x, m, 0), leaves(y, m, 0))));
    }

    void describe_prime(const Term& z) {
        const Term& x = z->args[0];
        add(z, t_.less(one_, x));
        for (const i64 prime : primes(kListedPrimesUpTo, t_.meter())) {
            const Term is_it = t_.equal(x, t_.number(prime));
            add(is_it, z);
            if (std::any_of(moduli_.begin(), moduli_.end(), [&](i64 m) { return m % prime == 0; }))
                add(t_.both(z, leaves(x, prime, 0)), is_it);
        }
    }

    // That `z` leaves, modulo m, what some power of `base` does.
    Term is_like_a_power(const Term& z, i64 base, i64 m) {
        std::set<i64> rests;
        TermList cases;
        for (i64 rest = 1; rests.insert(rest).second; rest = rest * (base % m + m) % m)
            cases.push_back(leaves(z, m, rest));
        return t_.any(cases);
    }

    bool is_plain_length(const Term& z) { return z->op == Op::BitLength && !measured_by(z); }

    void describe_short_lengths(const Term& z) {
        for (i64 bits = 1; bits <= kExactLengths; ++bits)
            add(t_.equal(t_.at_most(z, t_.number(bits)),
                         t_.less(t_.apply(Op::Abs, z->args), t_.number(i64{1} << bits))));
    }

    void describe_power(const Term& z) {
        const Term& base = z->args[0];
        const Term& exponent = z->args[1];
        add(is_zero(exponent), t_.equal(z, one_));
        add(t_.equal(exponent, one_), t_.equal(z, base));
        add(t_.equal(exponent, t_.number(2)), t_.equal(z, t_.times(base, base)));
        add(t_.both(t_.less(one_, base), is_natural(exponent)), t_.less(exponent, z));
        add(t_.both(is_positive(base), is_positive(exponent)), t_.at_most(base, z));
        if (!is_literal(base)) return;
        if (base->is_number(2)) {
            for (const Term& length : lengths_)
                add(is_natural(exponent), t_.equal(t_.less(exponent, length),
                                                   t_.at_most(z, t_.apply(Op::Abs, length->args))));
        }
        for (const i64 m : moduli_)
            add(is_natural(exponent), is_like_a_power(z, base->number(), m));
    }

    // A positive number that shares no bit with the one before it is a power of two.
    void describe_power_of_two(const Term& z) {
        for (const auto& [x, y] : {std::pair{z->args[0], z->args[1]}, {z->args[1], z->args[0]}}) {
            if (y != t_.plus(x, -1)) continue;
            for (const i64 power : {1, 2, 4, 8}) add(t_.equal(x, t_.number(power)), is_zero(z));
            for (const i64 m : moduli_)
                add(t_.both(is_positive(x), is_zero(z)), is_like_a_power(x, 2, m));
        }
    }

    Term lowest_place(const Term& x) {
        return t_.apply(Op::BitLength, {t_.apply(Op::BitAnd, {x, t_.apply(Op::Negate, {x})})});
    }

    void describe_lowest_bit(const Term& x, const TermList& all) {
        reason_ =
            "2 divides a sum as often as the term that it divides less often, and a divisor no "
            "more often than its multiple";
        const Term place = lowest_place(x);
        const Term two = t_.number(2);
        add(t_.equal(is_zero(place), is_zero(x)));
        add(t_.equal(t_.equal(place, one_), leaves(x, 2, 1)));
        if (x->op == Op::Add || x->op == Op::Subtract) {
            const Term a = lowest_place(x->args[0]);
            const Term b = lowest_place(x->args[1]);
            add(t_.all({is_positive(x), is_positive(x->args[0]), is_positive(x->args[1])}),
                t_.choose(t_.equal(a, b), t_.less(a, place),
                          t_.equal(place, t_.apply(Op::MinOfTwo, {a, b}))));
        }
        for (const Term& term : all) {
            if (const Term y = measured_by(term))
                add(t_.both(is_positive(y), t_.equal(x, t_.times(two, y))),
                    t_.equal(place, t_.plus(term, 1)));
            if (term->op == Op::Modulo && is_opaque(*term) && term->args[0] == x) {
                add(t_.all({is_positive(x), is_positive(term->args[1]), is_zero(term)}),
                    t_.at_most(lowest_place(term->args[1]), place));
            }
            if (term->op != Op::Power || term->args[0] != two) continue;
            const Term& exponent = term->args[1];
            add(is_natural(exponent), t_.equal(lowest_place(term), t_.plus(exponent, 1)));
            add(t_.all({is_natural(exponent), t_.less(exponent, place), is_positive(x)}),
                t_.both(is_zero(t_.remainder(x, term)), t_.at_most(term, x)));
        }
    }

    Term is_power_of_two(const Term& x) {
        return t_.both(is_positive(x), t_.equal(t_.apply(Op::Popcount, {x}), one_));
    }

    void describe_single_bit(const Term& x, const TermList& all) {
        const Term two = t_.number(2);
        const auto describe_parity = [&](const Term& y) {
            reason_ = "a power of 2 is 1 or even, and its double is the next";
            add(leaves(y, 2, 1), t_.equal(is_power_of_two(y), t_.equal(y, one_)));
        };
        describe_parity(x);
        for (const Term& term : all) {
            if (term->op != Op::Popcount) continue;
            const Term& half = term->args[0];
            add(t_.both(is_positive(half), t_.equal(x, t_.times(two, half))),
                t_.both(t_.equal(t_.apply(Op::Popcount, {x}), term),
                        t_.equal(t_.apply(Op::BitLength, {x}),
                                 t_.plus(t_.apply(Op::BitLength, {half}), 1))));
        }
        for (const Term& term : all) {
            if (term->op != Op::Modulo || !is_opaque(*term)) continue;
            const Term& whole = term->args[0];
            const Term& divisor = term->args[1];
            const Term rest = t_.subtract(whole, divisor);
            if (x != whole && x != rest && x != t_.add(whole, divisor)) continue;
            describe_parity(divisor);
            reason_ =
                "a power of 2 has only powers of 2 as divisors, and is the sum of no two different "
                "ones";
            add(t_.all({is_positive(divisor), is_zero(term), is_power_of_two(x)}),
                is_power_of_two(divisor));
            if (x == rest)
                add(t_.all({is_power_of_two(whole), is_power_of_two(divisor), is_power_of_two(x)}),
                    t_.equal(x, divisor));
        }
    }

    // z is x without its factors of 2.
    void describe_odd_part(const Term& z) {
        reason_ = "a number that is no power of 2 has an odd divisor above 1";
        const Term& x = z->args[0];
        add(is_positive(x),
            t_.all({leaves(z, 2, 1), t_.between(one_, z, x), is_zero(t_.remainder(x, z)),
                    t_.equal(t_.equal(z, one_), is_power_of_two(x))}));
    }

    void describe_xor(const Term& z) {
        reason_ =
            "a xor is 0 only for equal numbers, and lies between their difference and their sum";
        const Term& x = z->args[0];
        const Term& y = z->args[1];
        add(t_.equal(is_zero(z), t_.equal(x, y)));
        add(t_.equal(is_zero(x), t_.equal(z, y)));
        add(t_.equal(is_zero(y), t_.equal(z, x)));
        add(t_.equal(is_natural(z), t_.equal(is_natural(x), is_natural(y))));
        add(t_.both(is_natural(x), is_natural(y)),
            t_.between(t_.apply(Op::Abs, {t_.subtract(x, y)}), z, t_.add(x, y)));
        for (int bit = 0; bit < (moduli_.empty() ? 0 : kExactXorBits); ++bit) {
            const auto is_clear = [&](const Term& n) {
                return t_.less(t_.remainder(n, t_.number(2 << bit)), t_.number(1 << bit));
            };
            add(t_.equal(is_clear(z), t_.equal(is_clear(x), is_clear(y))));
        }
    }

    // Bouton's lemma. At the top bit in which a smaller number differs from the xor, some operand
    // has a 1, and so it exceeds the number that would take its place to make the xor that small.
    void describe_nim_sum(const Term& z, const Term& smaller) {
        reason_ = kBoutonsLemma;
        const TermList operands = xor_operands(z);
        if (operands.size() > kMaxXorOperands) return;
        const TermList others = xor_complements(t_, z);
        TermList given = {is_natural(smaller), t_.less(smaller, z)};
        TermList falls;
        for (size_t i = 0; i < operands.size(); ++i) {
            given.push_back(is_natural(operands[i]));
            falls.push_back(t_.less(t_.apply(Op::BitXor, {others[i], smaller}), operands[i]));
        }
        add(t_.all(given), t_.any(falls));
    }

    // An inequality between x and y, multiplied by each of them.
    void order_squares(const Term& x, const Term& y) {
        const Term mixed = t_.times(x, y);
        const Term positive = t_.both(is_positive(x), is_positive(y));
        add(positive, is_positive(t_.times(y, y)));
        for (const i64 ratio : {1, 2}) {
            const auto exceeds = [&](const Term& a, const Term& b) {
                return t_.less(t_.times(t_.number(ratio), b), a);
            };
            add(positive, t_.both(t_.equal(exceeds(x, y), exceeds(t_.times(x, x), mixed)),
                                  t_.equal(exceeds(x, y), exceeds(mixed, t_.times(y, y)))));
        }
        curves_.insert({mixed.get(), t_.times(x, x).get()});
    }

    // Equal factors give equal products. Other facts about these would only slow a prover down.
    void describe_curve(const Term& sum) {
        reason_ = "the slope of the boundary is irrational, so no position lies on it";
        const std::optional<IrrationalForm> form = irrational_form(sum);
        if (!form) return;
        add(is_zero(sum), t_.both(is_zero(form->x), is_zero(form->y)));
        order_squares(form->x, form->y);
        order_squares(form->y, form->x);
        for (const Term& product : form->products) {
            if (std::find(curved_.begin(), curved_.end(), product) != curved_.end()) continue;
            const TermList& p = product->args;
            for (const Term& other : curved_.size() < 2 * kMaxPaired ? curved_ : TermList()) {
                const TermList& q = other->args;
                if ((p[0] == p[1]) != (q[0] == q[1])) continue;
                for (size_t side = 0; side < 2; ++side) {
                    add(t_.both(t_.equal(p[0], q[side]), t_.equal(p[1], q[1 - side])),
                        t_.equal(product, other));
                }
            }
            curved_.push_back(product);
        }
    }

    struct Multiple {
        Term count;
        Term product;
    };

    void relate_products(const TermList& all) {
        reason_ = "multiples of a number lie at least that number apart";
        std::vector<std::pair<Term, std::vector<Multiple>>> groups;
        for (const Term& product : all) {
            if (!is_product(product) || curves_.contains(product.get())) continue;
            for (size_t side = 0; side < 2; ++side) {
                const Term& factor = product->args[side];
                const Term& count = product->args[1 - side];

                auto group = std::find_if(groups.begin(), groups.end(),
                                          [&](const auto& known) { return known.first == factor; });
                if (group == groups.end()) group = groups.insert(group, {factor, {{zero_, zero_}}});
                if (group->second.size() >= kMaxPaired) continue;
                for (const Multiple& other : group->second) {
                    add(t_.equal(count, other.count), t_.equal(product, other.product));
                    relate_multiples(factor, other, {count, product});
                    relate_multiples(factor, {count, product}, other);
                }
                group->second.push_back({count, product});
            }
        }
    }

    // Multiples of one factor are one step apart, or at least two.
    void relate_multiples(const Term& factor, const Multiple& low, const Multiple& high) {
        const Term next = t_.plus(low.count, 1);
        const Term step = t_.add(low.product, factor);
        add(t_.equal(high.count, next), t_.equal(high.product, step));
        add(t_.both(t_.less(next, high.count), is_natural(factor)),
            t_.at_most(t_.add(step, factor), high.product));
    }

    // Modulo m, a factor may be replaced by its remainder. Multiplying a sum out gives
    // relate_products() the multiples that it is made of.
    void describe_product(const Term& product) {
        reason_ = "the remainder of a product follows from those of its factors";
        for (size_t side = 0; side < 2; ++side) {
            const Term& factor = product->args[side];
            const Term& count = product->args[1 - side];
            for (const i64 m : moduli_) {
                for (i64 rest = 0; rest < m; ++rest) {
                    add(leaves(factor, m, rest),
                        leaves(t_.subtract(product, t_.times(t_.number(rest), count)), m, 0));
                }
            }
            if ((count->op != Op::Add && count->op != Op::Subtract) ||
                std::none_of(count->args.begin(), count->args.end(),
                             [](const Term& part) { return part->op == Op::Divide; }))
                continue;
            add(t_.equal(product, t_.apply(count->op, {t_.times(count->args[0], factor),
                                                       t_.times(count->args[1], factor)})));
        }
    }

    // Equal arguments give equal results.
    void relate_calls(const TermList& all) {
        reason_ = "equal arguments give equal results, and a xor changes if one operand does";
        TermList calls;
        for (const Term& term : all) {
            if (!is_opaque(*term) || term->op == Op::Divide || term->op == Op::Modulo) continue;
            size_t paired = 0;
            for (const Term& other : calls) {
                if (other->op != term->op || ++paired > 2 * kMaxPaired) continue;
                if (term->op == Op::BitXor) {
                    relate_xors(term, other);
                } else {
                    add(t_.both(t_.equal(term->args.front(), other->args.front()),
                                t_.equal(term->args.back(), other->args.back())),
                        t_.equal(term, other));
                }
            }
            calls.push_back(term);
        }
    }

    // In x ^ y == z, any two of the three numbers fix the third.
    void relate_xors(const Term& a, const Term& b) {
        const TermList p = {a->args[0], a->args[1], a};
        const TermList q = {b->args[0], b->args[1], b};
        for (size_t i = 0; i < 3; ++i) {
            for (size_t j = 0; j < 3; ++j) {
                if (p[i] != q[j] && i != j) continue;
                for (const size_t turn : {1, 2}) {
                    add(t_.equal(p[i], q[j]),
                        t_.equal(t_.equal(p[(i + 1) % 3], q[(j + turn) % 3]),
                                 t_.equal(p[(i + 2) % 3], q[(j + 3 - turn) % 3])));
                }
            }
        }
    }

    TermStore& t_;
    Term zero_;
    Term one_;
    std::set<i64> moduli_;
    std::set<const Expr*> seen_;
    std::vector<GivenFact> facts_;
    std::string reason_;            // Of those that are being added.
    TermList lengths_;              // In bits.
    TermList curved_;               // The products that irrational forms are written with.
    std::set<const Expr*> curves_;  // Those, in either order.
};

}  // namespace

bool is_opaque(const Expr& term) {
    // For a positive divisor, SMT-LIB's `div` and `mod` round down as ours do.
    if (term.op == Op::Divide || term.op == Op::Modulo)
        return term.arg(1).op != Op::Literal || term.arg(1).number() <= 0;
    return is_arithmetic(term.op) && !is_polynomial(term.op) && term.op != Op::Abs;
}

std::vector<GivenFact> facts_about(TermStore& terms, const TermList& roots) {
    return FactFinder(terms).find(roots);
}

TermList xor_complements(TermStore& terms, const Term& term) {
    const TermList operands = xor_operands(term);
    TermList others(operands.size(), terms.number(0));
    for (size_t i = 0; i < operands.size(); ++i) {
        for (size_t j = 0; j < operands.size(); ++j) {
            if (j != i) others[i] = terms.apply(Op::BitXor, {others[i], operands[j]});
        }
    }
    return others;
}

}  // namespace whowins::laws
