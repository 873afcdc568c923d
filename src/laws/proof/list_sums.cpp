#include "laws/proof/list_sums.hpp"

#include <algorithm>

#include "analysis/algebra/linear.hpp"
#include "analysis/unproved.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kLongestListedPiece = 4;
constexpr int kMostPieces = 3000;
constexpr size_t kMostPoints = 24;

bool is_extreme_of_two(const Term& term) {
    return term->op == Op::MinOfTwo || term->op == Op::MaxOfTwo;
}

void add_once(TermList& list, const Term& term) {
    if (std::ranges::count(list, term) == 0) list.push_back(term);
}

}  // namespace

std::optional<Term> offset_in(TermStore& terms, const Term& index, const Term& variable) {
    const Term plain = terms.rebuild(index, [&](const Term& part) -> Term {
        if (!is_extreme_of_two(part) || !part->reads_local(variable->slot)) return nullptr;
        return part->args[part->args[0]->reads_local(variable->slot) ? 0 : 1];
    });
    Term offset = terms.simplified(terms.subtract(plain, variable));
    return offset->reads_local(variable->slot) ? std::nullopt : std::optional(std::move(offset));
}

bool is_never_negative(const Term& number) {
    if (number->op == Op::Choose)
        return is_never_negative(number->args[1]) && is_never_negative(number->args[2]);
    if (number->op == Op::Modulo)
        return is_literal(number->args[1]) && number->args[1]->number() > 0;
    return is_literal(number) && number->number() >= 0;
}

i64 ListSums::slope_of(const Term& number) const {
    const Linear sum = linear(number);
    const auto hides_it = [&](const Linear::Addend& one) {
        return one.atom != index_ && one.atom->reads_local(index_->slot);
    };
    return std::ranges::any_of(sum.terms, hides_it) ? 0 : sum.factor_of(*index_);
}

Term ListSums::has(const Piece& piece, const Term& index) {
    TermList tests;
    tests.reserve(piece.lows.size() + piece.highs.size());
    for (const Term& low : piece.lows) tests.push_back(t_.at_most(low, index));
    for (const Term& high : piece.highs) tests.push_back(t_.less(index, high));
    return t_.simplified(t_.all(tests));
}

// The second is not below the first.
std::pair<Term, Term> ListSums::ends_of(const Piece& piece) {
    if (assumed_) {
        const std::pair ends(piece.lows.back(), piece.highs.back());
        for (const Term& low : piece.lows) assumed_->push_back(t_.at_most(low, ends.first));
        for (const Term& high : piece.highs) assumed_->push_back(t_.at_most(ends.second, high));
        assumed_->push_back(t_.at_most(ends.first, ends.second));
        return ends;
    }
    Term begin = piece.lows[0];
    Term end = piece.highs[0];
    for (const Term& low : piece.lows) begin = t_.apply(Op::MaxOfTwo, {begin, low});
    for (const Term& high : piece.highs) end = t_.apply(Op::MinOfTwo, {end, high});
    return {begin, t_.apply(Op::MaxOfTwo, {begin, end})};
}

Term ListSums::replaced(const Term& body, const Term& part, const Term& by) {
    return t_.simplified(
        t_.rebuild(body, [&](const Term& one) { return one == part ? by : nullptr; }));
}

// A legal move that cuts a list once cuts it within its range, and then the sum is much plainer.
Term ListSums::value_of(Op op, const Loop& loop) {
    const Piece whole{{loop.least}, {t_.simplified(t_.plus(loop.last, 1))}};
    assumed_.emplace();
    cuts_ = long_pieces_ = 0;
    const Term plain = over(op, whole, loop.body);
    const Term is_usual = t_.all(conjuncts(t_.all(*std::exchange(assumed_, {}))));
    if (cuts_ > 1) return t_.simplified(over(op, whole, loop.body));
    return t_.simplified(
        t_.choose(is_usual, plain,
                  cuts_ == 0 ? t_.number(0) : t_.variable("a sum that is cut outside its range")));
}

Term ListSums::over(Op op, const Piece& piece, const Term& body) {
    if (++pieces_ > kMostPieces)
        throw Unproved{"a move cuts a list into too many pieces for the prover"};
    if (body->is_number(0)) return body;
    if (Term listed = one_by_one(op, piece, body)) return listed;
    for (const Term& part : subterms({body})) {
        if ((!is_comparison(part->op) && !is_extreme_of_two(part)) || part->args[0]->type != kInt ||
            std::abs(slope_of(t_.subtract(part->args[0], part->args[1]))) != 1)
            continue;
        if (is_comparison(part->op)) return cut_at(op, piece, body, part);
        const TermList& args = part->args;
        const Term test =
            part->op == Op::MinOfTwo ? t_.at_most(args[0], args[1]) : t_.at_most(args[1], args[0]);
        return over(op, piece, replaced(body, part, t_.choose(test, args[0], args[1])));
    }
    return aligned(op, piece, body);
}

// Null unless the piece is short.
Term ListSums::one_by_one(Op op, const Piece& piece, const Term& body) {
    Term first;
    i64 length = kLongestListedPiece + 1;
    for (const Term& low : piece.lows) {
        for (const Term& high : piece.highs) {
            const Term gap = t_.simplified(t_.subtract(high, low));
            if (!is_literal(gap) || gap->number() >= length) continue;
            first = low;
            length = gap->number();
        }
    }
    Term total = first ? t_.number(0) : nullptr;
    for (i64 i = 0; first && i < length; ++i) {
        const Term index = t_.plus(first, i);
        total = t_.apply(op == Op::Sum ? Op::Add : Op::BitXor,
                         {total, t_.choose(has(piece, index), at(body, index), t_.number(0))});
    }
    return total;
}

Term ListSums::cut_at(Op op, const Piece& piece, const Term& body, const Term& test) {
    const Term gap = t_.subtract(test->args[0], test->args[1]);
    const bool rises = slope_of(gap) > 0;
    const Term root = t_.simplified(rises ? t_.subtract(index_, gap) : t_.add(index_, gap));
    const auto where = [&](bool holds) { return replaced(body, test, t_.truth(holds)); };
    if (test->op == Op::Equal || test->op == Op::NotEqual) {
        const Term usual = where(test->op == Op::NotEqual);
        const Term change =
            t_.apply(op == Op::Sum ? Op::Subtract : Op::BitXor, {at(body, root), at(usual, root)});
        return t_.apply(
            op == Op::Sum ? Op::Add : Op::BitXor,
            {over(op, piece, usual), t_.choose(has(piece, root), change, t_.number(0))});
    }
    // At the root the sides are equal, and it goes with the side on which the test is the same.
    const Term cut = t_.simplified(t_.plus(root, (test->op == Op::LessEqual) == rises ? 1 : 0));
    ++cuts_;
    Piece below = piece;
    Piece above = piece;
    add_once(below.highs, cut);
    add_once(above.lows, cut);
    const Term first = over(op, below, where(rises));
    return t_.apply(op == Op::Sum ? Op::Add : Op::BitXor, {first, over(op, above, where(!rises))});
}

// The index is shifted until the earliest element that the body reads is at it.
Term ListSums::aligned(Op op, Piece piece, Term body) {
    long_pieces_ += assumed_ ? 1 : 0;
    Term shift;
    for (const Term& part : subterms({body})) {
        const std::optional<Term> offset =
            part->op == Op::Index ? offset_in(t_, part->args[1], index_) : std::nullopt;
        if (offset && (!shift || is_true(t_.simplified(t_.less(*offset, shift))))) shift = *offset;
    }
    if (shift) {
        body = at(body, t_.subtract(index_, shift));
        for (TermList* ends : {&piece.lows, &piece.highs}) {
            for (Term& end : *ends) end = t_.simplified(t_.add(end, shift));
        }
    }
    if (op == Op::Sum) return by_parity(piece, body);
    const auto [begin, end] = ends_of(piece);
    const Term fold =
        t_.fold(Op::Xor, {index_, begin, t_.simplified(t_.plus(end, -1)), t_.truth(true), body});
    Term& value = nim_sums_[fold];
    if (!value) value = t_.variable(t_.brief(fold));
    return value;
}

// Alternating sums are put in terms of those over all indices, and over the even ones.
Term ListSums::by_parity(const Piece& piece, const Term& body) {
    const auto is_parity = [&](const Term& part) {
        return part->op == Op::Modulo && part->args[1]->is_number(2) &&
               slope_of(part->args[0]) % 2 != 0;
    };
    const TermList parts = subterms({body});
    const auto first = std::ranges::find_if(parts, is_parity);
    if (first == parts.end()) return by_addends(piece, body, false);
    const Term lead = at(*first, t_.number(0));  // It is that at each even index.
    const auto in_case = [&](i64 rest) {
        const Term even = replaced(body, *first, t_.number(rest));
        const Term odd = replaced(body, *first, t_.number(1 - rest));
        const Term whole = by_addends(piece, odd, false);
        return t_.add(whole, by_addends(piece, t_.subtract(even, odd), true));
    };
    if (is_literal(lead)) return in_case(lead->number());
    const Term if_even = in_case(0);
    return t_.choose(t_.equal(lead, t_.number(0)), if_even, in_case(1));
}

Term ListSums::by_addends(const Piece& piece, const Term& body, bool only_even) {
    const Linear sum = t_.as_sum(body);
    const auto [begin, end] = ends_of(piece);
    const auto evens_below = [&](const Term& bound) {
        return t_.quotient(t_.plus(bound, 1), t_.number(2));
    };
    const Term count =
        only_even ? t_.subtract(evens_below(end), evens_below(begin)) : t_.subtract(end, begin);
    const Term is_even = t_.equal(t_.remainder(index_, t_.number(2)), t_.number(0));
    Term total = t_.times(t_.number(sum.constant), count);
    for (const auto& [atom, factor] : sum.terms) {
        Term own;
        if (!atom->reads_local(index_->slot)) {
            own = t_.times(atom, count);
        } else if (atom->op == Op::Choose && !atom->args[0]->reads_local(index_->slot)) {
            const Term then = by_addends(piece, atom->args[1], only_even);
            own = t_.choose(atom->args[0], then, by_addends(piece, atom->args[2], only_even));
        } else {
            own = by_function(piece, only_even ? t_.choose(is_even, atom, t_.number(0)) : atom);
        }
        total = t_.add(total, t_.times(t_.number(factor), own));
    }
    return total;
}

Term ListSums::by_function(const Piece& piece, const Term& body) {
    const auto [begin, end] = ends_of(piece);
    auto function =
        std::ranges::find(functions_, body, [](const Function& one) { return one.loop.body; });
    if (function == functions_.end()) {
        const Term variable = t_.variable("sums of " + t_.brief(body), t_.literal({}, kIntList));
        function = functions_.insert(
            function,
            {variable, {index_, begin, t_.simplified(t_.plus(end, -1)), t_.truth(true), body}, {}});
    }
    for (const Term& low : piece.lows) {
        for (const Term& high : piece.highs) {
            for (const Term& point : {low, high}) add_once(function->points, point);
            function->spans.emplace_back(low, high);
        }
    }
    return t_.subtract(sum_below(*function, end), sum_below(*function, begin));
}

// A few steps from another point, it is written as the sum below that, so that like terms cancel.
Term ListSums::sum_below(const Function& function, const Term& point) {
    const i64 steps = linear(point).constant;
    if (std::abs(steps) > kLongestListedPiece) return t_.element(function.variable, point);
    const Term base = t_.simplified(t_.plus(point, -steps));
    Term sum = base->is_number(0) ? base : t_.element(function.variable, base);
    for (i64 i = std::min<i64>(steps, 0); i < std::max<i64>(steps, 0); ++i)
        sum = t_.apply(steps > 0 ? Op::Add : Op::Subtract,
                       {sum, at(function.loop.body, t_.plus(base, i))});
    return sum;
}

bool ListSums::owns(const Term& function) const {
    return std::ranges::count(functions_, function, &Function::variable) > 0;
}

TermList ListSums::facts(const TermList& reads, FunctionRef<Term(const Loop&)> is_natural) {
    TermList found;
    for (const Function& function : functions_) {
        const Loop& loop = function.loop;
        const bool is_count = is_never_negative(loop.body);
        TermList points = function.points;
        for (const Term& read : is_count ? TermList() : reads) {
            if (points.size() >= kMostPoints) break;
            for (const i64 further : {0, 1})
                add_once(points, t_.simplified(t_.plus(read->args[1], further)));
        }
        for (const Term& point : points)
            found.push_back(
                t_.equal(t_.element(function.variable, point), sum_below(function, point)));

        const Term rises = is_count ? t_.truth(true) : is_natural(loop);
        const TermList& args = loop.body->args;
        const bool is_tally = loop.body->op == Op::Choose
                                  ? is_true(args[1]) && is_false(args[2])
                                  : loop.body->op == Op::Modulo && args[1]->is_number(2);
        for (const Term& begin : points) {
            for (const Term& end : points) {
                if (is_count && std::ranges::count(function.spans, std::pair(begin, end)) == 0)
                    continue;
                const Term is_inside =
                    t_.both(t_.at_most(loop.least, begin), t_.at_most(end, t_.plus(loop.last, 1)));
                const Term sum = t_.subtract(sum_below(function, end), sum_below(function, begin));
                found.push_back(t_.implies(
                    t_.all({t_.less(begin, end), rises, is_count ? rises : is_inside}),
                    t_.both(t_.at_most(t_.number(0), sum),
                            is_tally ? t_.at_most(sum, t_.subtract(end, begin)) : rises)));
            }
        }
    }
    return found;
}

}  // namespace whowins::laws
