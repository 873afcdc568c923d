#include "laws/law/family.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "rules/lang/lexer.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kShownCharacters = 60;
constexpr size_t kMaxPatternArguments = 10;

Program without_defaults(Program rules, const std::set<std::string>& names) {
    for (Setting& setting : rules.settings) {
        if (setting.kind == Setting::Kind::Input && names.contains(setting.name))
            setting.value = nullptr;
    }
    return rules;
}

Term term_of(const Value& value, Type type) {
    if (type == kBool) return Term::truth(value.number() != 0);
    return type == kInt ? Term(value.number()) : Term::pattern(whowins::show(value, type), {}, 1);
}

// What follows the '=' of a declaration, in which `known` names give way to their terms.
Term default_of(const Program& rules, const Setting& input,
                const std::map<std::string, Term>& known) {
    const Expr& value = *input.value;
    if (value.op == Op::Literal) return term_of(value.value, input.target->type);
    for (const Setting& other : rules.settings) {
        if (other.kind == Setting::Kind::Input && same(*other.target, value))
            return Term::name(other.name).with(known);
    }
    // The span of a name is that of its declaration, so the tokens have to say where the text is.
    std::vector<Term> args;
    std::string text;
    bool is_inside = false;
    u32 last_end = 0;
    for (const Token& token : read_tokens(*rules.source)) {
        if (token.span.begin < input.span.begin) continue;
        if (token.kind == Token::Kind::Newline || token.kind == Token::Kind::End) break;
        if (!text.empty() && token.span.begin > last_end) text += " ";
        last_end = token.span.end;
        if (!is_inside) {
            is_inside = token.kind == Token::Kind::Symbol && token.text == "=";
        } else if (token.kind == Token::Kind::Name && known.contains(token.text) &&
                   args.size() < kMaxPatternArguments) {
            text += fmt::format("${}", args.size());
            args.push_back(known.at(token.text));
        } else {
            text += rules.source->text(token.span);
        }
    }
    return Term::pattern("(" + text + ")", std::move(args), static_cast<int>(value.size));
}

std::map<std::string, Term> terms_at_start(const Family& family) {
    std::map<std::string, Term> terms;
    const Given& held = family.held();
    if (family.rules().partizan)
        terms.emplace("turn", held.contains("turn") ? held.at("turn").number() : 0);
    for (const Setting& input : family.rules().settings) {
        if (input.kind != Setting::Kind::Input) continue;
        if (held.contains(input.name)) {
            terms.emplace(input.name, term_of(held.at(input.name), input.target->type));
        } else if (input.value) {
            terms.emplace(input.name, default_of(family.rules(), input, terms));
        }
    }
    return terms;
}

}  // namespace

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
    : rules_(without_defaults(rules, freed)), held_(std::move(given)) {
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

Term Family::at_start(const Term& law) const { return law.with(terms_at_start(*this)); }

std::string Family::joined(const std::string& at_starts, const std::string& in_play) const {
    const std::map<std::string, Term> terms = terms_at_start(*this);
    std::vector<std::string> conditions;
    for (const Variable& variable : in_play_) {
        if (terms.contains(variable.name))
            conditions.push_back(equal(Term::name(variable.name), terms.at(variable.name)).text());
    }
    for (const Setting& setting : rules_.settings) {
        if (setting.kind == Setting::Kind::Requirement)
            conditions.push_back("(" + rules_.source->text(setting.span) + ")");
    }
    if (conditions.empty()) return at_starts;
    return fmt::format("({}) if {} else ({})", at_starts, join(conditions, " and "), in_play);
}

std::string Family::show(const std::vector<Value>& start) const {
    std::vector<std::string> words;
    words.reserve(free_.size());
    for (size_t i = 0; i < free_.size(); ++i)
        words.push_back(free_[i].name + "=" +
                        whowins::show(start[i], free_[i].type, kShownCharacters));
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

std::string unused_name(const Program& rules, const std::string& wanted) {
    std::set<std::string> taken;
    for (const Setting& setting : rules.settings) taken.insert(setting.name);
    const std::vector<Token> tokens = read_tokens(*rules.source);
    for (size_t i = 1; i < tokens.size(); ++i) {
        if (tokens[i - 1].text == "def" || tokens[i - 1].text == "state")
            taken.insert(tokens[i].text);
    }
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number) name = wanted + std::to_string(number);
    return name;
}

}  // namespace whowins::laws
