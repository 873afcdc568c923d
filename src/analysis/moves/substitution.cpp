#include "analysis/moves/substitution.hpp"

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr int kMaxWork = 10'000;
constexpr int kMaxForksInDef = 100;
constexpr i64 kMaxSize = 1000;

[[noreturn]] void too_large() { throw Unproved{"an expression is too large to analyse"}; }

}  // namespace

Substitution::Substitution(const Program& program) : program_(&program) {
    for (const Type& type : program.state) {
        state_.push_back(make(Op::State, type, {}, {}, static_cast<int>(state_.size())));
    }
}

void Substitution::set(const Expr& variable, ExprPtr value) {
    if (value->size > kMaxSize) too_large();
    (variable.op == Op::State ? state_[variable.slot] : locals_[variable.slot]) = std::move(value);
}

ExprPtr Substitution::apply(const ExprPtr& expr, std::vector<ExprPtr>& evaluated) {
    ExprPtr result = rewrite(expr, evaluated);
    if (result->size > kMaxSize) too_large();
    if (!result->args.empty()) evaluated.push_back(result);
    return result;
}

ExprPtr Substitution::rewrite(const ExprPtr& expr, std::vector<ExprPtr>& evaluated) {
    return transform(expr, [&](const ExprPtr& node) -> ExprPtr {
        if (++work_ > kMaxWork) too_large();

        if (node->is_fixed()) return node;
        if (node->op == Op::State) return state_[node->slot];
        if (node->op == Op::Local) return locals_.contains(node->slot) ? locals_[node->slot] : node;
        if (node->op != Op::Call) return nullptr;
        std::vector<ExprPtr> values;
        values.reserve(node->args.size());
        for (const ExprPtr& argument : node->args) values.push_back(apply(argument, evaluated));
        const Function& function = program_->functions[node->slot];
        for (size_t i = 0; i < values.size(); ++i) set(*function.arguments[i], values[i]);
        return function.body ? rewrite(function.body, evaluated)
                             : result_of({function.block}, function.type, evaluated);
    });
}

ExprPtr Substitution::result_of(std::vector<std::span<const Statement>> blocks, const Type& type,
                                std::vector<ExprPtr>& evaluated) {
    using Kind = Statement::Kind;
    for (;;) {
        while (blocks.back().empty()) blocks.pop_back();
        const Statement& statement = blocks.back().front();
        blocks.back() = blocks.back().subspan(1);
        if (statement.kind == Kind::For) throw Unproved{"a def has a loop"};
        if (!statement.indices.empty()) throw Unproved{"a def assigns to an element"};
        ExprPtr value = apply(statement.value, evaluated);
        if (statement.kind == Kind::Return) return value;
        if (statement.kind != Kind::If) {
            set(*statement.target, value);
            continue;
        }
        // A fork copies the variables and goes one call deeper.
        work_ += kMaxWork / kMaxForksInDef;
        const std::map<int, ExprPtr> before = locals_;
        blocks.emplace_back(statement.body);
        const ExprPtr then = result_of(blocks, type, evaluated);
        locals_ = before;
        blocks.back() = statement.otherwise;
        return make(Op::Choose, type, statement.span,
                    {value, then, result_of(blocks, type, evaluated)});
    }
}

void add_conjuncts(const ExprPtr& condition, bool wanted, std::vector<ExprPtr>& conjuncts) {
    const Op op = condition->op;
    const std::vector<ExprPtr>& args = condition->args;
    if (op == Op::Not) {
        add_conjuncts(args[0], !wanted, conjuncts);
    } else if (op == (wanted ? Op::And : Op::Or)) {
        for (const ExprPtr& arg : args) add_conjuncts(arg, wanted, conjuncts);
    } else if (wanted) {
        conjuncts.push_back(condition);
    } else if (op == Op::Equal || op == Op::NotEqual) {
        conjuncts.push_back(
            make(op == Op::Equal ? Op::NotEqual : Op::Equal, kBool, condition->span, args));
    } else if ((op == Op::Less || op == Op::LessEqual) && args[0]->type.is_number()) {
        conjuncts.push_back(make(op == Op::Less ? Op::LessEqual : Op::Less, kBool, condition->span,
                                 {args[1], args[0]}));
    } else {
        conjuncts.push_back(make(Op::Not, kBool, condition->span, {condition}));
    }
}

}  // namespace whowins::analysis
