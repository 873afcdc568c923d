#include "analysis/tables/rows.hpp"

#include <algorithm>

#include "analysis/moves/substitution.hpp"
#include "analysis/tables/spans.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kFewChoices = 32;

constexpr const char* kNotByRows = "a move does not go from row to row";

class RowMover {
public:
    RowMover(Script& script, const NormalForm& form, const Box& box, const FillOrder& order,
             bool only_few, i64& effort)
        : script_(script),
          box_(box),
          now_(script.variables()),
          inner_(order.axes.back().slot),
          only_few_(only_few),
          facts_(script.facts(effort)) {
        for (const Ending& ending : form.endings) add_conjuncts(ending.condition, false, goes_on_);
        for (const ExprPtr& premise : box.premises(script)) facts_.assume(premise);
    }

    // Throws Unproved.
    Move run(const std::string& name, const MoveForm& move, const Path& path) {
        const Facts::Scope scope(facts_);
        const ExprPtr& column = now_[inner_];
        const auto is_outer = [&](const Expr& expr) { return !mentions(expr, *column); };
        for (const Choice& choice : move.choices) {
            need(is_outer(*choice.source) && (!only_few_ || facts_.at_most(length_of(choice.source),
                                                                           make_int(kFewChoices))),
                 kNotByRows);
        }
        need(path.parts.size() == 1, kNotByRows);
        assume_choices(move, facts_);
        std::vector<ExprPtr> conditions = goes_on_;
        conditions.insert(conditions.end(), path.conditions.begin(), path.conditions.end());
        Move made{name, move.choices, {}};
        const std::vector<ExprPtr> outer = taken_from(conditions, is_outer);
        add_conditions(outer, made.body);
        for (const ExprPtr& condition : outer) facts_.assume(condition);
        need_earlier_row(next_position(script_, path.again, path.parts[0]));

        const Box::Side& side = box_.sides[inner_];
        const ExprPtr range =
            narrowed_range(*column, *range_of(side.low, side.high), conditions, facts_);
        const ExprPtr place = script_.new_local(kInt, script_.name_of(*column));
        Statement loop = statement_of(Statement::Kind::For, range, place);
        add_conditions(conditions, loop.body);
        loop.body.push_back(ending_of(path));
        each_expression_in(loop.body,
                           [&](ExprPtr& expr) { expr = substituted(expr, *column, place); });
        made.body.push_back(std::move(loop));
        return made;
    }

private:
    // The row is found before any cell of it is looked at, so it has to be there.
    void need_earlier_row(const Next& next) {
        const ExprPtr& column = now_[inner_];
        need(!mentions(*tidied(apply(Op::Subtract, next[inner_], column)), *column), kNotByRows);
        bool differs = false;
        for (size_t slot = 0; slot < now_.size(); ++slot) {
            if (slot == inner_) continue;
            const Box::Side& side = box_.sides[slot];
            need(!mentions(*next[slot], *column) && facts_.at_most(side.low, next[slot]) &&
                     facts_.at_most(next[slot], side.high),
                 kNotByRows);
            differs = differs || facts_.proves(apply(Op::NotEqual, now_[slot], next[slot])) ||
                      (now_[slot]->op == Op::Turn && next[slot]->op != Op::Turn);
        }
        need(differs, kNotByRows);
    }

    Script& script_;
    const Box& box_;
    Next now_;
    size_t inner_;
    bool only_few_;
    Facts facts_;
    std::vector<ExprPtr> goes_on_;
};

}  // namespace

bool move_by_rows(Script& script, const NormalForm& form, const Box& box, const FillOrder& order,
                  bool only_few, i64& effort) {
    const ExprPtr column = script.variables()[order.axes.back().slot];
    if (order.axes.size() < 2 || column->op != Op::State || column->type != kInt ||
        std::ranges::any_of(box.sides, &Box::Side::may_be_passed))
        return false;
    RowMover mover(script, form, box, order, only_few, effort);
    std::vector<Move> others;
    for (size_t index = 0; index < script.program.moves.size(); ++index) {
        const Move& written = script.program.moves[index];
        try {
            std::vector<Move> made;
            for (const MoveForm& move : form.moves) {
                for (const Path& path : move.move == index ? move.paths : std::vector<Path>())
                    made.push_back(mover.run(written.name, move, path));
            }
            script.row_moves.insert(script.row_moves.end(), made.begin(), made.end());
        } catch (const Unproved&) {
            others.push_back(written);
        }
    }
    script.program.moves = std::move(others);
    return !script.row_moves.empty();
}

}  // namespace whowins::analysis
