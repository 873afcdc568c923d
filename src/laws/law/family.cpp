#include "laws/law/family.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/expression_checker.hpp"
#include "rules/lang/prelude.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kShownCharacters = 60;

Program without_defaults(Program rules, const std::set<std::string>& names) {
    for (Setting& setting : rules.settings) {
        if (setting.kind == Setting::Kind::Input && names.contains(setting.name))
            setting.value = nullptr;
    }
    return rules;
}

// The inputs that are not free, in terms of those that are.
Replacements values_at_start(const Family& family) {
    Replacements values;
    const Given& held = family.held();
    if (family.rules().partizan)
        values[{Op::Turn, 0}] = make_int(held.contains("turn") ? held.at("turn").number() : 0);
    for (const Setting& input : family.rules().settings) {
        if (input.kind != Setting::Kind::Input) continue;
        if (held.contains(input.name)) {
            values[key_of(*input.target)] = make_literal(held.at(input.name), input.target->type);
        } else if (input.value) {
            const ExprPtr value = with_replacements(input.value, values);
            values[key_of(*input.target)] = value;
        }
    }
    return values;
}

}  // namespace

bool may_be_edges(const Type& type) {
    if (!type.is_list() || !type.element().is_tuple()) return false;
    const std::vector<Type> fields = type.element().fields();
    return fields.size() >= 2 && fields[0] == kInt && fields[1] == kInt;
}

Given given_by(const Inputs& inputs) {
    Given given;
    for (const auto& [input, value] : inputs.fixed)
        given[input != nullptr ? input->name : "turn"] = value;
    return given;
}

Inputs inputs_for(const Program& rules, const Given& given) {
    Inputs inputs;
    for (const auto& [name, value] : given) inputs.fixed.push_back({rules.find_input(name), value});
    return inputs;
}

Value Variable::in(const Constants& constants, const Position& position) const {
    if (input == nullptr) return Value(position.turn);
    return (is_state() ? position.state : constants)[input->target->slot];
}

Family::Family(const Program& rules, Given given, const std::set<std::string>& freed)
    : rules_(without_defaults(rules, freed)),
      own_defs_(rules.functions.size()),
      held_(std::move(given)) {
    add_calls();
    for (const std::string& name : freed) held_.erase(name);
    for (const Setting& input : rules_.settings) {
        if (input.kind != Setting::Kind::Input) continue;
        const Variable variable{input.name, input.target->type, &input};
        const bool is_free = !input.value && !held_.contains(input.name);
        if (is_free) free_.push_back(variable);
        if (is_free || variable.is_state()) in_play_.push_back(variable);
    }
    if (rules_.partizan) in_play_.push_back({"turn", kInt});
}

void Family::add_calls() {
    const auto add = [&](const std::string& name, const std::vector<Type>& types) {
        if (calls_.contains({name, types.back()})) return;
        std::vector<ExprPtr> args;
        args.reserve(types.size());
        for (const Type& type : types) args.push_back(make_literal({}, type));
        calls_[{name, types.back()}] = prelude_call(rules_, name, std::move(args));
    };
    add("factors", {kInt});
    for (const Setting& input : std::vector(rules_.settings)) {
        if (input.kind != Setting::Kind::Input || input.target->type.is_number()) continue;
        const Type& type = input.target->type;
        for (const char* name : {"gaps", "accumulate", "runs", "gcd_of_all"}) add(name, {kIntList});
        if (type == kStr) {
            add("runs", {kStr});
            add("runs", {kStr.list_of()});
        }
        if (!may_be_edges(type)) continue;
        add("neighbours", {kInt, type});
        add("distances", {kInt, kIntList.list_of()});
        add("diameter", {kIntList.list_of()});
    }
}

ExprPtr Family::call(std::string_view name, std::vector<ExprPtr> args) const {
    const ExprPtr& made = calls_.at({std::string(name), args.back()->type});
    return with_arguments(made, made->span, std::move(args));
}

bool Family::is_shaped() const {
    return !std::ranges::all_of(free_, &Type::is_number, &Variable::type);
}

ExprPtr Family::at_start(const ExprPtr& law) const {
    return with_replacements(law, values_at_start(*this));
}

ExprPtr Family::joined(const ExprPtr& at_starts, const ExprPtr& in_play) const {
    const Replacements values = values_at_start(*this);
    ExprPtr is_start = truth(true);
    for (const Variable& variable : in_play_) {
        if (const auto value = values.find(key_of(*variable.expr())); value != values.end())
            is_start = tidy(Op::And, is_start, apply(Op::Equal, variable.expr(), value->second));
    }
    for (const Setting& setting : rules_.settings) {
        if (setting.kind == Setting::Kind::Requirement)
            is_start = tidy(Op::And, is_start, setting.value);
    }
    return tidy_choice(is_start, at_starts, in_play);
}

std::string Family::show(const std::vector<Value>& start) const {
    std::vector<std::string> words;
    words.reserve(free_.size());
    for (size_t i = 0; i < free_.size(); ++i)
        words.push_back(free_[i].name + "=" +
                        rules::show(start[i], free_[i].type, kShownCharacters));
    return join(words, " ");
}

Starter::Starter(const Family& family, Meter& meter)
    : family_(family), setup_(family.rules(), meter) {
    for (const auto& [input, value] : inputs_for(family.rules(), family.held()).fixed)
        setup_.set(input, value);
}

bool Starter::settle(const std::vector<Value>& start) {
    for (size_t i = 0; i < start.size(); ++i) setup_.set(family_.free()[i].input, start[i]);
    return setup_.settle([](const ExprPtr&) { return false; }) == nullptr;
}

bool Starter::starts_at(const Constants& constants, const Position& position) {
    try {
        return settle(values_of(family_.free(), constants, position)) && setup_.start() == position;
    } catch (const PlayError&) {
        return false;
    }
}

std::vector<Value> values_of(const std::vector<Variable>& variables, const Constants& constants,
                             const Position& position) {
    std::vector<Value> values;
    values.reserve(variables.size());
    for (const Variable& variable : variables) values.push_back(variable.in(constants, position));
    return values;
}

}  // namespace whowins::laws
