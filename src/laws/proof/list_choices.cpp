#include "laws/proof/list_choices.hpp"

#include <algorithm>

#include "laws/proof/remainders.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kMostPlaces = 10;

class ChoiceFinder {
public:
    ChoiceFinder(TermStore& terms, const Model& model)
        : t_(terms), model_(model), zero_(terms.number(0)) {}

    TermList run(const Term& law) {
        for (const Term& part : subterms({law})) {
            if (is_fold(part->op) && model_.is_of_position(part)) add_for_fold(part);
        }
        for (const ModelMove& option : model_.options) {
            if (!option.picks.empty()) add_legal(option);
        }
        TermList all = places_;
        all.insert(all.end(), amounts_.begin(), amounts_.end());
        const auto has_amount = [](const ModelMove& option) { return option.picks.size() > 1; };
        for (const FreeList& free : model_.lists) {
            for (const Term& place :
                 std::ranges::any_of(model_.options, has_amount) ? places_ : TermList()) {
                const Term element = t_.element(free.list, place);
                all.insert(all.end(), {element, t_.plus(element, -1), t_.plus(place, 1)});
            }
        }
        return all;
    }

private:
    Term add_place(const Loop& loop, const Term& test) {
        Term place = t_.first_where(loop, test);
        if (places_.size() < kMostPlaces && std::ranges::count(places_, place) == 0)
            places_.push_back(place);
        return place;
    }

    void add_for_fold(const Term& fold) {
        const Loop loop = t_.loop_of(fold);
        const Term& body = loop.body;
        if (fold->op == Op::Min || fold->op == Op::Max) {
            add_place(loop, t_.equal(body, fold));
            return;
        }
        if (fold->op == Op::Xor && !is_small_remainder(body)) {
            const Term change = t_.apply(Op::BitXor, {fold, model_.grundy ? model_.target : zero_});
            const Term place = add_place(loop, t_.less(t_.apply(Op::BitXor, {body, change}), body));
            const Term heap =
                t_.at(loop, body->op == Op::Choose && body->args[2] == zero_ ? body->args[1] : body,
                      place);
            const Term left = t_.apply(Op::BitXor, {heap, change});
            amounts_.insert(amounts_.end(), {t_.subtract(heap, left), left});
        }
        bool has_classes = false;
        for (const Term& part : subterms({body})) {
            const bool is_class = is_small_remainder(part) && part->args[0]->op == Op::Index &&
                                  part->reads_local(loop.variable->slot);
            has_classes = has_classes || is_class;
            for (i64 rest = 0; is_class && rest < part->arg(1).number(); ++rest)
                add_place(loop, t_.equal(part, t_.number(rest)));
        }
        if (!has_classes) add_place(loop, t_.negation(body));
        add_place(loop, body);
    }

    // The first place at which the move is legal with the least amounts, and that of the greatest
    // element.
    void add_legal(const ModelMove& option) {
        const Unknown& pick = option.picks[0];
        Term legal = option.legal;
        for (auto other = option.picks.rbegin(); other + 1 != option.picks.rend(); ++other)
            legal = t_.substitute(legal, {{other->variable->slot, other->least}});
        const auto needs_loop = [&](const Term& part) {
            return is_fold(part->op) && part->reads_local(pick.variable->slot);
        };
        if (std::ranges::any_of(subterms({legal}), needs_loop)) return;
        const Term index = t_.loop_variable();
        const Term in_range = t_.between(pick.least, pick.variable, pick.most);
        TermList tests = conjuncts(legal);
        std::erase_if(tests, [&](const Term& test) {
            return std::ranges::count(conjuncts(in_range), test) > 0;
        });
        Loop loop{index, pick.least, pick.most,
                  t_.substitute(t_.all(tests), {{pick.variable->slot, index}}), nullptr};
        places_.push_back(t_.first_where(loop, t_.truth(true)));
        for (const FreeList& free : model_.lists) {
            loop.body = t_.element(free.list, index);
            if (free.whole->type == kIntList)
                places_.push_back(
                    t_.first_where(loop, t_.equal(loop.body, t_.fold(Op::Max, loop, zero_))));
        }
    }

    TermStore& t_;
    const Model& model_;
    Term zero_;
    TermList places_;
    TermList amounts_;
};

}  // namespace

TermList choices_in_lists(TermStore& terms, const Model& model, const Term& law) {
    return model.lists.empty() ? TermList() : ChoiceFinder(terms, model).run(law);
}

}  // namespace whowins::laws
