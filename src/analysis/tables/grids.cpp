#include "analysis/tables/grids.hpp"

#include <fmt/format.h>

#include <map>

namespace whowins::analysis {
namespace {

bool is_width(const Expr& node) {
    return node.op == Op::Length && node.arg(0).op == Op::Index &&
           node.arg(0).arg(0).op == Op::Constant && node.arg(0).arg(0).type.is_list() &&
           node.arg(0).arg(1).is_number(0);
}

ExprPtr name_width(Script& script, const ExprPtr& width, i64& effort) {
    const ExprPtr grid = width->arg(0).args[0];
    const std::string name = script.name_of(*grid);
    const ExprPtr row = script.new_local(grid->type.element(), "row");
    const ExprPtr has_row = apply(Op::And, apply(Op::LessEqual, make_int(1), length_of(grid)),
                                  apply(Op::LessEqual, make_int(1), width));
    const ExprPtr is_wide = apply(Op::LessEqual, width, length_of(row));
    Facts facts = script.facts(effort);
    const bool is_filled = facts.proves(has_row);
    facts.assume_element(row, grid);
    if (!is_filled || !facts.proves(is_wide)) {
        // A test of a grid that is no input could fail for all inputs.
        if (!same(*script.definition_of(grid), *grid)) return nullptr;
        script.assume(
            apply(Op::And, has_row, fold_over(Op::All, row, grid, is_wide)),
            fmt::format("{} has a first row that is not empty, and none that is shorter", name));
    }
    return script.keep("width", width);
}

}  // namespace

bool name_grid_widths(Script& script, i64& effort) {
    std::map<int, ExprPtr> widths;
    const Rule rule = [&](const ExprPtr& node) -> ExprPtr {
        if (!is_width(*node)) return nullptr;
        const auto [entry, is_new] = widths.try_emplace(node->arg(0).arg(0).slot);
        if (is_new) entry->second = name_width(script, node, effort);
        return entry->second;
    };
    const auto rewrite = [&](ExprPtr& expr) { expr = transform(expr, rule); };
    for (Ending& ending : script.program.endings) rewrite(ending.condition);
    for (Move& move : script.program.moves) {
        for (Choice& choice : move.choices) rewrite(choice.source);
        each_expression_in(move.body, rewrite);
    }
    return !widths.empty();
}

}  // namespace whowins::analysis
