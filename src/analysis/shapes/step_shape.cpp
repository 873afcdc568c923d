#include "analysis/shapes/step_shape.hpp"

#include "analysis/algebra/trees.hpp"
#include "analysis/shapes/line.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

// A path that ends the game has no step of its own, so it borrows one to be measured by.
ExprPtr next_number(const MoveForm& move, const Path& path) {
    if (!path.parts.empty()) return path.parts[0][0];
    for (const Path& other : move.paths) {
        if (!other.parts.empty()) return other.parts[0][0];
    }
    throw Unproved{"a move always ends the game"};
}

// A move that chooses the next number from a range, as one that chooses the step.
MoveForm by_step(const MoveForm& move, bool falls) {
    if (move.paths.empty() || move.choices.size() != 1) return move;
    const ExprPtr choice = move.choices[0].variable;
    const Expr& range = *move.choices[0].source;
    if (range.op != Op::Range || !same(*next_number(move, move.paths[0]), *choice)) return move;
    const ExprPtr number = make(Op::State, kInt, {});

    const auto step_to = [&](const ExprPtr& next) {
        return make(Op::Subtract, kInt, {}, {falls ? number : next, falls ? next : number});
    };
    const ExprPtr step = step_to(choice);
    // From here on, the choice's local holds the step.
    const ExprPtr next = make(falls ? Op::Subtract : Op::Add, kInt, {}, {number, choice});
    MoveForm changed = transform(move, [&](const ExprPtr& node) {
        return same(*node, *step) ? choice : same(*node, *choice) ? next : nullptr;
    });
    changed.choices[0].source = make(Op::Range, kIntList, range.span,
                                     {simplified(step_to(range.args[falls ? 1 : 0])),
                                      simplified(step_to(range.args[falls ? 0 : 1]))});
    return changed;
}

StepPath step_path(const MoveForm& move, const Path& path, int sign) {
    if (path.again) throw Unproved{"a player may move again"};
    if (path.result == Result::Draw) throw Unproved{"the game can end in a draw"};
    for (const auto& [variable, source] : move.choices) {
        if (source->reads_state && source->op != Op::Range && source->op != Op::Primes)
            throw Unproved{kStepsDepend};
    }
    const ExprPtr number = make(Op::State, kInt, {});
    const Linear fall = linear(number).plus(linear(simplified(next_number(move, path))), -1);
    StepPath made{move, path.result, written(Linear().plus(fall, sign))};
    if (made.step->reads_state) throw Unproved{kStepsDepend};
    const ExprPtr before = apply(Op::Add, number, written(fall));
    for (const ExprPtr& condition : constraints_of(move, path)) {
        const ExprPtr landed = condition->reads_state
                                   ? simplified(substituted(condition, *number, before))
                                   : condition;
        (!landed->reads_state     ? made.on_choices
         : landed->locals.empty() ? made.on_landing
                                  : made.on_both)
            .push_back(landed);
    }
    return made;
}

}  // namespace

std::vector<StepPath> find_step_paths(const Program& program, const std::vector<MoveForm>& moves,
                                      int sign) {
    if (program.partizan) throw Unproved{"the steps depend on whose turn it is"};
    if (program.stuck == Result::Draw) throw Unproved{"the game can end in a draw"};
    std::vector<StepPath> paths;
    for (const MoveForm& as_written : moves) {
        const MoveForm move = by_step(as_written, sign > 0);
        for (const Path& path : move.paths) paths.push_back(step_path(move, path, sign));
    }
    return paths;
}

}  // namespace whowins::analysis
