// An `all` becomes a truth value. If that is false, a new variable is an index at which it fails;
// if it is true, it holds at each index that the step reads. The other folds are tied to such ones.
#include "laws/proof/list_facts.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include "analysis/algebra/linear.hpp"
#include "analysis/unproved.hpp"
#include "laws/proof/list_sums.hpp"
#include "laws/proof/remainders.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMostDescribedSums = 12;
constexpr size_t kMostAddedCounts = 3;
constexpr size_t kMostInstances = 6000;
constexpr i64 kLongestPeriod = 2;

constexpr const char* kOfAll =
    "what holds of all elements holds of each, and what does not fails at one";
constexpr const char* kOfExtremes =
    "a least or greatest element is one of them, and bounds the others";
constexpr const char* kOfBounds = "bounds on the elements bound their sum and their xor";
constexpr const char* kOfSums = "a sum grows by one element at a time";

// Each instance of such a body would bring many facts with it.
bool has_xor(const Loop& loop) {
    return std::ranges::any_of(subterms({loop.body}), [&](const Term& part) {
        return part->op == Op::BitXor && part->reads_local(loop.variable->slot);
    });
}

class ListTheory {
public:
    explicit ListTheory(TermStore& terms)
        : t_(terms),
          index_(terms.loop_variable()),
          sums_(terms, index_),
          zero_(terms.number(0)),
          one_(terms.number(1)) {}

    std::vector<GivenFact> run(TermList& roots) {
        for (Term& root : roots)
            root = with_plain_remainders(t_, t_.simplified(without_folds(root)));
        for (const Loop& loop : std::vector(tested_)) add_total_of_others(loop);
        if (totals_.size() <= kMostDescribedSums) describe_totals();
        for (const Loop& loop : std::vector(tested_)) describe_periods(loop);

        TermList named = roots;
        named.insert(named.end(), attained_.begin(), attained_.end());
        const auto is_natural = [&](const Loop& loop) {
            return for_all(loop, t_.at_most(zero_, loop.body));
        };
        for (const Term& fact : sums_.facts(reads_in(named), is_natural)) add(fact, kOfSums);

        for (const GivenFact& fact : facts_) named.push_back(fact.condition);
        const TermList reads = reads_in(named);
        for (const auto& [holds, loop] : universals_) instantiate(holds, loop, reads);
        return std::move(facts_);
    }

private:
    void add(const Term& fact, const char* reason) {
        const Term plain = t_.simplified(fact);
        if (!is_true(plain) && seen_.insert(plain).second) facts_.push_back({plain, reason});
    }
    Term within(const Loop& loop, const Term& index) {
        return t_.between(loop.least, index, loop.last);
    }
    Term count_of(const Loop& loop) {
        return t_.apply(Op::MaxOfTwo, {t_.plus(t_.subtract(loop.last, loop.least), 1), zero_});
    }
    Term new_truth(const std::string& name) { return t_.variable(name, t_.truth(true)); }

    TermList reads_in(const TermList& roots) const {
        TermList reads = subterms(roots);
        std::erase_if(reads, [&](const Term& part) {
            return part->op != Op::Index || sums_.owns(part->args[0]);
        });
        return reads;
    }

    Term without_folds(const Term& term) {
        return t_.rebuild(term, [&](const Term& part) -> Term {
            if (!is_fold(part->op)) return nullptr;
            if (!values_.contains(part)) {
                const Term value = value_of(part);
                values_[part] = value;
            }
            return values_.at(part);
        });
    }

    // Folds that differ only in the names of their variables get one value.
    Term value_of(const Term& fold) {
        if (std::ranges::any_of(fold->locals, [&](int slot) { return t_.is_of_loop(slot); }))
            throw Unproved{"the prover cannot read a loop inside a loop"};
        const Loop own = t_.loop_of(fold);
        const auto plain = [&](const Term& part) {
            return t_.at(own, without_folds(part), index_);
        };
        const Loop written{index_, plain(own.least), plain(own.last), plain(own.guard),
                           plain(own.body)};
        const Term otherwise = fold->args.size() > 1 ? plain(fold->args[1]) : nullptr;
        Term value = value_of(fold->op, written, otherwise, t_.brief(fold));
        if (fold->op == Op::Min) describe_nim_move(written);
        return value;
    }

    Term value_of(Op op, const Loop& loop, const Term& otherwise, const std::string& name) {
        Term key = t_.simplified(t_.fold(op, loop, otherwise));
        if (!is_fold(key->op)) return key;
        if (!values_.contains(key)) {
            const Loop plain = t_.loop_of(key);
            const Term value = op == Op::All   ? universal(plain, name)
                               : op == Op::Sum ? total(plain)
                               : op == Op::Xor ? nim_sum(plain)
                                               : extreme(op, plain, otherwise, name);
            values_[key] = value;
        }
        return values_.at(key);
    }

    Term for_all(Loop loop, const Term& test) {
        loop.body = test;
        return value_of(Op::All, loop, nullptr, t_.brief(t_.fold(Op::All, loop)));
    }

    Term universal(const Loop& loop, const std::string& name) {
        if (is_literal(loop.body)) return t_.either(loop.body, t_.less(loop.last, loop.least));
        Term holds = new_truth(name);
        const Term exception = t_.variable("where it fails");
        add(t_.either(holds, t_.both(within(loop, exception),
                                     t_.negation(t_.at(loop, loop.body, exception)))),
            kOfAll);
        if (!has_xor(loop)) universals_.emplace_back(holds, loop);
        tested_.push_back(loop);
        return holds;
    }

    Term extreme(Op op, const Loop& loop, const Term& otherwise, const std::string& name) {
        Term value = t_.variable(name);
        const Term place = loop.body == index_ ? value : t_.variable("where it is attained");
        const Term is_attained = t_.all({within(loop, place), t_.at(loop, loop.guard, place),
                                         t_.equal(value, t_.at(loop, loop.body, place))});
        add(t_.choose(for_all(loop, t_.truth(false)), t_.equal(value, otherwise), is_attained),
            kOfExtremes);
        attained_.push_back(t_.simplified(is_attained));
        Loop bounded = loop;
        bounded.body = t_.implies(loop.guard, op == Op::Min ? t_.at_most(value, loop.body)
                                                            : t_.at_most(loop.body, value));
        if (!has_xor(bounded)) universals_.emplace_back(t_.truth(true), bounded);
        return value;
    }

    Term total(const Loop& loop) {
        Term value = sums_.value_of(Op::Sum, loop);
        if (!sums_.was_cut()) totals_.emplace_back(value, loop);
        return value;
    }

    // That of small remainders is made of the parities of two counts.
    Term small_nim_sum(const Loop& loop) {
        const auto parity_where = [&](const Term& test) {
            return t_.remainder(
                value_of(Op::Sum, {index_, loop.least, loop.last, test, one_}, nullptr, {}),
                t_.number(2));
        };
        const Term low =
            parity_where(t_.either(t_.equal(loop.body, one_), t_.equal(loop.body, t_.number(3))));
        return t_.add(low, t_.times(t_.number(2), parity_where(t_.less(one_, loop.body))));
    }

    Term nim_sum(const Loop& loop) {
        if (is_small_remainder(loop.body)) return small_nim_sum(loop);
        Term value = sums_.value_of(Op::Xor, loop);
        add(t_.implies(for_all(loop, t_.at_most(zero_, loop.body)), t_.at_most(zero_, value)),
            kOfBounds);
        for (const Term& most : {zero_, one_})
            add(t_.implies(for_all(loop, t_.between(zero_, loop.body, most)),
                           t_.between(zero_, value, most)),
                kOfBounds);
        return value;
    }

    // The guard may say that some element x has `x ^ change < x`.
    void describe_nim_move(const Loop& search) {
        if (search.guard->op != Op::Less || search.guard->args[0]->op != Op::BitXor) return;
        const Loop heaps{index_, search.least, search.last, t_.truth(true), search.guard->args[1]};
        const Term change = t_.apply(Op::BitXor, search.guard->args);
        if (change->reads_local(index_->slot)) return;
        const Term sum = value_of(Op::Xor, heaps, nullptr, {});
        const Term lowered = t_.apply(Op::BitXor, {sum, change});
        add(t_.implies(t_.all({for_all(heaps, t_.at_most(zero_, heaps.body)),
                               t_.at_most(zero_, lowered), t_.less(lowered, sum)}),
                       t_.negation(for_all(search, t_.truth(false)))),
            kBoutonsLemma);
    }

    // Where the loop leaves out the element that a variable points at, the sum of the others may
    // show that there is one.
    void add_total_of_others(const Loop& loop) {
        for (const Term& test : totals_.empty() ? TermList() : conjuncts(t_.negation(loop.body))) {
            if (test->op != Op::NotEqual || test->args[0] != index_ ||
                test->args[1]->op != Op::Local)
                continue;
            Loop others = totals_.front().second;
            others.guard = test;
            value_of(Op::Sum, others, nullptr, {});
        }
    }

    void describe_totals() {
        std::vector<std::pair<Term, Loop>> counts;
        for (const auto& [sum, loop] : totals_) {
            const Term is_natural = for_all(
                loop, is_never_negative(loop.body) ? t_.truth(true) : t_.at_most(zero_, loop.body));
            const Term is_nothing = for_all(loop, t_.at_most(loop.body, zero_));
            add(t_.implies(is_nothing, t_.at_most(sum, zero_)), kOfBounds);
            add(t_.implies(is_natural, t_.at_most(t_.negation(is_nothing), sum)), kOfBounds);
            const bool is_alike = counts.empty() || (counts[0].second.least == loop.least &&
                                                     counts[0].second.last == loop.last);
            if (is_never_negative(loop.body) && is_alike && counts.size() < kMostAddedCounts)
                counts.emplace_back(sum, loop);
        }
        // Counts of classes that cover the elements, or that do not overlap.
        for (size_t subset = 1; subset < size_t{1} << counts.size(); ++subset) {
            Term sum = zero_;
            Term each = zero_;
            for (size_t i = 0; i < counts.size(); ++i) {
                if ((subset >> i & 1) == 0) continue;
                sum = t_.add(sum, counts[i].first);
                each = t_.add(each, counts[i].second.body);
            }
            const Loop& loop = counts[0].second;
            add(t_.implies(for_all(loop, t_.at_most(one_, each)), t_.at_most(count_of(loop), sum)),
                kOfBounds);
            if (!std::has_single_bit(subset))
                add(t_.implies(for_all(loop, t_.at_most(each, one_)),
                               t_.at_most(sum, count_of(loop))),
                    kOfBounds);
        }
    }

    // If each element is equal to that one or two before it, all repeat the first one or two.
    void describe_periods(const Loop& loop) {
        for (const Term& test : subterms({loop.body})) {
            if ((test->op != Op::Equal && test->op != Op::NotEqual) ||
                test->args[0]->op != Op::Index || test->args[1]->op != Op::Index)
                continue;
            const Term& list = test->args[0]->args[0];
            const std::optional<Term> first = offset_in(t_, test->args[0]->args[1], index_);
            const std::optional<Term> second = offset_in(t_, test->args[1]->args[1], index_);
            if (list != test->args[1]->args[0] || !first || !second || !is_literal(*first) ||
                !is_literal(*second))
                continue;
            const auto [low, high] = std::minmax({(*first)->number(), (*second)->number()});
            if (high == low || high - low > kLongestPeriod) continue;

            const Term begin = t_.plus(loop.least, low);
            const Term element = t_.element(list, index_);
            const Term repeated = t_.choose(
                t_.equal(t_.remainder(t_.subtract(index_, begin), t_.number(high - low)), zero_),
                t_.element(list, begin), t_.element(list, t_.plus(begin, 1)));
            const Loop whole{index_, begin, t_.plus(loop.last, high), t_.truth(true),
                             t_.equal(element, repeated)};
            const Loop steps{index_, loop.least, loop.last, t_.truth(true), nullptr};
            universals_.emplace_back(for_all(steps, t_.equal(test->args[0], test->args[1])), whole);
        }
    }

    void instantiate(const Term& holds, const Loop& loop, const TermList& reads) {
        std::set<Term> done;
        for (const Term& pattern : reads_in({loop.body})) {
            const std::optional<Term> offset = offset_in(t_, pattern->args[1], index_);
            for (const Term& read : offset ? reads : TermList()) {
                if (read->args[0] != pattern->args[0]) continue;
                const Term place = t_.simplified(t_.subtract(read->args[1], *offset));
                if (done.insert(place).second && facts_.size() < kMostInstances)
                    add(t_.implies(t_.both(holds, within(loop, place)),
                                   t_.at(loop, loop.body, place)),
                        kOfAll);
            }
        }
    }

    TermStore& t_;
    Term index_;  // The variable of every Loop here.
    ListSums sums_;
    Term zero_;
    Term one_;
    std::map<Term, Term> values_;
    std::vector<std::pair<Term, Loop>>
        universals_;  // If the first holds, the body does throughout.
    std::vector<std::pair<Term, Loop>> totals_;
    std::vector<Loop> tested_;
    TermList attained_;
    std::set<Term> seen_;
    std::vector<GivenFact> facts_;
};

}  // namespace

bool reads_lists(const TermList& roots) {
    return std::ranges::any_of(subterms(roots), [](const Term& part) {
        return part->op == Op::Index || is_fold(part->op);
    });
}

std::vector<GivenFact> sum_lists_up(TermStore& terms, TermList& roots) {
    return ListTheory(terms).run(roots);
}

}  // namespace whowins::laws
