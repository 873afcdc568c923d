// The guard stays in place, so the walk may offer too much but never too little. That no skipped
// choice raises an error is shown for all numbers, or else for modest ones, beyond which the walk
// skips nothing.
#include <algorithm>

#include "analysis/moves/guards.hpp"
#include "analysis/rewrites/rewrites.hpp"

namespace whowins::analysis {
namespace {

// A test that `bottom` divides `top`.
struct Division {
    ExprPtr top;
    ExprPtr bottom;
};

// As `t % b == 0`, `gcd(t, b) == b` or `t // b * b == t`.
std::optional<Division> division_in(const Expr& test) {
    for (size_t side = 0; test.op == Op::Equal && side < 2; ++side) {
        const Expr& left = test.arg(side);
        const ExprPtr& right = test.args[1 - side];
        if (left.op == Op::Modulo && right->is_number(0))
            return Division{left.args[0], left.args[1]};
        for (size_t i = 0; i < 2; ++i) {
            if (left.op == Op::Gcd && same(left.arg(i), *right))
                return Division{left.args[1 - i], right};
            if (left.op == Op::Multiply && left.arg(i).op == Op::Divide &&
                same(left.arg(i).arg(0), *right) && same(left.arg(i).arg(1), left.arg(1 - i))) {
                return Division{right, left.args[1 - i]};
            }
        }
    }
    return {};
}

struct Walk {
    Op op;
    std::vector<ExprPtr> given;  // Its arguments after the range.
};

std::optional<Walk> walk_for(Division division, const Expr& choice) {
    const auto is_choice = [&](const ExprPtr& expr) { return same(*expr, choice); };
    const auto is_given = [&](const ExprPtr& expr) {
        return (is_int_variable(*expr) && !is_choice(expr)) ||
               (expr->op == Op::Literal && expr->type == kInt);
    };
    auto& [top, bottom] = division;
    // What divides n - d, and is d, divides n.
    if ((top->op == Op::Subtract || top->op == Op::Add) && same(top->arg(1), *bottom))
        top = ExprPtr(top->args[0]);
    if (is_choice(top) && is_given(bottom)) return Walk{Op::MultipleWalk, {bottom}};
    if (is_given(top) && is_choice(bottom)) return Walk{Op::DivisorWalk, {top, make_int(0)}};
    if (bottom->op != Op::Subtract) return {};
    const size_t side = is_choice(bottom->args[0]) ? 0 : 1;
    const ExprPtr& origin = bottom->args[1 - side];
    if (!is_choice(bottom->args[side]) || !is_given(origin)) return {};
    // Likewise, what divides k, and is n - k, divides n.
    if (is_choice(top)) return Walk{Op::DivisorWalk, {origin, origin}};
    return is_given(top) ? std::optional(Walk{Op::DivisorWalk, {top, origin}}) : std::nullopt;
}

bool rewrite(const Program& program, Guard guard, Choice& choice) {
    const std::optional<Division> division = division_in(*guard.test);
    const std::optional<Walk> walk =
        division ? walk_for(*division, *choice.variable) : std::nullopt;
    if (!walk) return false;
    // A zero divisor is never skipped, and `t // b * b` lies between t and t - b.
    guard.before.insert(guard.before.end(), {division->top, division->bottom});
    if (contains(*guard.test, [](const Expr& node) { return node.op == Op::Multiply; })) {
        guard.before.push_back(make(Op::Subtract, kInt, {}, {division->top, division->bottom}));
    }
    const auto is_bounded = [&](const Expr& variable) {
        return same(variable, *choice.variable) ||
               std::any_of(walk->given.begin(), walk->given.end(),
                           [&](const ExprPtr& given) { return same(*given, variable); });
    };
    for (const i64 largest : {kMaxInt, kModest}) {
        if (!cannot_fail(program, guard.before, is_bounded, largest)) continue;
        Expr source = *choice.source;
        source.op = walk->op;
        source.value = Value(largest);
        source.args.insert(source.args.end(), walk->given.begin(), walk->given.end());
        choice.source = finish(std::move(source));
        return true;
    }
    return false;
}

}  // namespace

std::vector<std::string> walk_divisors(Program& program) {
    std::vector<std::string> facts = improve_ranges(program, [&](Guard guard, Choice& choice) {
        return rewrite(program, std::move(guard), choice);
    });
    for (std::string& fact : facts)
        fact += " asks for a divisor or a multiple, so only those are tried";
    return facts;
}

}  // namespace whowins::analysis
