// The variable becomes a constant that the same input sets. So it is still shown, and a table over
// it is a table over different games.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"

namespace whowins::analysis {
namespace {

// By slot. At least one stays, since a part of a split has at least one value.
std::vector<bool> stays_state(const Program& program) {
    std::vector<bool> stays(program.state.size());
    for (const Move& move : program.moves) {
        each_statement(move.body, [&](const Statement& statement) {
            if (statement.kind == Statement::Kind::Assign && statement.target->op == Op::State)
                stays[statement.target->slot] = true;
            for (const Part& part : statement.parts) {
                for (int slot = 0; slot < std::ssize(stays); ++slot) {
                    const Expr& value = *part.values[slot];
                    if (value.op != Op::State || value.slot != slot) stays[slot] = true;
                }
            }
        });
    }
    if (!stays.empty() && std::ranges::count(stays, true) == 0) stays.back() = true;
    return stays;
}

void drop_from(Block& block, const std::vector<bool>& stays, const Rule& rule) {
    for (Statement& statement : block) {
        if (statement.target) statement.target = transform(statement.target, rule);
        for (Part& part : statement.parts) {
            const std::vector<ExprPtr> values = std::exchange(part.values, {});
            for (size_t slot = 0; slot < values.size(); ++slot) {
                if (stays[slot]) part.values.push_back(values[slot]);
            }
        }
        drop_from(statement.body, stays, rule);
        drop_from(statement.otherwise, stays, rule);
    }
}

}  // namespace

std::vector<std::string> fix_unchanged_state(Program& program) {
    const std::vector<bool> stays = stays_state(program);
    if (!program.symmetries.empty() || std::ranges::count(stays, false) == 0) return {};

    std::vector<int> new_slots;
    for (const Type& type : std::exchange(program.state, {})) {
        std::vector<Type>& place = stays[new_slots.size()] ? program.state : program.constants;
        new_slots.push_back(static_cast<int>(place.size()));
        place.push_back(type);
    }
    const Rule rule = [&](const ExprPtr& node) -> ExprPtr {
        if (node->op != Op::State) return nullptr;
        return make(stays[node->slot] ? Op::State : Op::Constant, node->type, node->span, {},
                    new_slots[node->slot]);
    };
    const auto renumber = [&](ExprPtr& expr) {
        if (expr) expr = transform(expr, rule);
    };
    each_expression_in_play(program, renumber);
    for (Move& move : program.moves) drop_from(move.body, stays, rule);
    for (Shown& shown : program.shown) renumber(shown.value);
    std::vector<std::string> facts;
    for (Setting& setting : program.settings) {
        if (setting.target && setting.target->op == Op::State && !stays[setting.target->slot])
            facts.push_back(
                fmt::format("no move changes '{}', so it is left out of the key", setting.name));
        renumber(setting.target);
        renumber(setting.value);
    }
    return facts;
}

}  // namespace whowins::analysis
