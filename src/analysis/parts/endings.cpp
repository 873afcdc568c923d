#include "analysis/parts/endings.hpp"

#include <algorithm>

#include "analysis/moves/steps.hpp"
#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

// The condition of a `win if` that is the move's last statement, or null.
ExprPtr last_win(const Move& move) {
    const Statement& last = move.body.back();
    const bool is_win = last.kind == Statement::Kind::If && last.otherwise.empty() &&
                        last.body.size() == 1 && last.body[0].result == Result::Win;
    return is_win && last.value->locals.empty() && move.body.size() > 1 ? last.value : nullptr;
}

class StuckProver {
public:
    // The rules are without the endings in question.
    explicit StuckProver(const Program& rules) : form_(normal_form(rules)) {
        Facts at_start({}, effort_);
        at_start.assume_settings(rules, true);
        facts_.assume_settings(rules, false);
        // An int that starts at 0 or above may stay there.
        for (int slot = 0; slot < std::ssize(rules.state); ++slot) {
            const ExprPtr variable = make(Op::State, rules.state[slot], {}, {}, slot);
            if (variable->type != kInt || !at_start.at_least(variable, 0)) continue;
            const Facts::Scope scope(facts_);
            facts_.assume(apply(Op::LessEqual, make_int(0), variable));
            const bool stays = on_all_paths([&](const Path& path) {
                return path.parts.empty() || facts_.at_least(path.parts[0][slot], 0);
            });
            if (stays) floors_.push_back(apply(Op::LessEqual, make_int(0), variable));
        }
    }

    bool leaves_no_move(const ExprPtr& condition) {
        const Facts::Scope scope(facts_);
        for (const ExprPtr& floor : floors_) facts_.assume(floor);
        facts_.assume(condition);
        return on_all_paths([&](const Path&) { return facts_.is_absurd(); });
    }

private:
    bool on_all_paths(FunctionRef<bool(const Path&)> holds) {
        return std::ranges::all_of(form_.moves, [&](const MoveForm& move) {
            return std::ranges::all_of(move.paths, [&](const Path& path) {
                const Facts::Scope scope(facts_);
                assume_choices(move, facts_);
                for (const ExprPtr& condition : path.conditions) facts_.assume(condition);
                return holds(path);
            });
        });
    }

    NormalForm form_;
    i64 effort_ = Facts::kUsualEffort;
    Facts facts_{{}, effort_};
    std::vector<ExprPtr> floors_;
};

}  // namespace

Program without_idle_endings(Program program) {
    Program plain = program;
    std::vector<ExprPtr> conditions;
    for (const Ending& ending : std::exchange(plain.endings, {})) {
        if (ending.result != Result::Loss) return program;
        conditions.push_back(ending.condition);
    }
    for (Move& move : plain.moves) {
        const ExprPtr condition = last_win(move);
        if (!condition) continue;
        conditions.push_back(condition);
        move.body.pop_back();
    }
    if (conditions.empty()) return program;
    try {
        StuckProver prover(plain);
        const auto is_idle = [&](const ExprPtr& condition) {
            return prover.leaves_no_move(condition);
        };
        return std::ranges::all_of(conditions, is_idle) ? plain : program;
    } catch (const Unproved&) {
        return program;
    }
}

}  // namespace whowins::analysis
