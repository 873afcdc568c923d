// The list is always its head, followed by the last elements of the list that play started with.
#include <fmt/format.h>

#include "analysis/algebra/slices.hpp"
#include "analysis/recasts/recast.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr const char* kNoHead = "the list does not change only at its front";

// A list as its length and, unless that is 0, its head.
struct Front {
    ExprPtr head;
    ExprPtr length;
};

class HeadSplitter {
public:
    HeadSplitter(Recast& recast, int slot)
        : recast_(recast), list_(recast.script.state(slot)), whole_(recast.script.start()[slot]) {}

    void run() {
        need(list_->type == kIntList && whole_->op == Op::Constant && !recast_.script.is_sum &&
                 !recast_.script.program.splits,
             kNoHead);
        const auto first_of = [](const ExprPtr& list) {
            return choose(apply(Op::Less, make_int(0), length_of(list)),
                          element_of(list, make_int(0)), make_int(0));
        };
        now_.length = recast_.add_state(
            "remaining", [&](const Next& values) { return length_of(values[list_->slot]); });
        now_.head = recast_.add_state("head", [&](const Next& values) {
            const ExprPtr head = first_of(values[list_->slot]);
            return &values == &recast_.script.start() ? recast_.script.keep("head", head) : head;
        });
        recast_.script.invariants.push_back(apply(Op::LessEqual, make_int(0), now_.length));
        recast_.script.invariants.push_back(apply(Op::LessEqual, now_.length, length_of(whole_)));

        Facts facts = recast_.script.facts(*recast_.effort);
        for (Ending& ending : recast_.form.endings) {
            ending.condition = read(ending.condition, facts);
            facts.assume(ending.condition, false);
        }
        for (MoveForm& move : recast_.form.moves) rewrite(move, facts);
        need(changes_head_, kNoHead);
        recast_.drop_state(list_->slot);
    }

private:
    void rewrite(MoveForm& move, Facts& facts) {
        const Facts::Scope scope(facts);
        for (Choice& choice : move.choices) {
            choice.source = read(choice.source, facts);
            facts.assume_element(choice.variable, choice.source);
        }
        for (Path& path : move.paths) {
            const Facts::Scope inner(facts);
            for (ExprPtr& condition : path.conditions) {
                condition = read(condition, facts);
                facts.assume(condition);
            }
            if (path.score) path.score = read(path.score, facts);
            for (Next& state : path.parts) {
                const Front next = front_of(std::exchange(state[list_->slot], make_int(0)), facts);
                for (ExprPtr& value : state) value = read(value, facts);
                state[now_.head->slot] = next.head;
                state[now_.length->slot] = next.length;
            }
        }
    }

    // The index in the whole list, of the element at this index of a list of this length.
    ExprPtr place_of(const ExprPtr& index, const ExprPtr& length) const {
        return tidied(apply(Op::Add, apply(Op::Subtract, length_of(whole_), length), index));
    }

    // The slice's bound, which has to lie within the list.
    ExprPtr bound_of(const Expr& slice, size_t side, const Front& list, Facts& facts) {
        need(slice.arg(3).op == Op::Omitted, kNoHead);
        if (slice.arg(side).op == Op::Omitted) return side == 1 ? make_int(0) : list.length;
        ExprPtr bound = read(slice.args[side], facts);
        need(facts.at_least(bound, 0) && facts.at_most(bound, list.length), kNoHead);
        return bound;
    }

    Front front_of(const ExprPtr& list, Facts& facts) {
        const std::vector<ExprPtr>& args = list->args;
        if (same(*list, *list_)) return now_;
        if (list->op == Op::Store) {
            const Front before = front_of(args[0], facts);
            need(args[1]->is_number(0) && facts.at_least(before.length, 1), kNoHead);
            changes_head_ = true;
            return {read(args[2], facts), before.length};
        }
        if (list->op == Op::Concat) {
            const auto added = items_of(*args[0], 1);
            need(added && added->size() == 1 && args[1]->op == Op::Slice, kNoHead);
            const Front before = front_of(args[1]->args[0], facts);
            need(facts.at_least(bound_of(*args[1], 1, before, facts), 1), kNoHead);
            changes_head_ = true;
            return {read(added->front(), facts), shifted(front_of(args[1], facts).length, 1)};
        }
        need(list->op == Op::Slice, kNoHead);
        const Front before = front_of(args[0], facts);
        const ExprPtr dropped = bound_of(*list, 1, before, facts);
        need(facts.at_least(dropped, 1) && same(*bound_of(*list, 2, before, facts), *before.length),
             kNoHead);
        const ExprPtr length = tidied(apply(Op::Subtract, before.length, dropped));
        return {choose(apply(Op::Less, make_int(0), length),
                       element_of(whole_, place_of(make_int(0), length)), make_int(0)),
                length};
    }

    ExprPtr read(const ExprPtr& expr, Facts& facts) {
        return transform(expr, [&](const ExprPtr& node) -> ExprPtr {
            const std::vector<ExprPtr>& args = node->args;
            if (node->op == Op::And) {
                const ExprPtr first = read(args[0], facts);
                const Facts::Scope scope(facts);
                facts.assume(first);
                return with_args(*node, {first, read(args[1], facts)});
            }
            if (args.empty() || args[0]->type != kIntList || !mentions(*args[0], *list_))
                return nullptr;
            if (node->op == Op::Length) return front_of(args[0], facts).length;
            if (node->op == Op::Total) return total_of(args[0], facts);
            if (node->op != Op::Index) return nullptr;
            const Front list = front_of(args[0], facts);
            const ExprPtr index = read(args[1], facts);
            need(facts.at_least(index, 0) && facts.proves(apply(Op::Less, index, list.length)),
                 kNoHead);
            if (index->is_number(0)) return list.head;
            return choose(apply(Op::Equal, index, make_int(0)), list.head,
                          element_of(whole_, place_of(index, list.length)));
        });
    }

    // Of a list, or of a slice from its front.
    ExprPtr total_of(const ExprPtr& summed, Facts& facts) {
        const bool is_slice = summed->op == Op::Slice;
        const Front list = front_of(is_slice ? summed->args[0] : summed, facts);
        const ExprPtr end = is_slice ? bound_of(*summed, 2, list, facts) : list.length;
        need(facts.at_least(end, 1) &&
                 (!is_slice || bound_of(*summed, 1, list, facts)->is_number(0)),
             kNoHead);
        const Stretch rest{whole_, place_of(make_int(1), list.length), place_of(end, list.length)};
        return apply(Op::Add, list.head, make(Op::Total, kInt, {}, {rest.slice()}));
    }

    Recast& recast_;
    ExprPtr list_;
    ExprPtr whole_;
    Front now_;
    bool changes_head_ = false;
};

}  // namespace

std::string split_off_head(Recast& recast, int slot) {
    const std::string name = quote(recast.name_of(slot));
    HeadSplitter(recast, slot).run();
    return fmt::format("{} changes only at its front, so it is kept as its head and its length",
                       name);
}

}  // namespace whowins::analysis
