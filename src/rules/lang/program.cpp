#include "rules/lang/program.hpp"

namespace whowins::rules {
namespace {

void each_expression_in(Block& block, const std::function<void(ExprPtr&)>& visit) {
    for (Statement& statement : block) {
        each_expression(statement, visit);
        each_expression_in(statement.body, visit);
        each_expression_in(statement.otherwise, visit);
    }
}

}  // namespace

std::optional<std::string> Program::why_no_grundy() const {
    if (!bars_grundy.empty()) return "it uses " + bars_grundy;
    if (stuck == Result::Win) return "a player who cannot move wins (misère play)";
    if (stuck == Result::Draw) return "it uses 'stuck draws'";
    return {};
}

const Setting* Program::find_input(std::string_view name) const {
    for (const Setting& setting : settings) {
        if (setting.kind == Setting::Kind::Input && setting.name == name) return &setting;
    }
    return nullptr;
}

void each_statement(const Block& block, const std::function<void(const Statement&)>& visit) {
    for (const Statement& statement : block) {
        visit(statement);
        each_statement(statement.body, visit);
        each_statement(statement.otherwise, visit);
    }
}

void each_expression(Statement& statement, const std::function<void(ExprPtr&)>& visit) {
    if (statement.value) visit(statement.value);
    for (ExprPtr& index : statement.indices) visit(index);
    for (Part& part : statement.parts) {
        if (part.source) visit(part.source);
        for (ExprPtr& value : part.values) visit(value);
    }
}

void each_expression_of(const Function& function, const std::function<void(const Expr&)>& visit) {
    if (function.body) visit(*function.body);
    each_statement(function.block, [&](const Statement& statement) {
        visit(*statement.value);
        for (const ExprPtr& index : statement.indices) visit(*index);
    });
}

void each_expression_in_play(Program& program, const std::function<void(ExprPtr&)>& visit) {
    for (Function& function : program.functions) {
        if (function.body) visit(function.body);
        each_expression_in(function.block, visit);
    }
    for (Ending& ending : program.endings) visit(ending.condition);
    for (Move& move : program.moves) {
        for (Choice& choice : move.choices) visit(choice.source);
        each_expression_in(move.body, visit);
    }
}

}  // namespace whowins::rules
