// The test stays where it is, so an index only has to hold every element that can pass it.
#include "analysis/moves/indexes.hpp"

#include <algorithm>
#include <optional>

#include "rules/lang/reads.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kShortList = 16;
constexpr i64 kMaxKeys = 4;

struct Filter {
    std::vector<ExprPtr> keys;  // One of them has to equal `wanted`.
    ExprPtr wanted;
};

class FilterReader {
public:
    FilterReader(const Script& script, ExprPtr element, std::set<int> later)
        : script_(script), element_(std::move(element)), later_(std::move(later)) {}

    // Nothing before the test may raise an error, since it would be skipped.
    std::optional<Filter> of(const ExprPtr& test) const {
        if (test->op == Op::And) {
            std::optional<Filter> first = of(test->args[0]);
            return first || may_fail(test->arg(0)) ? first : of(test->args[1]);
        }
        if (test->op == Op::Or) {
            std::optional<Filter> first = of(test->args[0]);
            const std::optional<Filter> second = of(test->args[1]);
            if (!first || !second || !same(*first->wanted, *second->wanted)) return {};
            first->keys.insert(first->keys.end(), second->keys.begin(), second->keys.end());
            return first;
        }
        if (test->op == Op::Contains) {
            const auto items = items_of(test->arg(0), kMaxKeys);
            return items ? checked({*items, test->args[1]}) : std::nullopt;
        }
        if (test->op != Op::Equal) return {};
        const std::optional<Filter> found = checked({{test->args[0]}, test->args[1]});
        return found ? found : checked({{test->args[1]}, test->args[0]});
    }

private:
    std::optional<Filter> checked(Filter filter) const {
        const Expr& wanted = *filter.wanted;
        const auto is_key = [&](const ExprPtr& key) {
            return key->locals == std::vector{element_->slot} && !key->reads_state &&
                   key->type == wanted.type && !may_fail(*key) && !script_.is_varying(*key) &&
                   !contains(*key, [](const Expr& node) { return node.op == Op::Call; });
        };
        const auto is_later = [&](int local) {
            return local == element_->slot || later_.contains(local);
        };
        if (wanted.is_fixed() || wanted.type == kBool || may_fail(wanted) || filter.keys.empty() ||
            std::ranges::any_of(wanted.locals, is_later) ||
            !std::ranges::all_of(filter.keys, is_key))
            return {};
        return filter;
    }

    const Script& script_;
    ExprPtr element_;
    std::set<int> later_;  // The locals that are made inside the loop.
};

class Indexer {
public:
    explicit Indexer(Script& script) : script_(script) {}

    std::vector<std::string> run() {
        Program& program = script_.program;
        const auto in_folds = [this](ExprPtr& expr) {
            expr = transform(expr, [this](const ExprPtr& node) { return index_fold(node); });
        };
        for (Move& move : program.moves) {
            for (size_t i = 0; i < move.choices.size(); ++i) index_choice(move, i);
            each_expression_in(move.body, in_folds);
        }
        for (Ending& ending : program.endings) in_folds(ending.condition);
        Reads early;
        for (const Setting& setting : program.settings) {
            if (setting.value) early.add(program, *setting.value);
        }
        for (const int slot : reads_in_play(program).functions) {
            Function& function = program.functions[slot];
            if (function.body && !early.functions.contains(slot)) in_folds(function.body);
        }
        return names_;
    }

private:
    bool is_long_list(const ExprPtr& source) const {
        return source->op == Op::Constant && source->type.is_list() &&
               !items_of(*script_.definition_of(source), kShortList);
    }

    // The choices that only unpack the element are seen through.
    void index_choice(Move& move, size_t index) {
        Choice& choice = move.choices[index];
        if (!is_long_list(choice.source) || move.body.front().kind != Statement::Kind::Require)
            return;
        ExprPtr guard = move.body.front().value;
        std::set<int> later;
        for (size_t i = move.choices.size(); i-- > index + 1;) {
            const auto& [variable, source] = move.choices[i];
            if (may_fail(*source)) return;
            later.insert(variable->slot);
            if (source->op == Op::ListOf && source->args.size() == 1)
                guard = substituted(guard, *variable, source->args[0]);
        }
        if (const auto filter = FilterReader(script_, choice.variable, later).of(guard))
            choice.source = look_up(choice.source, choice.variable, *filter);
    }

    ExprPtr index_fold(const ExprPtr& node) {
        if (node->op != Op::Each || node->arg(1).op != Op::When || !is_long_list(node->args[0]))
            return nullptr;
        const ExprPtr element = variable_of(*node);
        const auto filter = FilterReader(script_, element, {}).of(node->arg(1).args[0]);
        return filter ? with_args(*node, {look_up(node->args[0], element, *filter), node->args[1]})
                      : nullptr;
    }

    ExprPtr look_up(const ExprPtr& list, const ExprPtr& element, const Filter& filter) {
        const ExprPtr keys = make(Op::ListOf, filter.wanted->type.list_of(), {}, filter.keys);
        const auto found = std::ranges::find_if(made_, [&](const Made& one) {
            return same(*one.list, *list) &&
                   same(*substituted(one.keys, *one.element, element), *keys);
        });
        ExprPtr index = found != made_.end() ? found->index : nullptr;
        if (!index) {
            names_.push_back(script_.name_of(*list));
            index = script_.new_constant(list->type.list_of(), names_.back() + "_with");
            script_.program.settings.push_back({Setting::Kind::Computed,
                                                {},
                                                {},
                                                index,
                                                fold_over(Op::Collect, element, list, keys)});
            script_.indexes.insert(index->slot);
            made_.push_back({list, element, keys, index});
        }
        return with_checks(element_of(index, filter.wanted), kPlain);
    }

    struct Made {
        ExprPtr list;
        ExprPtr element;
        ExprPtr keys;
        ExprPtr index;
    };

    Script& script_;
    std::vector<Made> made_;
    std::vector<std::string> names_;
};

}  // namespace

std::vector<std::string> index_filters(Script& script) { return Indexer(script).run(); }

}  // namespace whowins::analysis
