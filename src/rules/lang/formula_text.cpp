#include "rules/lang/formula_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace whowins {
namespace {

// How tightly a form binds, loosest first.
// clang-format off
enum Binding : u8 {
    Conditional, Either, Both, Denial, Comparison, Interval, BitsOr, BitsXor, BitsAnd, Shifting,
    Addition, Multiplication, Negation, Exponent, Atom,
};
// clang-format on

struct Text {
    std::string words;
    int level = Atom;
};

const char* function_name(Op op) {
    switch (op) {
        case Op::Abs: return "abs";
        case Op::Isqrt: return "isqrt";
        case Op::Popcount: return "popcount";
        case Op::BitLength: return "bit_length";
        case Op::IsPrime: return "is_prime";
        case Op::Gcd: return "gcd";
        case Op::Lesser:
        case Op::Min: return "min";
        case Op::Greater:
        case Op::Max: return "max";
        case Op::Length: return "len";
        case Op::Count: return "count";
        case Op::Total:
        case Op::Sum: return "sum";
        case Op::Sorted: return "sorted";
        case Op::Reversed: return "reversed";
        case Op::ToList: return "list";
        case Op::ToSet: return "set";
        case Op::Stride: return "range";
        case Op::Divisors: return "divisors";
        case Op::Primes: return "primes";
        case Op::Digits: return "digits";
        case Op::Xor: return "xor";
        case Op::Any: return "any";
        case Op::All: return "all";
        case Op::Subsets: return "subsets";
        case Op::Reachable: return "reachable";
        case Op::Components: return "components";
        case Op::Link: return "linked";
        default: return "replaced";
    }
}

const Expr* find_local(const Expr& expr, int slot) {
    if (expr.op == Op::Local) return expr.slot == slot ? &expr : nullptr;
    for (const ExprPtr& arg : expr.args) {
        if (arg->reads_local(slot)) return find_local(*arg, slot);
    }
    return nullptr;
}

class Writer {
public:
    explicit Writer(const Namer& name) : name_(name) {}

    std::string at(int level, const Expr& expr) const {
        const Text text = write(expr);
        return text.level < level ? "(" + text.words + ")" : text.words;
    }

private:
    Text write(const Expr& expr) const {
        switch (expr.op) {
            case Op::Literal: return literal(expr);
            case Op::Omitted: return {};
            case Op::Constant:
            case Op::State:
            case Op::Local: return {name_(expr)};
            case Op::Turn: return {"turn"};
            case Op::Call: return {fmt::format("{}({})", name_(expr), arguments(expr))};
            case Op::Negate: return {"-" + at(Exponent, expr.arg(0)), Negation};
            case Op::Invert: return {"~" + at(Exponent, expr.arg(0)), Negation};
            case Op::Not: return {"not " + at(Denial, expr.arg(0)), Denial};
            case Op::Add:
            case Op::Concat: return infix(expr, " + ", Addition);
            case Op::Subtract:
            case Op::Difference: return infix(expr, " - ", Addition);
            case Op::Multiply:
            case Op::Repeat: return infix(expr, " * ", Multiplication);
            case Op::Divide: return infix(expr, " // ", Multiplication);
            case Op::Modulo: return infix(expr, " % ", Multiplication);
            case Op::Power: return {at(Atom, expr.arg(0)) + "**" + at(Atom, expr.arg(1)), Exponent};
            case Op::ShiftLeft: return infix(expr, " << ", Shifting);
            case Op::ShiftRight: return infix(expr, " >> ", Shifting);
            case Op::BitAnd:
            case Op::Intersection: return infix(expr, " & ", BitsAnd);
            case Op::BitOr:
            case Op::Union: return infix(expr, " | ", BitsOr);
            case Op::BitXor:
                return {xor_operand(expr.arg(0)) + " ^ " + xor_operand(expr.arg(1)), BitsXor};
            case Op::SymmetricDifference: return infix(expr, " ^ ", BitsXor);
            case Op::And: return {at(Both, expr.arg(0)) + " and " + at(Both, expr.arg(1)), Both};
            case Op::Or:
                return {at(Either, expr.arg(0)) + " or " + at(Either, expr.arg(1)), Either};
            case Op::Choose:
                return {fmt::format("{} if {} else {}", at(Either, expr.arg(1)),
                                    at(Either, expr.arg(0)), at(Conditional, expr.arg(2))),
                        Conditional};
            case Op::Equal: return compare(expr, " == ", " == ");
            case Op::NotEqual: return compare(expr, " != ", " != ");
            case Op::Less: return compare(expr, " < ", " > ");
            case Op::LessEqual: return compare(expr, " <= ", " >= ");
            default: return collection(expr);
        }
    }

    Text collection(const Expr& expr) const {
        switch (expr.op) {
            case Op::Contains:
            case Op::Substring:
                return {at(Interval, expr.arg(1)) + " in " + at(Interval, expr.arg(0)), Comparison};
            case Op::Range:
            case Op::DivisorWalk:
            case Op::MultipleWalk:
                return {at(BitsOr, expr.arg(0)) + ".." + at(BitsOr, expr.arg(1)), Interval};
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
            default:
                return {fmt::format(
                    "{}({})",
                    expr.op == Op::Sorted && expr.type == kBag ? "bag" : function_name(expr.op),
                    arguments(expr))};
        }
    }

    static Text literal(const Expr& expr) {
        if (expr.is_number(kMinInt)) return {fmt::format("{} - 1", kMinInt + 1), Addition};
        const std::string words = show(expr.value, expr.type);
        if (expr.type == kBag && !words.starts_with("bag")) return {"bag(" + words + ")"};
        return {words, words.starts_with('-') ? Negation : Atom};
    }

    Text infix(const Expr& expr, const char* symbol, Binding level) const {
        return {at(level, expr.arg(0)) + symbol + at(level + 1, expr.arg(1)), level};
    }

    // Brackets keep a number beside '^' from being taken for the base or the exponent of a power.
    std::string xor_operand(const Expr& operand) const {
        if (operand.is_number(2) || operand.is_number(10)) return "(" + at(Atom, operand) + ")";
        return at(operand.op == Op::BitXor ? BitsXor : Atom, operand);
    }

    // People write `n >= 1`, not `1 <= n`.
    Text compare(const Expr& expr, const char* symbol, const char* mirrored) const {
        const std::string left = at(Interval, expr.arg(0));
        const std::string right = at(Interval, expr.arg(1));
        const bool mirror = expr.arg(0).op == Op::Literal && expr.arg(1).op != Op::Literal;
        return {mirror ? right + mirrored + left : left + symbol + right, Comparison};
    }

    std::string arguments(const Expr& expr) const {
        std::vector<std::string> words;
        words.reserve(expr.args.size());
        for (const ExprPtr& arg : expr.args) words.push_back(at(Conditional, *arg));
        if (expr.op != Op::Min && expr.op != Op::Max) return join(words, ", ");
        return words.size() == 1 ? words[0] : fmt::format("[{}], default={}", words[0], words[1]);
    }

    // A bare range between square brackets would be spliced in.
    std::string display(const Expr& expr) const {
        std::vector<std::string> words;
        words.reserve(expr.args.size());
        for (const ExprPtr& arg : expr.args) {
            const std::string item = at(Conditional, *arg);
            words.push_back(arg->op == Op::Range ? "[" + item + "]" : item);
        }
        const std::string items = join(words, ", ");
        if (expr.type.is_tuple()) return "(" + items + (words.size() == 1 ? ",)" : ")");
        if (expr.type == kBag) return "bag([" + items + "])";
        return expr.op == Op::SetOf ? "{" + items + "}" : "[" + items + "]";
    }

    std::string loop(const Expr& first) const {
        std::string clauses;
        const Expr* clause = &first;
        for (; clause->op == Op::Each || clause->op == Op::When; clause = &clause->arg(1)) {
            if (clause->op == Op::Each) {
                const Expr* variable = find_local(clause->arg(1), clause->slot);
                clauses += fmt::format(" for {} in ", variable != nullptr
                                                          ? name_(*variable)
                                                          : fmt::format("_{}", clause->slot));
            } else {
                clauses += " if ";
            }
            clauses += at(Either, clause->arg(0));
        }
        return at(Either, *clause) + clauses;
    }

    const Namer& name_;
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

std::string formula_text(const Expr& expr, const Namer& name) {
    return Writer(name).at(Conditional, expr);
}

std::string formula_text(const Program& program, const Expr& expr) {
    return formula_text(expr, [&](const Expr& node) -> std::string {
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

}  // namespace whowins
