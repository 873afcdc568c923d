#include "laws/proof/forms.hpp"

#include <algorithm>
#include <set>

namespace whowins::laws {
namespace {

constexpr size_t kMaxForms = 700;
constexpr size_t kMaxGaps = 40;

using Weights = std::vector<std::pair<i64, Term>>;

class FormList {
public:
    FormList(TermStore& terms, const Model& model) : terms_(terms), model_(model) {}

    TermList make() {
        const TermList all = model_.variables();
        for (const Term& x : all) add_signed({{1, x}});
        add_totals();
        add_totals_of_lists();
        each_pair(all, {{1, 1}});
        add_gaps();
        each_pair(all, {{2, 1}, {1, 2}, {3, 1}, {1, 3}, {3, 2}, {2, 3}});
        for (size_t i = 0; i < all.size(); ++i) {
            for (size_t j = 0; j < i; ++j) {
                for (size_t k = 0; k < j; ++k) add_signed({{1, all[k]}, {1, all[j]}, {1, all[i]}});
            }
        }
        return std::move(forms_);
    }

private:
    void add(const Term& form) {
        const bool reads_state =
            std::any_of(model_.state.begin(), model_.state.end(),
                        [&](const Term& variable) { return form->reads_local(variable->slot); });
        if (reads_state && forms_.size() < kMaxForms && seen_.insert(form.get()).second)
            forms_.push_back(form);
    }

    // What is added comes first, as people write it.
    Term sum_of(const Weights& weights) {
        Term sum = terms_.number(0);
        for (const auto& [weight, x] : weights) {
            if (weight > 0) sum = terms_.add(sum, terms_.times(terms_.number(weight), x));
        }
        for (const auto& [weight, x] : weights) {
            if (weight > 0) continue;
            const Term part = terms_.times(terms_.number(-weight), x);
            sum = is_literal(sum) ? terms_.apply(Op::Negate, {part}) : terms_.subtract(sum, part);
        }
        return sum;
    }

    void add_signed(const Weights& weights) {
        for (size_t signs = 0; signs < size_t{1} << weights.size(); ++signs) {
            Weights flipped = weights;
            for (size_t i = 0; i < weights.size(); ++i) {
                if ((signs >> i & 1) != 0) flipped[i].first *= -1;
            }
            if (forms_.size() < kMaxForms) add(sum_of(flipped));
        }
    }

    void each_pair(const TermList& all, const std::vector<std::pair<i64, i64>>& weights) {
        for (const auto& [first, second] : weights) {
            for (size_t i = 0; i < all.size(); ++i) {
                for (size_t j = 0; j < i; ++j) add_signed({{first, all[j]}, {second, all[i]}});
            }
        }
    }

    // All the counters, and all of them weighed by their places, from either end.
    void add_totals() {
        TermList counters = model_.state;
        std::erase(counters, model_.turn);
        const i64 count = std::ssize(counters);
        for (const i64 slope : {0, 1, -1}) {
            Weights weights;
            for (i64 i = 0; i < count; ++i)
                weights.emplace_back((slope < 0 ? count : 1) + slope * i, counters[i]);
            add(sum_of(weights));
        }
    }

    // The same for the elements of a list.
    void add_totals_of_lists() {
        for (const FreeList& free : model_.lists) {
            Loop loop = terms_.loop_of(free.whole);
            if (!free.is_state || free.whole->type == kStr) continue;
            const Term element = loop.body;
            for (const Term& weight :
                 {terms_.number(1), loop.variable, terms_.subtract(free.length, loop.variable)}) {
                loop.body = terms_.times(weight, element);
                add(terms_.fold(Op::Sum, loop));
            }
        }
    }

    void add_gaps() {
        const size_t limit = forms_.size() + kMaxGaps;
        for (const Term& term : subterms(model_.rule_terms())) {
            if (!is_comparison(term->op) || forms_.size() >= limit || term->args[0]->type != kInt)
                continue;
            const Term& a = term->args[0];
            const Term& b = term->args[1];
            if (model_.is_of_position(term)) {
                add(terms_.subtract(a, b));
                add(terms_.subtract(b, a));
            }
            for (const Term& side : {a, b}) {
                if (is_literal(side) || !model_.is_of_position(side)) continue;
                for (const Term& x : model_.state) add(terms_.subtract(side, x));
            }
        }
    }

    TermStore& terms_;
    const Model& model_;
    TermList forms_;
    std::set<const Expr*> seen_;
};

}  // namespace

TermList linear_forms(TermStore& terms, const Model& model) {
    return FormList(terms, model).make();
}

}  // namespace whowins::laws
