// The statements that moves and defs have in common.
#include "rules/eval/evaluator.hpp"
#include "rules/eval/loop_limit.hpp"

namespace whowins::rules {

Value Evaluator::call(const Expr& expr) {
    pass_arguments(expr);
    const Function& function = program_.functions[expr.slot];
    if (function.body) return value(*function.body);
    Value result;
    run(function.block, result);
    return result;
}

bool Evaluator::run(const Block& block, Value& result) {
    for (const Statement& statement : block) {
        switch (statement.kind) {
            case Statement::Kind::Return: result = value(*statement.value); return false;
            case Statement::Kind::If:
                if (!run(holds(*statement.value) ? statement.body : statement.otherwise, result))
                    return false;
                break;
            case Statement::Kind::For: {
                const LoopLimit limit(*this, statement.span);
                const auto turn = [&](const Value& element) {
                    limit.check();
                    locals_[statement.target->slot] = element;
                    return run(statement.body, result);
                };
                if (!walk(*statement.value, turn)) return false;
                break;
            }
            default: assign(statement, locals_[statement.target->slot]); break;
        }
    }
    return true;
}

void Evaluator::assign(const Statement& statement, Value& variable) {
    const Expr& source = *statement.value;
    // Without this, a loop of `xs += [x]` would be quadratic.
    if (source.op == Op::Concat && statement.indices.empty() &&
        same(source.arg(0), *statement.target)) {
        collections_.append(source, variable, value(source.arg(1)));
        return;
    }
    Value stored = value(source);
    std::vector<i64> indices;
    indices.reserve(statement.indices.size());
    for (const ExprPtr& index : statement.indices) indices.push_back(number(*index));

    if (indices.empty()) {
        variable = std::move(stored);
        return;
    }
    Value* place = &variable;
    Type type = statement.target->type;
    const auto locate = [&](size_t i) {
        return collections_.locate(statement.span, *place, indices[i],
                                   statement.from_end.contains(i));
    };
    for (size_t i = 0; i + 1 < indices.size(); ++i, type = type.element())
        place = &place->item_at(locate(i));
    collections_.store(statement.span, *place, type, locate(indices.size() - 1), std::move(stored));
}

}  // namespace whowins::rules
