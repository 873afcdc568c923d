#include "tools/emit/requirements.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace whowins::tools::emit {
namespace {

constexpr i64 kShortList = 100;

// `in_loop` says that the expression is worked out once for each element of an input.
bool is_quick(const Program& rules, const Expr& expr, bool in_loop) {
    const auto are_args_quick = [&] {
        return std::ranges::all_of(
            expr.args, [&](const ExprPtr& arg) { return is_quick(rules, *arg, in_loop); });
    };
    // In a loop, a walk over the element in hand is quick, as is one over a short literal.
    const auto can_walk = [&](const Expr& source) {
        if (source.op == Op::Literal) return source.value.size() <= kShortList;
        if (!is_progression(source)) return !in_loop || !source.locals.empty();
        return !in_loop && contains(source, [](const Expr& node) { return node.op == Op::Length; });
    };
    switch (expr.op) {
        case Op::Call: {
            const Function& function = rules.functions[expr.slot];
            return function.body && function.body->size <= kShortList &&
                   is_quick(rules, *function.body, in_loop) && are_args_quick();
        }
        case Op::Each:
            return can_walk(expr.arg(0)) && is_quick(rules, expr.arg(1), true) &&
                   (is_progression(expr.arg(0)) || is_quick(rules, expr.arg(0), in_loop));
        case Op::Contains:
            if (is_progression(expr.arg(0))) return is_quick(rules, expr.arg(1), in_loop);
            [[fallthrough]];
        case Op::Substring:
        case Op::Count:
        case Op::Total:
        case Op::Slice:
        case Op::Sorted:
        case Op::Reversed:
        case Op::ToList:
        case Op::ToSet: return can_walk(expr.arg(0)) && are_args_quick();
        case Op::Range:
        case Op::Stride: return can_walk(expr) && are_args_quick();
        case Op::IsPrime:
        case Op::Divisors:
        case Op::Primes:
        case Op::Repeat:
        case Op::Subsets:
        case Op::Reachable:
        case Op::Components: return false;
        default:
            return (expr.type.is_number() || expr.args.empty() || expr.op == Op::Index ||
                    !in_loop) &&
                   are_args_quick();
    }
}

}  // namespace

bool is_quick_to_test(const Program& rules, const Expr& condition) {
    return is_quick(rules, condition, false);
}

std::string requirement_text(const Source& source, Span span) {
    const std::u32string_view text = source.text();
    const std::u32string_view word = U"require";
    size_t begin = text.rfind(U"\nrequire", span.begin);
    begin = (begin == std::u32string_view::npos ? text.find(word) : begin + 1) + word.size();
    std::u32string condition;
    int depth = 0;
    char32_t quote = 0;
    for (size_t at = begin; at < text.size(); ++at) {
        const char32_t c = text[at];
        if (quote != 0) {
            condition += c == '\\' ? std::u32string(text.substr(at++, 2)) : std::u32string(1, c);
            if (c == quote) quote = 0;
            continue;
        }
        if (c == '#' || c == '\\') at = std::min(text.find('\n', at), text.size());
        if ((c == '#' || c == '\n') && depth == 0) break;
        depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
        if (c == '"' || c == '\'') quote = c;
        const bool is_blank = c == '#' || c == '\\' || c <= ' ';
        if (!is_blank || !condition.ends_with(' ')) condition += is_blank ? U' ' : c;
    }
    return std::string(trim(to_utf8(condition)));
}

}  // namespace whowins::tools::emit
