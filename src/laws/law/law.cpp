#include "laws/law/law.hpp"

#include <algorithm>
#include <ranges>

#include "analysis/moves/graft.hpp"
#include "laws/law/phrases.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kMaxNumbersInLaw = 300'000;

ExprPtr remainder_of(const Law::Cycle& cycle) {
    return tidy(Op::Modulo, cycle.variable, make_int(std::ssize(cycle.by_remainder)));
}

ExprPtr losses_in(const Law::Cycle& cycle) {
    std::vector<i64> remainders;
    for (i64 remainder = 0; remainder < std::ssize(cycle.by_remainder); ++remainder) {
        if (cycle.by_remainder[remainder] != 0) remainders.push_back(remainder);
    }
    if (std::ssize(remainders) + std::ssize(cycle.exceptions) > kMaxNumbersInLaw) return nullptr;
    std::array<std::vector<i64>, 2> exceptions;  // The wins, and the losses.
    for (const auto& [number, value] : cycle.exceptions) exceptions.at(value).push_back(number);
    return tidy(Op::Or,
                tidy(Op::And, among(remainder_of(cycle), remainders),
                     opposite(among(cycle.variable, exceptions[0]))),
                among(cycle.variable, exceptions[1]));
}

ExprPtr grundy_values_in(const Law::Cycle& cycle) {
    const std::vector<i64>& values = cycle.by_remainder;
    const i64 end = cycle.exceptions.empty() ? cycle.first : cycle.exceptions.back().first + 1;
    if (std::ssize(values) + end - cycle.first > kMaxNumbersInLaw) return nullptr;
    const bool counts_up = std::ranges::equal(values, std::views::iota(i64{0}, std::ssize(values)));
    ExprPtr periodic = values.size() == 1 ? make_int(values[0])
                       : counts_up        ? remainder_of(cycle)
                                          : element_of(list_of(values), remainder_of(cycle));
    if (cycle.exceptions.empty()) return periodic;
    std::vector<i64> head;
    for (i64 number = cycle.first; number < end; ++number) head.push_back(cycle.at(number));
    return choose(apply(Op::Less, cycle.variable, make_int(end)),
                  element_of(list_of(head), shifted(cycle.variable, -cycle.first)), periodic);
}

// Null if it would be too long. The rules get the locals and the defs that it needs.
ExprPtr expression_of(const Law& law, Program& rules) {
    if (const auto* formula = std::get_if<Formula>(&law.form)) {
        const auto is_call = [](const Expr& node) { return node.op == Op::Call; };
        if (contains(*formula->expr, is_call)) return grafted(rules, *formula, std::identity());
        rules.locals = std::max(rules.locals, formula->program.locals);
        return formula->expr;
    }
    if (const auto* cycle = std::get_if<Law::Cycle>(&law.form)) {
        ExprPtr values = law.gives_number ? grundy_values_in(*cycle) : losses_in(*cycle);
        if (!values || !cycle->below) return values;
        return tidy_choice(apply(Op::Less, cycle->variable, make_int(cycle->first)),
                           law.gives_number ? make_int(*cycle->below) : truth(*cycle->below != 0),
                           values);
    }
    const ExprPtr of_heap = expression_of(*std::get<Law::HeapSum>(law.form).one_heap, rules);
    if (!of_heap) return nullptr;
    const ExprPtr list = make(Op::State, rules.state[0], {});
    const ExprPtr local = spare_local(rules, 0);
    const bool by_index = mentions(*of_heap, *make(Op::State, kInt, {}, {}, 1));
    const ExprPtr value = with_replacements(
        of_heap,
        {{{Op::State, 0}, by_index ? element_of(list, local) : local}, {{Op::State, 1}, local}});
    const ExprPtr sum = fold_over(Op::Xor, local, by_index ? indices_in(list) : list, value);
    return law.gives_number ? sum : apply(Op::Equal, sum, make_int(0));
}

}  // namespace

i64 Law::Cycle::at(i64 number) const {
    if (below && number < first) return *below;
    const auto found =
        std::ranges::lower_bound(exceptions, number, {}, &std::pair<i64, i64>::first);
    if (found != exceptions.end() && found->first == number) return found->second;
    const i64 length = std::ssize(by_remainder);
    return by_remainder[(number % length + length) % length];
}

std::optional<Formula> formula_of(const Law& law, const Program& rules) {
    if (const auto* formula = std::get_if<Formula>(&law.form)) return *formula;
    Program own = rules;
    const ExprPtr expr = expression_of(law, own);
    return expr ? std::optional(formula_over(std::move(own), expr)) : std::nullopt;
}

LawEvaluator::LawEvaluator(const Law& law, Meter& meter) : law_(law) {
    if (const auto* formula = std::get_if<Formula>(&law.form)) formula_.emplace(*formula, meter);
    if (const auto* sum = std::get_if<Law::HeapSum>(&law.form))
        one_heap_ = std::make_unique<LawEvaluator>(*sum->one_heap, meter);
}

std::optional<i64> LawEvaluator::value(const Constants& constants, const Position& position) {
    if (formula_) return formula_->value(constants, position);
    if (const auto* cycle = std::get_if<Law::Cycle>(&law_.form)) {
        const Expr& variable = *cycle->variable;
        return cycle->at(
            (variable.op == Op::State ? position.state : constants)[variable.slot].number());
    }
    i64 sum = 0;
    i64 index = 0;
    for (const i64 heap : position.state[0].numbers()) {
        const std::optional<i64> own = one_heap_->value(constants, {{Value(heap), Value(index++)}});
        if (!own) return {};
        sum ^= *own;
    }
    return law_.gives_number ? sum : sum == 0 ? 1 : 0;
}

}  // namespace whowins::laws
