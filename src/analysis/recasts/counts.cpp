// The pool is what moves choose from: a bag, a set or a list that loses the chosen element, or what
// a growing set does not hold yet. A feature is a number with few values that follows from one
// element alone. If the rules see elements only through features, those that agree in all of them
// are interchangeable.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/algebra/folding.hpp"
#include "analysis/algebra/slices.hpp"
#include "analysis/moves/refine.hpp"
#include "analysis/moves/substitution.hpp"
#include "analysis/recasts/recast.hpp"
#include "analysis/recasts/remainders.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxKinds = 6;

constexpr const char* kNoKinds = "the elements are not only told apart by a few kinds";

struct Feature {
    ExprPtr value;  // Over the one element that stands for all.
    i64 least;
    i64 count;
};

class Counter {
public:
    Counter(Recast& recast, int slot)
        : recast_(recast), script_(recast.script), pool_(script_.state(slot)) {}

    i64 run() {
        need(!pool_->type.is_number() && !pool_->type.is_tuple() && !script_.program.splits &&
                 !script_.is_sum,
             kNoKinds);
        element_ = script_.new_local(pool_->type.element(), "x");
        std::vector<MoveForm> moves;
        moves.reserve(recast_.form.moves.size());
        for (const MoveForm& move : recast_.form.moves) moves.push_back(with_element_chosen(move));
        // The first round only finds the features.
        counts_ = {make_int(0)};
        for (const MoveForm& move : moves) of_kind(move, 0);
        for (const Ending& ending : recast_.form.endings) rewritten(ending.condition, 0, {});

        add_counts();
        recast_.form.moves.clear();
        for (const MoveForm& move : moves) {
            for (i64 kind = 0; kind < kinds_; ++kind)
                recast_.form.moves.push_back(of_kind(move, kind));
        }
        for (Ending& ending : recast_.form.endings)
            ending.condition = folded(rewritten(ending.condition, 0, {}));
        recast_.drop_state(pool_->slot);
        return kinds_;
    }

private:
    // The kind of each element in hand, by the slot of its local.
    using Kinds = std::map<int, i64>;

    // The move with `element_` in the place of its first choice, and without that choice.
    MoveForm with_element_chosen(MoveForm move) {
        need(!move.choices.empty(), kNoKinds);
        const Choice choice = move.choices.front();
        move.choices.erase(move.choices.begin());
        ExprPtr chosen = choice.variable;
        if (same(*in_any_form(choice.source), *pool_) &&
            (pool_->type == kSet || pool_->type == kBag)) {
            need(!whole_, kNoKinds);
            shrinks_ = true;
        } else if (pool_->type == kSet) {
            choose_from_rest(move, choice);
        } else {
            need(same(*choice.source, *indices_in(pool_)), kNoKinds);
            chosen = element_of(pool_, choice.variable);
        }
        move.evaluated.clear();
        for (Path& path : move.paths) path.held.clear();
        const Facts facts = script_.facts(*recast_.effort);
        return transform(std::move(move), [&](const ExprPtr& node) -> ExprPtr {
            if (same(*node, *chosen)) return element_;
            if (is_without(*node, choice, facts)) return after_;
            need(!same(*node, *choice.variable), kNoKinds);
            return nullptr;
        });
    }

    // A growing set starts empty, and gains numbers of one range that it does not hold.
    void choose_from_rest(MoveForm& move, const Choice& choice) {
        const ExprPtr start = script_.definition_of(script_.start()[pool_->slot]);
        need(choice.source->op == Op::Range && choice.source->is_fixed() &&
                 start->op == Op::Literal && start->value.size() == 0 && !shrinks_ &&
                 (!whole_ || same(*whole_, *choice.source)),
             kNoKinds);
        whole_ = choice.source;
        for (Path& path : move.paths)
            need(std::erase_if(path.conditions,
                               [&](const ExprPtr& test) {
                                   return same(*test, *is_left(pool_, choice.variable));
                               }) > 0,
                 kNoKinds);
    }

    static ExprPtr is_left(const ExprPtr& set, const ExprPtr& number) {
        return negated(make(Op::Contains, kBool, {}, {set, number}));
    }

    // Whether it is the state variable as it is once the choice has been taken.
    bool is_without(const Expr& expr, const Choice& choice, Facts facts) {
        if (expr.op == (whole_ ? Op::Union : Op::Difference) && same(expr.arg(0), *pool_)) {
            const std::vector<ExprPtr>& taken = in_any_form(expr.args[1])->args;
            const Op op = in_any_form(expr.args[1])->op;
            return (op == Op::ListOf || op == Op::SetOf) && taken.size() == 1 &&
                   same(*taken[0], *choice.variable);
        }
        if (expr.op != Op::Concat || expr.type != pool_->type) return false;
        facts.assume_element(choice.variable, choice.source);
        const auto is_stretch = [&](const ExprPtr& part, const ExprPtr& begin, const ExprPtr& end) {
            const std::optional<Stretch> stretch = stretch_of(part, facts);
            return stretch && same(*stretch->whole, *pool_) &&
                   facts.proves(apply(Op::Equal, stretch->begin, begin)) &&
                   facts.proves(apply(Op::Equal, stretch->end, end));
        };
        return is_stretch(expr.args[0], make_int(0), choice.variable) &&
               is_stretch(expr.args[1], shifted(choice.variable, 1), length_of(pool_));
    }

    MoveForm of_kind(MoveForm move, i64 kind) {
        taken_ = kind;
        const Kinds kinds = {{element_->slot, kind}};
        for (Path& path : move.paths) {
            for (Next& state : path.parts) {
                const std::optional<Next> counts = counts_in(*state[pool_->slot]);
                need(counts.has_value(), kNoKinds);
                state[pool_->slot] = make_int(0);
                for (ExprPtr& value : state) value = folded(rewritten(value, 0, kinds));
                if (is_counted_) state.insert(state.end(), counts->begin(), counts->end());
            }
            for (ExprPtr& test : path.conditions) test = folded(rewritten(test, 0, kinds));
            path.conditions.insert(path.conditions.begin(),
                                   apply(Op::Less, make_int(0), counts_[kind]));
            if (path.score) path.score = folded(rewritten(path.score, 0, kinds));
        }
        for (Choice& choice : move.choices) choice.source = rewritten(choice.source, 0, kinds);
        return move;
    }

    // If it is the state variable, before the move or after it.
    std::optional<Next> counts_in(const Expr& expr) const {
        Next counts = counts_;
        if (same(expr, *after_)) counts[taken_] = shifted(counts[taken_], -1);
        return same(expr, *after_) || same(expr, *pool_) ? std::optional(counts) : std::nullopt;
    }

    ExprPtr rewritten(const ExprPtr& expr, i64 modulus, const Kinds& kinds) {
        return transform_modulo(expr, modulus, [&](const ExprPtr& node, i64 own) -> ExprPtr {
            need(!same(*node, *pool_) && !same(*node, *after_), kNoKinds);
            if (ExprPtr whole = over_pool(node, own, kinds)) return whole;
            const bool is_of_one =
                !node->reads_state && node->locals.size() == 1 && kinds.contains(node->locals[0]);
            return is_of_one ? by_features(node, own, kinds.at(node->locals[0])) : nullptr;
        });
    }

    // A length or a fold of the pool, as one of the counts. Null for anything else.
    ExprPtr over_pool(const ExprPtr& node, i64 modulus, Kinds kinds) {
        if (node->op == Op::Length || node->op == Op::Total) {
            const std::optional<Next> counts = counts_in(*in_any_order(node->args[0]));
            if (!counts) return nullptr;
            const ExprPtr left = joined(Op::Add, *counts);
            if (node->op == Op::Length)
                return whole_ ? apply(Op::Subtract, length_of(whole_), left) : left;
            const ExprPtr each = script_.new_local(element_->type);
            need(!whole_, kNoKinds);
            return over_pool(fold_over(Op::Sum, each, node->args[0], each), modulus, kinds);
        }
        if (node->op != Op::Any && node->op != Op::All && node->op != Op::Sum) return nullptr;
        const Expr& each = node->arg(0);
        ExprPtr body = each.args[1];
        std::vector<ExprPtr> tests;
        for (; body->op == Op::When; body = ExprPtr(body->args[1]))
            add_conjuncts(body->args[0], true, tests);
        const std::optional<Next> counts = counts_walked(each, tests);
        if (!counts || body->op == Op::Each) return nullptr;
        std::vector<ExprPtr> terms;
        for (i64 kind = 0; kind < std::ssize(*counts); ++kind) {
            kinds[each.slot] = kind;
            const ExprPtr count = (*counts)[kind];
            const ExprPtr is_met = apply(Op::And, apply(Op::Less, make_int(0), count),
                                         rewritten(joined(Op::And, tests), 0, kinds));
            const ExprPtr value = rewritten(body, node->op == Op::Sum ? modulus : 0, kinds);
            need(node->op == Op::Sum || value->type == kBool, kNoKinds);
            terms.push_back(node->op == Op::Any ? apply(Op::And, is_met, value)
                            : node->op == Op::All
                                ? apply(Op::Or, negated(is_met), value)
                                : choose(is_met, apply(Op::Multiply, count, value), make_int(0)));
        }
        return joined(node->op == Op::Any   ? Op::Or
                      : node->op == Op::All ? Op::And
                                            : Op::Add,
                      terms);
    }

    // If the loop walks the pool. The test that a number is still left is then removed.
    std::optional<Next> counts_walked(const Expr& each, std::vector<ExprPtr>& tests) const {
        if (!whole_) return counts_in(*in_any_order(each.args[0]));
        for (const ExprPtr& set : {pool_, after_}) {
            const auto says_left = [&](const ExprPtr& test) {
                return same(*test, *is_left(set, variable_of(each)));
            };
            if (same(each.arg(0), *whole_) && std::erase_if(tests, says_left) > 0)
                return counts_in(*set);
        }
        return {};
    }

    // The value, for one kind, of what reads one element and no state.
    ExprPtr by_features(const ExprPtr& node, i64 modulus, i64 kind) {
        const std::vector<Feature> before = features_;
        if (node->op != Op::Modulo && node->op != Op::Local && is_on_numbers(node->op)) {
            try {
                return transform_modulo(node, modulus, [&](const ExprPtr& part, i64 own) {
                    return part == node           ? nullptr
                           : part->locals.empty() ? part
                                                  : by_features(part, own, kind);
                });
            } catch (const Unproved&) {
                features_ = before;
            }
        }
        need(node->type.is_number(), kNoKinds);
        ExprPtr value =
            substituted(node, *make(Op::Local, kInt, {}, {}, node->locals[0]), element_);
        if (modulus > 0 && value->op != Op::Modulo && value->type == kInt)
            value = apply(Op::Modulo, value, make_int(modulus));
        i64 below = 1;
        for (const Feature& feature : with_feature(value)) {
            if (same(*feature.value, *value))
                return make_literal(Value(feature.least + kind / below % feature.count),
                                    node->type);
            below *= feature.count;
        }
        unreachable();
    }

    const std::vector<Feature>& with_feature(const ExprPtr& value) {
        if (std::ranges::any_of(features_,
                                [&](const Feature& one) { return same(*one.value, *value); }))
            return features_;
        Facts facts = script_.facts(*recast_.effort, true);
        facts.assume_element(element_, whole_ ? whole_ : script_.start()[pool_->slot]);
        need(!is_counted_ && facts.at_least(value, 0) &&
                 facts.at_most(value, make_int(kMaxKinds)) &&
                 is_safe(script_, value, facts, *recast_.effort),
             kNoKinds);
        const i64 least = facts.at_least(value, 1) ? 1 : 0;
        features_.push_back(
            {value, least, std::max<i64>(facts.most(value).value() - least + 1, 1)});
        need(count_kinds() <= kMaxKinds, kNoKinds);
        return features_;
    }

    i64 count_kinds() const {
        i64 kinds = 1;
        for (const Feature& feature : features_) kinds *= feature.count;
        return kinds;
    }

    void add_counts() {
        kinds_ = count_kinds();
        is_counted_ = true;
        counts_.clear();
        for (i64 kind = 0; kind < kinds_; ++kind) {
            std::vector<ExprPtr> tests;
            i64 rest = kind;
            for (const Feature& feature : features_) {
                const i64 value =
                    feature.least + std::exchange(rest, rest / feature.count) % feature.count;
                tests.push_back(feature.value->type != kBool
                                    ? apply(Op::Equal, feature.value, make_int(value))
                                : value == 1 ? feature.value
                                             : negated(feature.value));
            }
            const std::string name = fmt::format("{}{}", recast_.name_of(pool_->slot), kind);
            const auto count_in = [&](const Next& values) {
                const ExprPtr& pool = values[pool_->slot];
                const ExprPtr is_one = joined(Op::And, tests);
                const ExprPtr count = fold_over(
                    Op::Sum, element_, whole_ ? whole_ : pool,
                    whole_ ? folded(apply(Op::And, is_left(script_.definition_of(pool), element_),
                                          is_one))
                           : is_one);
                return &values == &script_.start() ? script_.keep(name, count) : count;
            };
            counts_.push_back(recast_.add_state(name, count_in));
        }
    }

    Recast& recast_;
    Script& script_;
    ExprPtr pool_;
    // It stands for the state variable after the move.
    ExprPtr after_ = make(Op::State, pool_->type, {}, {}, -1);
    ExprPtr element_;
    ExprPtr whole_;  // What a growing set is drawn from.
    bool shrinks_ = false;
    std::vector<Feature> features_;
    bool is_counted_ = false;  // The features are all known, and `counts_` are state variables.
    i64 kinds_ = 1;
    Next counts_;
    i64 taken_ = 0;
};

}  // namespace

std::string count_kinds(Recast& recast, int slot) {
    const std::string name = quote(recast.name_of(slot));
    return fmt::format("the rules tell only {} of elements of {} apart, so those are counted",
                       counted(Counter(recast, slot).run(), "kind"), name);
}

}  // namespace whowins::analysis
