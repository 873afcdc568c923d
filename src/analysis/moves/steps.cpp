#include "analysis/moves/steps.hpp"

#include <algorithm>

#include "analysis/algebra/folding.hpp"

namespace whowins::analysis {
namespace {

constexpr i64 kMaxValues = 8;
constexpr size_t kMaxCopies = 32;

std::optional<std::vector<ExprPtr>> values_of(const Script& script, const ExprPtr& written) {
    const ExprPtr source = folded(script.definition_of(written));
    if (source->op != Op::Range) return items_of(*source, kMaxValues);
    const std::optional<i64> first = plain_number(source->arg(0));
    const std::optional<i64> last = plain_number(source->arg(1));
    if (!first || !last || i128{*last} - *first >= kMaxValues) return {};
    std::vector<ExprPtr> values;
    for (i128 k = *first; k <= *last; ++k) values.push_back(make_int(static_cast<i64>(k)));
    return values;
}

bool is_never_taken(const Path& path) {
    return std::ranges::any_of(path.conditions,
                               [](const ExprPtr& test) { return test->is_number(0); });
}

// Whether working `whole` out always works `part` out.
bool always_evaluates(const Expr& whole, const Expr& part) {
    if (same(whole, part)) return true;
    const bool is_lazy = whole.op == Op::And || whole.op == Op::Or || whole.op == Op::Choose ||
                         is_fold(whole.op) || is_of_kind(whole.op, Operator::Kind::Clause);
    return std::any_of(whole.args.begin(), is_lazy ? whole.args.begin() + 1 : whole.args.end(),
                       [&](const ExprPtr& arg) { return always_evaluates(*arg, part); });
}

// A value that the path does not go on to use is still worked out, since it may raise an error.
Block body_of(Script& script, const Path& path) {
    Block body;
    Statement last = ending_of(path);
    std::vector<ExprPtr> waiting;
    for (size_t place = 0; place <= path.conditions.size(); ++place) {
        for (const auto& [after, value] : path.held) {
            bool is_used = false;
            const auto look_at = [&, value = value](const ExprPtr& user) {
                is_used = is_used || always_evaluates(*user, *value);
            };
            if (place < path.conditions.size()) look_at(path.conditions[place]);
            if (place == path.conditions.size()) each_expression(last, look_at);
            if (after != place || is_used) continue;
            add_conditions(std::exchange(waiting, {}), body);
            body.push_back(
                statement_of(Statement::Kind::Let, value, script.new_local(value->type, "unused")));
            script.idle.insert(body.back().target->slot);
        }
        if (place < path.conditions.size()) waiting.push_back(path.conditions[place]);
    }
    add_conditions(waiting, body);
    body.push_back(std::move(last));
    return body;
}

}  // namespace

Next next_position(const Script& script, bool again, Next state) {
    const ExprPtr turn = make(Op::Turn, kInt, {});
    if (script.program.partizan)
        state.push_back(again ? turn : apply(Op::Subtract, make_int(1), turn));
    return state;
}

void assume_choices(const MoveForm& move, Facts& facts) {
    for (const Choice& choice : move.choices) facts.assume_element(choice.variable, choice.source);
}

void each_step(const Script& script, const NormalForm& form, Facts facts,
               const std::vector<ExprPtr>& premises,
               FunctionRef<void(const MoveForm&, const Path&, const Next&, Facts&)> visit) {
    for (const ExprPtr& premise : premises) facts.assume(premise);
    const auto visit_all = [&](const MoveForm& move, const Path& path) {
        for (const Next& state : path.parts)
            visit(move, path, next_position(script, path.again, state), facts);
    };
    for (const Ending& ending : form.endings) facts.assume(ending.condition, false);
    for (const MoveForm& move : form.moves) {
        for (const Path& path : move.paths) {
            const Facts::Scope scope(facts);
            assume_choices(move, facts);
            for (const ExprPtr& condition : path.conditions) facts.assume(condition);
            if (!script.program.partizan) visit_all(move, path);
            for (i64 turn = 0; script.program.partizan && turn < 2; ++turn) {
                const ExprPtr is_theirs =
                    apply(Op::Equal, make(Op::Turn, kInt, {}), make_int(turn));
                if (facts.proves(is_theirs, false)) continue;
                const Facts::Scope inner(facts);
                facts.assume(is_theirs);
                visit_all(move, path);
            }
        }
    }
}

NormalForm unrolled(const Script& script, NormalForm form,
                    FunctionRef<bool(const MoveForm&, const Choice&)> is_wanted) {
    std::vector<MoveForm>& moves = form.moves;
    for (size_t at = 0; at < moves.size();) {
        MoveForm move = moves[at];
        std::optional<std::vector<ExprPtr>> values;
        const auto choice = std::ranges::find_if(move.choices, [&](const Choice& one) {
            if (is_wanted(move, one)) values = values_of(script, one.source);
            return values.has_value();
        });
        if (!values || moves.size() + values->size() > kMaxCopies) {
            ++at;
            continue;
        }
        const ExprPtr variable = choice->variable;
        move.choices.erase(choice);
        auto place = moves.erase(moves.begin() + at);
        for (const ExprPtr& value : *values) {
            MoveForm copy = transform(move, [&](const ExprPtr& node) {
                return folded(substituted(node, *variable, value));
            });
            std::erase_if(copy.paths, is_never_taken);
            place = moves.insert(place, std::move(copy)) + 1;
        }
    }
    return form;
}

void each_expression(NormalForm& form, FunctionRef<void(ExprPtr&)> visit) {
    for (Ending& ending : form.endings) visit(ending.condition);
    for (MoveForm& move : form.moves) {
        for (Choice& choice : move.choices) visit(choice.source);
        for (Path& path : move.paths) {
            for (ExprPtr& condition : path.conditions) visit(condition);
            if (path.score) visit(path.score);
            for (Next& part : path.parts) std::ranges::for_each(part, visit);
        }
    }
}

Statement ending_of(const Path& path) {
    Statement last = statement_of(Statement::Kind::Finish, nullptr);
    last.result = path.result;
    if (path.result != Result::Continue) return last;
    last.kind = Statement::Kind::Split;
    last.value = path.score ? path.score : make_int(0);
    last.indices = {truth(path.again)};
    for (const Next& state : path.parts) last.parts.push_back({state, nullptr});
    return last;
}

void add_conditions(const std::vector<ExprPtr>& conditions, Block& block) {
    if (!conditions.empty())
        block.push_back(statement_of(Statement::Kind::Require, joined(Op::And, conditions)));
}

void rebuild_moves(Script& script, const NormalForm& form) {
    const std::vector<Move> written = std::exchange(script.program.moves, {});
    script.program.endings = form.endings;
    for (const MoveForm& move : form.moves) {
        for (const Path& path : move.paths) {
            if (is_never_taken(path)) continue;
            script.program.moves.push_back(
                {written[move.move].name, move.choices, body_of(script, path)});
        }
    }
}

}  // namespace whowins::analysis
