#include "laws/proof/remainders.hpp"

#include <algorithm>

#include "laws/proof/tape.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kLargestPlainModulus = 4;

class Remainders {
public:
    explicit Remainders(TermStore& terms) : t_(terms) {}

    Term plain(const Term& term) {
        return t_.rebuild(term, [&](const Term& part) -> Term {
            return is_small_remainder(part)
                       ? remainder_of(part->args[0], part->arg(1).number()).first
                       : nullptr;
        });
    }

private:
    // With the most that it can be.
    std::pair<Term, i64> remainder_of(const Term& number, i64 modulus) {
        auto& known = remainders_[{number, modulus}];
        if (known.first) return known;
        if (number->op == Op::Choose) {
            const auto [then, most_then] = remainder_of(number->args[1], modulus);
            const auto [otherwise, most_otherwise] = remainder_of(number->args[2], modulus);
            return known = {t_.choose(plain(number->args[0]), then, otherwise),
                            std::max(most_then, most_otherwise)};
        }
        if (number->op == Op::Modulo && is_literal(number->args[1]) &&
            0 < number->args[1]->number() && number->args[1]->number() <= modulus)
            return known = {plain(number), number->args[1]->number() - 1};
        const Linear sum = t_.as_sum(number);
        if (sum.terms.size() == 1 && sum.terms[0].atom == number)
            return known = {t_.remainder(number, t_.number(modulus)), modulus - 1};

        i64 least = compute(Op::Modulo, sum.constant, modulus);
        i64 most = least;
        Term total = t_.number(least);
        for (const auto& [atom, factor] : sum.terms) {
            const auto [rest, greatest] = remainder_of(atom, modulus);
            const i64 times = factor % modulus;
            total = t_.add(total, t_.times(t_.number(times), rest));
            (times < 0 ? least : most) += times * greatest;
        }
        Term rest;
        for (i64 below = least - compute(Op::Modulo, least, modulus); below <= most;
             below += modulus) {
            const Term own = t_.plus(total, -below);
            rest = rest ? t_.choose(t_.less(total, t_.number(below)), rest, own) : own;
        }
        return known = {rest, least < 0 ? modulus - 1 : std::min(most, modulus - 1)};
    }

    TermStore& t_;
    std::map<std::pair<Term, i64>, std::pair<Term, i64>> remainders_;
};

}  // namespace

bool is_small_remainder(const Term& term) {
    return term->op == Op::Modulo && is_literal(term->args[1]) && 1 < term->arg(1).number() &&
           term->arg(1).number() <= kLargestPlainModulus;
}

Term with_plain_remainders(TermStore& terms, const Term& term) {
    return Remainders(terms).plain(term);
}

}  // namespace whowins::laws
