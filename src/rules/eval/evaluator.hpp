#pragma once

#include <optional>
#include <vector>

#include "base/function_ref.hpp"
#include "rules/eval/collections.hpp"
#include "rules/eval/divisor_walk.hpp"
#include "rules/eval/position.hpp"
#include "rules/eval/prefix_sums.hpp"
#include "rules/lang/program.hpp"

namespace whowins::rules {

// Works out expressions by walking their trees. For one thread.
class Evaluator {
public:
    // It keeps all three references.
    Evaluator(const Program& program, const Constants& constants, Meter& meter,
              bool prefix_sums = false);

    const Program& program() const { return program_; }
    const Constants& constants() const { return constants_; }
    Meter& meter() const { return meter_; }
    Collections& collections() { return collections_; }

    // The position that expressions read from now on. It is not copied.
    void look_at(const Position& position) { position_ = &position; }
    Value& local(int slot) { return locals_[slot]; }
    // Drops what was worked out from the constants. Call it when they change.
    void forget();

    i64 number(const Expr& expr);
    bool holds(const Expr& condition) { return number(condition) != 0; }
    Value value(const Expr& expr);

    // Runs a Let or an Assign, whose target is `variable`.
    void assign(const Statement& statement, Value& variable);

    // Returns false to stop a walk.
    using Visit = FunctionRef<bool(const Value&)>;
    // Visits the elements of a collection, without building a range. False if it was stopped.
    bool walk(const Expr& source, Visit visit);

    // The numbers of a range, without building it. Nothing for any other expression.
    std::optional<Progression> progression(const Expr& expr);
    // The exact sum, which may not fit in an int.
    i128 total(std::span<const i64> numbers);

private:
    // The value where it is stored, or else in `scratch`.
    const Value& peek(const Expr& expr, Value& scratch);
    const Value* stored(const Expr& expr);
    bool walk_divisors(const Expr& source, Visit visit);
    bool walk_numbers(const Progression& numbers, Visit visit);
    bool loop(const Expr& clauses, Visit visit);
    // Refuses more than `limit` of them.
    bool walk_subsets(const Expr& source, i64 limit, Visit visit);
    void pass_arguments(const Expr& call);
    Value call(const Expr& expr);
    // The block of a def. False once it has set the result.
    bool run(const Block& block, Value& result);
    Value connect(const Expr& expr);
    Value sized(const Expr& expr);
    i64 compare(const Expr& expr);
    i64 measure(const Expr& expr);
    i64 fold(const Expr& expr);
    Value extreme(const Expr& expr);
    Value slice(const Expr& expr);
    Value element(const Expr& expr);
    Value gather(const Expr& expr);
    i64 narrow(const Expr& at, i128 wide) const;

    const Program& program_;
    const Constants& constants_;
    Meter& meter_;
    Collections collections_;
    const Position* position_ = nullptr;
    std::vector<Value> locals_;
    std::vector<Value> arguments_;
    std::vector<std::optional<Value>> onces_;
    std::optional<PrefixSums> prefix_sums_;
    DivisorWalker divisors_;
};

}  // namespace whowins::rules
