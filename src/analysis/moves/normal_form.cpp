// Symbolic execution: each `if` forks the path.
#include "analysis/moves/normal_form.hpp"

#include <span>

#include "analysis/moves/substitution.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

constexpr int kMaxForks = 64;

class MoveReader {
public:
    MoveForm run(const Program& program, const Move& move) {
        Walker walker{Substitution(program), {}, {move.body}};
        for (const Choice& choice : move.choices) choose(walker, choice.variable, choice.source);
        follow(std::move(walker));
        return std::move(form_);
    }

private:
    struct Walker {
        Substitution variables;
        Path path;
        std::vector<std::span<const Statement>> blocks;  // What is left of each, outermost first.
    };

    ExprPtr apply(Walker& walker, const ExprPtr& expr) {
        return walker.variables.apply(expr, form_.evaluated);
    }

    // A choice from a comprehension becomes that comprehension's own choices and conditions.
    void choose(Walker& walker, const ExprPtr& variable, ExprPtr source) {
        const auto only_reorders = [](const Expr& expr) {
            return is_reordering(expr.op) && expr.arg(0).type != kStr;
        };
        while (only_reorders(*source)) source = source->args[0];

        if (source->op == Op::ListOf && source->args.size() == 1) {
            walker.variables.set(*variable, apply(walker, source->args[0]));
            return;
        }
        if (source->op != Op::Collect || source->is_fixed()) {
            form_.choices.push_back({variable, apply(walker, source)});
            return;
        }
        ExprPtr clause = source->args[0];
        for (; clause->op == Op::Each || clause->op == Op::When; clause = clause->args[1]) {
            if (clause->op == Op::When) {
                add_conjuncts(apply(walker, clause->args[0]), true, walker.path.conditions);
            } else {
                choose(
                    walker,
                    make(Op::Local, clause->arg(0).type.element(), clause->span, {}, clause->slot),
                    clause->args[0]);
            }
        }
        walker.variables.set(*variable, apply(walker, clause));
    }

    void follow(Walker walker) {
        while (!walker.blocks.empty()) {
            std::span<const Statement>& rest = walker.blocks.back();
            if (rest.empty()) {
                walker.blocks.pop_back();
                continue;
            }
            const Statement& statement = rest.front();
            rest = rest.subspan(1);
            if (!execute(walker, statement)) return;
        }
        walker.path.parts = {walker.variables.state()};
        form_.paths.push_back(std::move(walker.path));
    }

    // False if the path has come to its end.
    bool execute(Walker& walker, const Statement& statement) {
        using Kind = Statement::Kind;
        Path& path = walker.path;
        switch (statement.kind) {
            case Kind::Let:
            case Kind::Assign: {
                const ExprPtr value = apply(walker, statement.value);
                const ExprPtr whole =
                    stored(walker, apply(walker, statement.target), statement, 0, value);
                walker.variables.set(*statement.target, whole);
                if (!whole->args.empty()) path.held.emplace_back(path.conditions.size(), whole);
                return true;
            }
            case Kind::Require:
                add_conjuncts(apply(walker, statement.value), true, path.conditions);
                return true;
            case Kind::Score: {
                const ExprPtr gain = apply(walker, statement.value);
                path.score =
                    path.score ? make(Op::Add, kInt, gain->span, {path.score, gain}) : gain;
                return true;
            }
            case Kind::Again: path.again = true; return true;
            case Kind::If: fork(walker, statement); return true;
            case Kind::For: throw Unproved{"a move has a loop"};
            case Kind::Return: return true;  // Only a def has one.
            case Kind::Finish: path.result = statement.result; break;
            case Kind::Split:
                for (const Part& part : statement.parts) {
                    if (part.source) throw Unproved{"a move splits into any number of parts"};
                    std::vector<ExprPtr>& values = path.parts.emplace_back();
                    for (const ExprPtr& value : part.values) values.push_back(apply(walker, value));
                }
                if (statement.value) end_lowered(walker, statement);
                break;
        }
        form_.paths.push_back(std::move(path));
        return false;
    }

    // The Split of a Script also has the points, and says whether the mover goes again.
    void end_lowered(Walker& walker, const Statement& split) {
        Path& path = walker.path;
        const ExprPtr points = apply(walker, split.value);
        if (!points->is_number(0)) path.score = points;
        const ExprPtr again = apply(walker, split.indices[0]);
        path.again = again->is_number(1);
        if (again->op == Op::Literal) return;
        Path& repeated = form_.paths.emplace_back(path);
        repeated.again = true;
        add_conjuncts(again, true, repeated.conditions);
        add_conjuncts(again, false, path.conditions);
    }

    void fork(Walker& walker, const Statement& branch) {
        if (++forks_ > kMaxForks) throw Unproved{"a move has too many branches to analyse"};
        const ExprPtr condition = apply(walker, branch.value);
        Walker taken = walker;
        add_conjuncts(condition, true, taken.path.conditions);
        taken.blocks.emplace_back(branch.body);
        follow(std::move(taken));
        add_conjuncts(condition, false, walker.path.conditions);
        walker.blocks.emplace_back(branch.otherwise);
    }

    ExprPtr stored(Walker& walker, const ExprPtr& whole, const Statement& assignment, size_t depth,
                   const ExprPtr& value) {
        if (depth == assignment.indices.size()) return value;
        const ExprPtr index = apply(walker, assignment.indices[depth]);
        const int slot = from_end(1, assignment.from_end.contains(depth));
        const ExprPtr element =
            make(Op::Index, whole->type.element(), index->span, {whole, index}, slot);
        const ExprPtr inner = stored(walker, element, assignment, depth + 1, value);
        const Type type =
            whole->type == kStr
                ? kStr
                : common_type(whole->type, inner->type.list_of()).value_or(whole->type);
        return form_.evaluated.emplace_back(
            make(Op::Store, type, index->span, {whole, index, inner}, slot));
    }

    MoveForm form_;
    int forks_ = 0;
};

}  // namespace

MoveForm transform(MoveForm move, const Rule& rule) {
    const auto apply = [&](std::vector<ExprPtr>& exprs) {
        for (ExprPtr& expr : exprs) expr = transform(expr, rule);
    };
    for (Choice& choice : move.choices) choice.source = transform(choice.source, rule);
    for (Path& path : move.paths) {
        apply(path.conditions);
        if (path.score) path.score = transform(path.score, rule);
        for (std::vector<ExprPtr>& part : path.parts) apply(part);
        for (auto& [place, value] : path.held) value = transform(value, rule);
    }
    apply(move.evaluated);
    return move;
}

NormalForm normal_form(const Program& program) {
    NormalForm form;
    for (const Move& move : program.moves) {
        form.moves.push_back(MoveReader().run(program, move));
        form.moves.back().move = form.moves.size() - 1;
    }
    Substitution unchanged(program);
    for (const Ending& ending : program.endings) {
        form.endings.push_back(
            {ending.result, unchanged.apply(ending.condition, form.evaluated_by_endings)});
    }
    return form;
}

}  // namespace whowins::analysis
