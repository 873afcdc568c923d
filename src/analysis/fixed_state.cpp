// The variable becomes a constant that the same input sets. So it is still shown, and a table over
// it is a table over different games.
#include <fmt/core.h>

#include <algorithm>

#include "analysis/rewrites.hpp"

namespace whowins {
namespace {

bool is_state(const Expr& expr, int slot) { return expr.op == Op::State && expr.slot == slot; }

bool is_changed(const Program& program, int slot) {
    bool changed = false;
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            changed = changed || (statement.kind == Statement::Kind::Assign &&
                                  is_state(*statement.target, slot));
            for (const Part& part : statement.parts)
                changed = changed || !is_state(*part.values[slot], slot);
        });
    }
    return changed;
}

void drop_from(Block& block, int slot, const Rule& rule) {
    for (Statement& statement : block) {
        if (statement.target) statement.target = transform(statement.target, rule);
        for (Part& part : statement.parts) part.values.erase(part.values.begin() + slot);
        drop_from(statement.body, slot, rule);
        drop_from(statement.otherwise, slot, rule);
    }
}

// Returns its name.
std::string make_constant(Program& program, int slot) {
    const int constant = static_cast<int>(program.constants.size());
    program.constants.push_back(program.state[slot]);
    program.state.erase(program.state.begin() + slot);
    const Rule rule = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op != Op::State || node->slot < slot) return nullptr;
        return node->slot == slot ? make(Op::Constant, node->type, node->span, {}, constant)
                                  : make(Op::State, node->type, node->span, {}, node->slot - 1);
    };
    const auto renumber = [&](ExprPtr& expr) {
        if (expr) expr = transform(expr, rule);
    };
    each_expression_in_play(program, renumber);
    for (Move& move : program.moves) drop_from(move.body, slot, rule);
    for (Shown& shown : program.shown) renumber(shown.value);
    std::string name;
    for (Setting& setting : program.settings) {
        if (setting.target && is_state(*setting.target, slot)) name = setting.name;
        renumber(setting.target);
        renumber(setting.value);
    }
    return name;
}

}  // namespace

std::vector<std::string> fix_unchanged_state(Program& program) {
    if (!program.symmetries.empty()) return {};
    std::vector<std::string> facts;
    // A part of a split has at least one value.
    for (int slot = 0; slot < std::ssize(program.state) && program.state.size() > 1;) {
        if (is_changed(program, slot)) {
            ++slot;
        } else {
            facts.push_back(fmt::format("no move changes '{}', so it is left out of the key",
                                        make_constant(program, slot)));
        }
    }
    return facts;
}

}  // namespace whowins
