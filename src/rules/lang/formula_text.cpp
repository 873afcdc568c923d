#include "rules/lang/formula_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/text.hpp"
#include "rules/lang/builtins.hpp"
#include "rules/lang/prelude.hpp"

namespace whowins::rules {
namespace {

// It keeps some brackets that the language does not need: around the operators on bits, and around
// an `and` inside an `or`.
class FormulaWriter {
public:
    FormulaWriter(const Program& rules, const Namer& name, const Expr& whole)
        : rules_(rules), name_(name) {
        for (const int slot : whole.locals)
            bound_[slot] = name(*make(Op::Local, kInt, {}, {}, slot));
    }

    std::string at(Binding least, const Expr& expr) {
        const Text text = write(expr);
        return text.binding < least ? "(" + text.words + ")" : text.words;
    }

private:
    using enum Binding;

    struct Text {
        std::string words;
        Binding binding = Atom;
    };

    Text write(const Expr& expr) {
        const auto [kind, symbol, binding, result, domain, operand] = operator_of(expr.op);
        if (expr.op == Op::Literal) return literal(expr);
        if (expr.op == Op::Omitted) return {};
        if (expr.op == Op::Turn) return {"turn"};
        if (expr.op == Op::Local && bound_.contains(expr.slot)) return {bound_.at(expr.slot)};
        if (is_variable(expr.op)) return {name_(expr)};
        if (is_comparison(expr.op)) return compare(expr);
        switch (expr.op) {
            case Op::Call:
                if (expr.span.begin >= kPreludeBegin)
                    return call(name_(expr) == "gcd_of_all" ? "gcd" : name_(expr), arguments(expr));
                return {fmt::format("{}({})", name_(expr), arguments(expr))};
            case Op::Not:
                if (expr.arg(0).op == Op::Contains) return membership(expr.arg(0), "not in");
                return {"not " + at(Atom, expr.arg(0)), Denial};
            case Op::And:
                if (const std::optional<Text> chain = between(expr)) return *chain;
                break;
            case Op::Power: return {at(Atom, expr.arg(0)) + "**" + at(Atom, expr.arg(1)), Exponent};
            case Op::Choose:
                return {fmt::format(
                            "{} if {} else {}", at(Denial, expr.arg(1)), at(Either, expr.arg(0)),
                            at(expr.arg(2).op == Op::Choose ? Conditional : Denial, expr.arg(2))),
                        Conditional};
            case Op::Contains:
            case Op::Substring: return membership(expr, "in");
            case Op::Index:
                return {at(Atom, expr.arg(0)) + "[" + at(Conditional, expr.arg(1)) + "]"};
            case Op::Slice:
                return {fmt::format("{}[{}:{}{}{}]", at(Atom, expr.arg(0)), at(Either, expr.arg(1)),
                                    at(Either, expr.arg(2)),
                                    expr.arg(3).op == Op::Omitted ? "" : ":",
                                    at(Either, expr.arg(3)))};
            case Op::ListOf:
            case Op::SetOf: return {display(expr)};
            case Op::Collect: return {"[" + loop(expr.arg(0)) + "]"};
            case Op::Each:
            case Op::When: return {loop(expr)};
            case Op::Sized:
            case Op::Once: return write(expr.arg(0));
            default: break;
        }
        if (binding == Interval) return range(expr);
        if (expr.op == Op::ToSet && expr.arg(0).op == Op::ToList)
            return call(symbol, arguments(expr.arg(0)));
        // The function `sorted` takes a set or a bag as it is.
        if (expr.op == Op::Sorted && expr.type != kBag && expr.arg(0).op == Op::ToList)
            return call(symbol, arguments(expr.arg(0)));
        if (binding == Atom)
            return call(expr.op == Op::Sorted && expr.type == kBag ? "bag" : symbol,
                        arguments(expr));
        if (expr.args.size() == 1)
            return {fmt::format("{}{}", symbol, at(Exponent, expr.arg(0))), binding};
        return {fmt::format("{} {} {}", side(expr, 0), symbol, side(expr, 1)), binding};
    }

    Text literal(const Expr& expr) const {
        if (expr.is_number(kMinInt)) return {fmt::format("{} - 1", kMinInt + 1), Addition};
        std::string words = show(expr.value, expr.type);
        if (expr.type == kIntList || expr.type == kSet)
            words = fmt::format("{}{}{}", words.front(), fmt::join(expr.value.numbers(), ", "),
                                words.back());
        if (expr.type == kBag && !words.starts_with("bag")) return call("bag", words);
        return {words, words.starts_with('-') ? Negation : Atom};
    }

    // The rules may have taken the function's name for something else.
    Text call(std::string_view function, const std::string& arguments) const {
        const bool is_hidden = rules_.names.contains(function);
        return {fmt::format("{}{}{}({})", is_hidden ? kBuiltinModule : "", is_hidden ? "." : "",
                            function, arguments)};
    }

    std::string side(const Expr& infix, size_t index) {
        const Expr& operand = infix.arg(index);
        const Binding binding = operator_of(infix.op).binding;
        const bool is_chained = operand.op == infix.op && (index == 0 || binding < Denial);
        // Beside '^', a bare 2 or 10 would be refused as part of a power.
        if (infix.op == Op::BitXor && (operand.is_number(2) || operand.is_number(10)))
            return "(" + at(Atom, operand) + ")";
        if (is_chained) return at(binding, operand);
        if (binding < Denial) return at(Denial, operand);
        if (binding < Addition) return at(infix.op == Op::BitXor ? Atom : Negation, operand);
        return at(index == 0 ? binding : binding == Addition ? Multiplication : Negation, operand);
    }

    // People write `n >= 1`, not `1 <= n`.
    Text compare(const Expr& expr) {
        const bool mirror = expr.arg(0).op == Op::Literal && expr.arg(1).op != Op::Literal;
        std::string symbol(operator_of(expr.op).spelling);
        if (mirror && symbol[0] == '<') symbol[0] = '>';
        return {fmt::format("{} {} {}", at(Addition, expr.arg(mirror ? 1 : 0)), symbol,
                            at(Addition, expr.arg(mirror ? 0 : 1))),
                Comparison};
    }

    // `a <= x and x <= b` is written as `a <= x <= b`.
    std::optional<Text> between(const Expr& both) {
        const Expr& lower = both.arg(0);
        const Expr& upper = both.arg(1);
        if (lower.op != Op::LessEqual || upper.op != Op::LessEqual ||
            !same(lower.arg(1), upper.arg(0)))
            return {};
        return Text{fmt::format("{} <= {} <= {}", at(Addition, lower.arg(0)),
                                at(Addition, lower.arg(1)), at(Addition, upper.arg(1))),
                    Comparison};
    }

    Text membership(const Expr& expr, const char* word) {
        return {fmt::format("{} {} {}", at(Addition, expr.arg(1)), word, at(Interval, expr.arg(0))),
                Comparison};
    }

    Text range(const Expr& expr) {
        const Expr& last = expr.arg(1);
        if (expr.arg(0).is_number(0) && last.op == Op::Subtract && last.arg(0).op == Op::Length &&
            last.arg(1).is_number(1))
            return call("indices", at(Conditional, last.arg(0).arg(0)));
        return {at(BitsOr, expr.arg(0)) + ".." + at(BitsOr, last), Interval};
    }

    std::string arguments(const Expr& expr) {
        std::vector<std::string> words;
        words.reserve(expr.args.size());
        for (const ExprPtr& arg : expr.args) words.push_back(at(Conditional, *arg));
        if (!is_fold(expr.op)) return join(words, ", ");
        const Expr& each = expr.arg(0);
        const bool is_bare =
            each.op == Op::Each && each.arg(1).op == Op::Local && each.arg(1).slot == each.slot;
        if (is_bare) words[0] = at(Conditional, each.arg(0));
        if (words.size() == 1) return words[0];
        return fmt::format("{}, default={}", is_bare ? words[0] : "[" + words[0] + "]", words[1]);
    }

    // A bare range between square brackets would be spliced in.
    std::string display(const Expr& expr) {
        std::vector<std::string> words;
        words.reserve(expr.args.size());
        for (const ExprPtr& arg : expr.args) {
            const Text item = write(*arg);
            words.push_back(item.binding == Interval ? "[" + item.words + "]" : item.words);
        }
        const std::string items = join(words, ", ");
        if (expr.type.is_tuple()) return "(" + items + (words.size() == 1 ? ",)" : ")");
        if (expr.type == kBag) return call("bag", "[" + items + "]").words;
        return expr.op == Op::SetOf ? "{" + items + "}" : "[" + items + "]";
    }

    std::string loop(const Expr& first) {
        const std::map<int, std::string> outside = bound_;
        std::string clauses;
        const Expr* clause = &first;
        for (; is_of_kind(clause->op, Operator::Kind::Clause); clause = &clause->arg(1)) {
            const std::string source = at(Either, clause->arg(0));
            clauses += clause->op == Op::When ? " if " + source
                                              : fmt::format(" for {} in {}", bind(*clause), source);
        }
        const std::string element = at(Either, *clause);
        bound_ = outside;
        return element + clauses;
    }

    // A counter is called i, and an element h, unless the rules or an outer loop have that name.
    std::string bind(const Expr& each) {
        const std::string_view letters = is_progression(each.arg(0)) ? "ijk" : "hxy";
        for (size_t tried = 0;; ++tried) {
            std::string name(1, letters[tried % letters.size()]);
            if (tried >= letters.size()) name += std::to_string(tried / letters.size() + 1);
            const auto has_it = [&](const auto& local) { return local.second == name; };
            if (!rules_.names.contains(name) && std::ranges::none_of(bound_, has_it))
                return bound_[each.slot] = name;
        }
    }

    const Program& rules_;
    const Namer& name_;
    std::map<int, std::string> bound_;  // The free locals and those of the open loops, by slot.
};

// The name with which the text of a node begins.
std::string leading_name(const Source& source, Span span) {
    const std::u32string text = from_utf8(source.text(span));
    const auto end = std::find_if(text.begin(), text.end(), [](char32_t c) {
        return !is_letter(c) && !is_digit(c) && c != '_';
    });
    return to_utf8(std::u32string(text.begin(), end));
}

}  // namespace

std::string formula_text(const Program& program, const Expr& expr, const Namer& name) {
    return FormulaWriter(program, name, expr).at(Binding::Conditional, expr);
}

std::string formula_text(const Program& program, const Expr& expr) {
    return formula_text(program, expr, [&](const Expr& node) -> std::string {
        if (node.op == Op::Call) return leading_name(*program.source, node.span);
        // The checker makes locals that have no name, and lets several names read one local.
        if (node.op == Op::Local) return fmt::format("_{}", node.slot);
        for (const Setting& setting : program.settings) {
            if (!setting.target || setting.target->op != node.op ||
                setting.target->slot != node.slot)
                continue;
            const bool is_named =
                setting.kind == Setting::Kind::Input ||
                (!setting.name.empty() && program.source->text(node.span) == setting.name);
            return is_named ? setting.name : "(" + formula_text(program, *setting.value) + ")";
        }
        return program.source->text(node.span);
    });
}

}  // namespace whowins::rules
