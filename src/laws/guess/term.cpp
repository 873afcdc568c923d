#include "laws/guess/term.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "rules/lang/lexer.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::laws {
namespace {

struct Spelling {
    const char* symbol;
    int level;  // Higher binds tighter.
};

constexpr int kComparisonLevel = 4;
constexpr int kSumLevel = 7;
constexpr int kProductLevel = 8;
constexpr int kTightLevel = 9;

// In the order of Form.
constexpr std::array<Spelling, 19> kSpellings = {{
    {"if", 0}, {"or", 1}, {"and", 2}, {"not", 3}, {"==", 4},     {"!=", 4}, {"<", 4},
    {">=", 4}, {"<=", 4}, {">", 4},   {"in", 4},  {"not in", 4}, {"^", 5},  {"&", 6},
    {"+", 7},  {"-", 7},  {"*", 8},   {"//", 8},  {"%", 8},
}};

bool is_comparison(Form form) { return Form::Equal <= form && form <= Form::NotIn; }

int cost_of_number(i64 number) {
    int cost = number < 0 ? 2 : 1;
    for (i64 rest = number / 10; rest != 0 && cost < 4; rest /= 30) ++cost;
    return cost;
}

int cost_of(const std::vector<Term>& args) {
    int cost = 0;
    for (const Term& arg : args) cost += arg.cost();
    return cost;
}

Term collection(const char* opening, const std::vector<i64>& numbers, const char* closing) {
    std::vector<std::string> words;
    words.reserve(numbers.size());
    for (const i64 number : numbers) words.push_back(std::to_string(number));
    return Term::pattern(opening + join(words, ", ") + closing, {},
                         1 + static_cast<int>(numbers.size()));
}

}  // namespace

std::optional<i64> apply(Form form, i64 a, i64 b) {
    i64 result = 0;
    switch (form) {
        case Form::Equal: return a == b;
        case Form::NotEqual: return a != b;
        case Form::Less: return a < b;
        case Form::GreaterEqual: return a >= b;
        case Form::LessEqual: return a <= b;
        case Form::Greater: return a > b;
        case Form::BitXor: return a ^ b;
        case Form::BitAnd: return a & b;
        case Form::Add:
            return __builtin_add_overflow(a, b, &result) ? std::nullopt : std::optional(result);
        case Form::Subtract:
            return __builtin_sub_overflow(a, b, &result) ? std::nullopt : std::optional(result);
        case Form::Multiply:
            return __builtin_mul_overflow(a, b, &result) ? std::nullopt : std::optional(result);
        case Form::Divide:
        case Form::Modulo: {
            if (b == 0 || a == kMinInt) return {};
            const bool rounds_up = a % b != 0 && (a < 0) != (b < 0);
            return form == Form::Divide ? a / b - (rounds_up ? 1 : 0) : a % b + (rounds_up ? b : 0);
        }
        default: return {};
    }
}

Term::Term(i64 number) : Term(Node{Form::Number, cost_of_number(number), number}) {}

Term Term::truth(bool holds) { return Term(Node{Form::Truth, 1, holds ? 1 : 0}); }

Term Term::name(std::string text) { return Term(Node{Form::Name, 1, 0, std::move(text)}); }

Term Term::call(std::string function, std::vector<Term> args) {
    if (args.size() == 2 && args[0].is_constant() && args[1].is_constant()) {
        const auto [least, greatest] = std::minmax(args[0].node_->number, args[1].node_->number);
        if (function == "min") return least;
        if (function == "max") return greatest;
    }
    return Term(Node{Form::Call, 1 + cost_of(args), 0, std::move(function), std::move(args)});
}

Term Term::pattern(std::string text, std::vector<Term> args, int cost) {
    return Term(Node{Form::Pattern, cost, 0, std::move(text), std::move(args)});
}

Term Term::set(const std::vector<i64>& members) { return collection("{", members, "}"); }

Term Term::list(const std::vector<i64>& elements) { return collection("[", elements, "]"); }

Term Term::element(const Term& list, const Term& index) {
    return pattern("$0[$1]", {list, index}, list.cost() + index.cost());
}

Term Term::priced(int cost) const {
    Node node = *node_;
    node.cost = cost;
    return Term(std::move(node));
}

std::optional<std::pair<Term, Term>> Term::sides_of(Form wanted) const {
    if (form() != wanted) return {};
    return std::pair(node_->args[0], node_->args[1]);
}

std::optional<Term> Term::shortened(Form form, const Term& a, const Term& b) {
    if (form == Form::And || form == Form::Or) {
        const i64 decisive = form == Form::Or ? 1 : 0;
        if (a.is_constant()) return a.node_->number == decisive ? a : b;
        if (b.is_constant()) return b.node_->number == decisive ? b : a;
        return {};
    }
    if (a.is_constant() && b.is_constant()) {
        if (const std::optional<i64> value = apply(form, a.node_->number, b.node_->number))
            return is_comparison(form) ? truth(*value != 0) : Term(*value);
    }
    const bool adds = form == Form::Add || form == Form::Subtract;
    if ((adds || form == Form::BitXor) && b.is(0)) return a;
    if ((form == Form::Add || form == Form::BitXor) && a.is(0)) return b;
    if ((form == Form::Multiply || form == Form::Divide) && b.is(1)) return a;
    if (form == Form::Multiply && a.is(1)) return b;
    if ((form == Form::Multiply && (a.is(0) || b.is(0))) || (form == Form::Modulo && b.is(1)))
        return Term(0);
    if (adds && b.form() == Form::Number && b.node_->number < 0 && !b.is(kMinInt))
        return binary(form == Form::Add ? Form::Subtract : Form::Add, a, -b.node_->number);
    return {};
}

Term Term::binary(Form form, const Term& a, const Term& b) {
    if (std::optional<Term> shorter = shortened(form, a, b)) return *shorter;
    return Term(Node{form, 1 + a.cost() + b.cost(), 0, {}, {a, b}});
}

Term Term::choose(const Term& condition, const Term& then, const Term& otherwise) {
    if (condition.is_constant()) return condition.node_->number != 0 ? then : otherwise;
    if (then.form() == Form::Truth) {
        return then.node_->number != 0 ? either(condition, otherwise)
                                       : both(condition.negated(), otherwise);
    }
    if (otherwise.form() == Form::Truth) return choose(condition.negated(), otherwise, then);
    std::vector<Term> args = {condition, then, otherwise};
    return Term(Node{Form::Choose, 2 + cost_of(args), 0, {}, std::move(args)});
}

Term Term::negated() const {
    const std::vector<Term>& args = node_->args;
    if (is_constant()) return truth(node_->number == 0);
    if (form() == Form::Not) return args[0];
    if (form() == Form::And) return either(args[0].negated(), args[1].negated());
    if (form() == Form::Or) return both(args[0].negated(), args[1].negated());
    if (!is_comparison(form())) return Term(Node{Form::Not, cost(), 0, {}, {*this}});
    const auto remainder = args[0].sides_of(Form::Modulo);
    if (form() == Form::Equal && remainder && remainder->second.is(2) &&
        (args[1].is(0) || args[1].is(1)))
        return equal(args[0], 1 - args[1].node_->number);
    static_assert(static_cast<int>(Form::Equal) % 2 == 0);
    return binary(static_cast<Form>(static_cast<int>(form()) ^ 1), args[0], args[1]);
}

int Term::level() const {
    if (form() == Form::Number && node_->number < 0) return kProductLevel;
    return form() >= Form::Number ? kTightLevel : kSpellings.at(static_cast<size_t>(form())).level;
}

std::string Term::text_within(int least_level) const {
    return level() < least_level ? "(" + text() + ")" : text();
}

std::string Term::filled_pattern() const {
    const std::string& pattern = node_->text;
    std::string filled;
    for (size_t i = 0; i < pattern.size(); ++i) {
        const size_t arg = pattern[i] == '$' ? pattern[i + 1] - '0' : node_->args.size();
        if (arg < node_->args.size()) {
            const bool is_enclosed = i > 0 && pattern[i - 1] == '[' && pattern[i + 2] == ']';
            filled += node_->args[arg].text_within(is_enclosed ? 0 : kTightLevel);
            ++i;
        } else {
            filled += pattern[i];
        }
    }
    return filled;
}

std::string Term::text() const {
    const std::vector<Term>& args = node_->args;
    switch (form()) {
        case Form::Number: return std::to_string(node_->number);
        case Form::Truth: return node_->number != 0 ? "true" : "false";
        case Form::Name: return node_->text;
        case Form::Pattern: return filled_pattern();
        case Form::Not: return "not " + args[0].text_within(kTightLevel);
        case Form::Choose:
            return args[1].text_within(3) + " if " + args[0].text_within(1) + " else " +
                   args[2].text_within(args[2].form() == Form::Choose ? 0 : 3);
        case Form::Call: {
            std::vector<std::string> words;
            words.reserve(args.size());
            for (const Term& arg : args) words.push_back(arg.text());
            return node_->text + "(" + join(words, ", ") + ")";
        }
        default: break;
    }
    // Some brackets that the language does not need are kept, for the reader.
    const auto side = [&](const Term& arg, bool is_right) {
        if (level() < kComparisonLevel) return arg.text_within(arg.form() == form() ? 0 : 3);
        if (level() == kComparisonLevel) return arg.text_within(kSumLevel);
        // Beside '^', a bare 2 or 10 would be refused as part of a power.
        if (form() == Form::BitXor && (arg.is(2) || arg.is(10))) return "(" + arg.text() + ")";
        if (level() < kSumLevel) return arg.text_within(arg.form() == form() ? 0 : kTightLevel);
        return arg.text_within(level() + (is_right ? 1 : 0));
    };
    return side(args[0], false) + " " + kSpellings.at(static_cast<size_t>(form())).symbol + " " +
           side(args[1], true);
}

Term Term::in_scope_of(const Program& rules) const {
    Node node = *node_;
    for (Term& arg : node.args) arg = arg.in_scope_of(rules);
    if (form() == Form::Pattern) node.text = whowins::in_scope_of(rules, node.text);
    if (form() == Form::Call) {
        node.text = whowins::in_scope_of(rules, node.text + "(");
        node.text.pop_back();
    }
    return Term(std::move(node));
}

Term Term::with(const std::map<std::string, Term>& values) const {
    std::vector<Term> args;
    args.reserve(node_->args.size());
    for (const Term& arg : node_->args) args.push_back(arg.with(values));
    switch (form()) {
        case Form::Number:
        case Form::Truth: return *this;
        case Form::Name: return values.contains(node_->text) ? values.at(node_->text) : *this;
        case Form::Call: return call(node_->text, std::move(args));
        case Form::Pattern: return pattern(node_->text, std::move(args), cost());
        case Form::Not: return args[0].negated();
        case Form::Choose: return choose(args[0], args[1], args[2]);
        default: return binary(form(), args[0], args[1]);
    }
}

Term among(const Term& x, const std::vector<i64>& members) {
    if (members.empty()) return Term::truth(false);
    if (members.size() == 1) return equal(x, members[0]);
    return Term::binary(Form::In, x, Term::set(members));
}

std::string on_one_line(const std::string& text) {
    const Source source("the law", decode_file(text));
    std::string made;
    u32 done = 0;
    for (const Token& token : read_expression_tokens(source)) {
        if (token.kind == Token::Kind::End) break;
        if (!made.empty() && token.span.begin > done) made += ' ';
        made += source.text(token.span);
        done = token.span.end;
    }
    return made;
}

std::string replace_names(
    const std::string& text,
    const std::function<std::optional<std::string>(const std::string&)>& replacement) {
    const Source source("the law", from_utf8(text));
    std::string made;
    u32 done = 0;
    const std::vector<Token> tokens = read_expression_tokens(source);
    for (size_t i = 0; i + 1 < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const bool is_called = tokens[i + 1].text == "(" || tokens[i + 1].text == ".";
        const auto other =
            token.kind == Token::Kind::Name && !is_called ? replacement(token.text) : std::nullopt;
        if (!other) continue;
        made += source.text({done, token.span.begin}) + *other;
        done = token.span.end;
    }
    return made + source.text({done, static_cast<u32>(source.text().size())});
}

}  // namespace whowins::laws
