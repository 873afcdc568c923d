#include "analysis/moves/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/unproved.hpp"
#include "base/text.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxNodesSpelled = 100'000;

bool is_among(Op op, std::initializer_list<Op> ops) { return std::ranges::count(ops, op) > 0; }

int exchanged(int slot, std::pair<int, int> pair) {
    return slot == pair.first ? pair.second : slot == pair.second ? pair.first : slot;
}

class Speller {
public:
    Speller(const Program& rules, const Renaming& renaming) : rules_(rules), renaming_(renaming) {}

    std::string move(const Move& move) {
        std::string text;
        for (const auto& [variable, source] : move.choices) {
            text += "choose " + expression(*source) + ";";
            bind(variable->slot);
        }
        return text + block(move.body);
    }

    std::string expression(const Expr& expr) {
        if (++spelled_ > kMaxNodesSpelled) throw Unproved{"the rules are too long"};
        switch (expr.op) {
            case Op::Literal: return expr.type.name() + show(expr.value, expr.type);
            case Op::State: return fmt::format("s{}", exchanged(expr.slot, renaming_.state));
            case Op::Local:
                return numbers_.contains(expr.slot)
                           ? fmt::format("l{}", numbers_[expr.slot])
                           : fmt::format("o{}", exchanged(expr.slot, renaming_.locals));
            case Op::Each: {
                const std::string source = expression(expr.arg(0));
                return within({expr.slot},
                              [&] { return "each " + source + expression(expr.arg(1)); });
            }
            case Op::Link:
                return within({expr.slot, expr.slot + 1},
                              [&] { return "link " + expression(expr.arg(0)); });
            case Op::Call: return call(expr);
            default: return operation(expr);
        }
    }

private:
    void bind(int slot) { numbers_[slot] = bound_++; }

    template <class Spell>
    std::string within(const std::vector<int>& slots, const Spell& spell) {
        const std::map<int, int> outer = numbers_;
        const int bound = bound_;
        for (const int slot : slots) bind(slot);
        const std::string text = "{" + spell() + "}";
        numbers_ = outer;
        bound_ = bound;
        return text;
    }

    std::string call(const Expr& expr) {
        const Function& function = rules_.functions[expr.slot];
        std::string text = "call";
        for (const ExprPtr& arg : expr.args) text += " " + expression(*arg);
        std::vector<int> slots;
        slots.reserve(function.arguments.size());
        for (const ExprPtr& argument : function.arguments) slots.push_back(argument->slot);
        return text + within(slots, [&] {
                   return function.body ? expression(*function.body) : block(function.block);
               });
    }

    std::string operation(const Expr& expr) {
        const bool is_chain =
            is_among(expr.op, {Op::Add, Op::Multiply, Op::BitAnd, Op::BitOr, Op::BitXor, Op::Gcd,
                               Op::MinOfTwo, Op::MaxOfTwo}) ||
            (is_among(expr.op, {Op::And, Op::Or}) && !may_fail(expr, renaming_.indices));
        std::vector<std::string> texts;
        for (const ExprPtr& arg : expr.args) {
            for (const ExprPtr& operand : is_chain ? operands(arg, expr.op) : std::vector{arg})
                texts.push_back(expression(*operand));
        }
        if (is_chain || is_among(expr.op, {Op::Equal, Op::NotEqual, Op::SetOf}))
            std::ranges::sort(texts);
        return fmt::format("({} {} {} {})", static_cast<int>(expr.op), expr.slot, expr.type.name(),
                           join(texts, " "));
    }

    bool are_distinct(const Expr& a, const Expr& b) const {
        return a.op == Op::Local && b.op == Op::Local && a.slot != b.slot &&
               renaming_.distinct.contains(a.slot) && renaming_.distinct.contains(b.slot);
    }

    // Whether the assignment could change the value of the expression.
    bool affects(const Statement& assignment, const Expr& expr) const {
        if (same(expr, *assignment.target) || (expr.op == Op::Call && expr.reads_state))
            return true;
        if (expr.op == Op::Index && same(expr.arg(0), *assignment.target) &&
            !assignment.indices.empty() && are_distinct(*assignment.indices[0], expr.arg(1)))
            return false;
        return std::ranges::any_of(expr.args,
                                   [&](const ExprPtr& arg) { return affects(assignment, *arg); });
    }

    bool leaves_alone(const Statement& first, const Statement& second) const {
        const bool is_same_place = same(*first.target, *second.target) &&
                                   (first.indices.empty() || second.indices.empty() ||
                                    !are_distinct(*first.indices[0], *second.indices[0]));
        return !is_same_place && !affects(first, *second.value) &&
               std::ranges::none_of(second.indices,
                                    [&](const ExprPtr& index) { return affects(first, *index); });
    }

    // Assignments that leave each other alone are sorted.
    std::string block(const Block& statements) {
        std::vector<std::string> texts;
        size_t run = 0;
        for (const Statement& next : statements) {
            const auto commutes = [&](const Statement& earlier) {
                return earlier.kind == Statement::Kind::Assign && next.kind == earlier.kind &&
                       leaves_alone(earlier, next) && leaves_alone(next, earlier);
            };
            if (!std::all_of(&statements[run], &next, commutes)) run = texts.size();
            texts.push_back(statement(next));
            std::sort(texts.begin() + static_cast<i64>(run), texts.end());
        }
        return "[" + join(texts, ";") + "]";
    }

    std::string statement(const Statement& one) {
        std::string text =
            fmt::format("{} {}", static_cast<int>(one.kind), static_cast<int>(one.result));
        if (one.value) text += " " + expression(*one.value);
        if (one.kind == Statement::Kind::Let || one.kind == Statement::Kind::For)
            bind(one.target->slot);
        if (one.target) text += " " + expression(*one.target);
        for (size_t i = 0; i < one.indices.size(); ++i)
            text +=
                (one.from_end.contains(i) ? " from end " : " at ") + expression(*one.indices[i]);
        for (const Part& part : one.parts) {
            text += part.source ? " parts " + expression(*part.source) : " part";
            if (part.source) bind(part.slot);
            for (int slot = 0; slot < std::ssize(part.values); ++slot)
                text += " " + expression(*part.values[exchanged(slot, renaming_.state)]);
        }
        text += block(one.body);
        return text + block(one.otherwise);
    }

    const Program& rules_;
    const Renaming& renaming_;
    std::map<int, int> numbers_;  // Locals are numbered in the order in which they are bound.
    int bound_ = 0;
    i64 spelled_ = 0;
};

}  // namespace

std::string spelling_of(const Program& rules, const Move& move, const Renaming& renaming) {
    return Speller(rules, renaming).move(move);
}

// The order of the moves does not matter, nor that of endings with one result that cannot fail.
std::string spelling_of(const Program& rules, const Renaming& renaming) {
    std::vector<std::string> texts;
    size_t run = 0;
    for (const auto& [result, condition] : rules.endings) {
        const Ending& first = rules.endings[run];
        if (first.result != result || may_fail(*first.condition, {}) || may_fail(*condition, {}))
            run = texts.size();
        texts.push_back(fmt::format("end {} {}", static_cast<int>(result),
                                    Speller(rules, renaming).expression(*condition)));
        std::sort(texts.begin() + static_cast<i64>(run), texts.end());
    }
    for (const Move& move : rules.moves) texts.push_back(spelling_of(rules, move, renaming));
    std::sort(texts.begin() + std::ssize(rules.endings), texts.end());
    return join(texts, "\n");
}

bool may_fail(const Expr& expr, const std::set<int>& indices) {
    return contains(expr, [&](const Expr& node) {
        if (node.op == Op::Index) {
            return node.arg(0).op != Op::State || node.arg(1).op != Op::Local ||
                   !indices.contains(node.arg(1).slot);
        }
        if (node.op == Op::Divide || node.op == Op::Modulo)
            return node.arg(1).op != Op::Literal || node.arg(1).is_number(0);
        return !is_among(
            node.op,
            {Op::Literal,  Op::Constant, Op::State,     Op::Turn,     Op::Local,    Op::Negate,
             Op::Abs,      Op::Add,      Op::Subtract,  Op::Multiply, Op::BitAnd,   Op::BitOr,
             Op::BitXor,   Op::Not,      Op::And,       Op::Or,       Op::Choose,   Op::Equal,
             Op::NotEqual, Op::Less,     Op::LessEqual, Op::MinOfTwo, Op::MaxOfTwo, Op::Length,
             Op::Contains, Op::Count,    Op::Total,     Op::Range,    Op::Each,     Op::When});
    });
}

}  // namespace whowins::analysis
