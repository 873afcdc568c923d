// Interval analysis: what an expression can be while its variables stay within given Bounds, and
// whether it can fail there. Where every variable has one value, the interpreter gives the answer.
#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/algebra/bounds.hpp"
#include "rules/eval/evaluator.hpp"

namespace whowins::analysis {

class Estimator {
public:
    // The state begins as `position`. It keeps the other references.
    Estimator(const Program& program, const Constants& constants, Position position, Meter& meter);
    Estimator(const Estimator&) = delete;
    Estimator& operator=(const Estimator&) = delete;

    // Slots past the program's own may be used for numbers.
    void set_state(int slot, const Bounds& bounds);
    void set_turn(const Bounds& bounds);
    void set_local(const Expr& local, const Bounds& bounds) {
        set_local(local.slot, local.type, bounds);
    }

    // Nothing if the expression may fail.
    std::optional<Bounds> estimate(const ExprPtr& expr);
    // Nothing if the condition may fail, or may go either way.
    std::optional<bool> decide(const ExprPtr& condition);
    // The same for all of them together. One that is surely false decides, whatever the others do.
    std::optional<bool> decide_all(std::span<const ExprPtr> conditions);

    // Like decide() == true, but an `all` is judged by the bounds of its elements, not one by one.
    bool surely_holds(const ExprPtr& condition);

    // It sees those variables that have one value.
    Evaluator& evaluator() { return evaluator_; }

    static Bounds element_of(const Bounds& collection, Type type);

private:
    struct Variable {
        Bounds bounds;
        bool exact = false;
    };

    void set_local(int slot, Type type, const Bounds& bounds);
    bool is_exact(const Expr& expr) const;
    Bounds visit(const ExprPtr& expr);
    Bounds run(const ExprPtr& expr);
    Bounds on_collections(const Expr& expr);
    Bounds element(const Expr& expr, const Bounds& collection, const Bounds& index);
    Bounds fold(const Expr& expr);
    Bounds loop(const ExprPtr& clauses);
    Bounds checked(const std::optional<Bounds>& bounds);

    const Program& program_;
    Position position_;
    Evaluator evaluator_;
    std::vector<Variable> state_;
    std::vector<Variable> locals_;
    Bounds turn_;
    int inexact_state_ = 0;
    bool may_fail_ = false;
    std::unordered_map<ExprPtr, std::optional<Bounds>> fixed_;
};

}  // namespace whowins::analysis
