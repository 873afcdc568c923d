#pragma once

#include "solve/plan/form_solver.hpp"
#include "solve/plan/kernel_plan.hpp"
#include "solve/plan/search.hpp"
#include "solve/plan/valuer.hpp"

namespace whowins {

// Values the positions of one game, by a kernel where one applies and by search elsewhere.
//
// A kernel fills a whole table, while a search may need very little of it. So before a costly
// kernel is built, search gets a fraction of the time that it would take.
//
// A partizan game that splits is valued by canonical forms, and by search if those meet a limit.
//
// `parts` is one position, or any number of them in a game that splits.
class Solver {
public:
    // It keeps the references.
    Solver(Job& job, Constants constants, Demand demand, Meter& meter);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    // In the terms of the Job's goal.
    i64 value(std::span<const Position> parts);
    // See Engine::find_best().
    void find_best(std::span<const Position> parts);
    // See Valuer::hints().
    std::vector<Hint> hints(std::span<const Position> parts, i64 leaving);
    // The value if it takes no more work.
    std::optional<i64> known(std::span<const Position> parts);
    // What gave the latest value.
    MethodUsed method() const { return method_; }

    // See Engine::distance().
    i64 distance(std::span<const Position> parts) { return search_.distance(parts); }
    bool has_distances() const { return search_.has_distances(); }
    // From now on, values come with distances.
    void need_distances();

private:
    struct Forms {
        Forms(Job& job, const Constants& constants, Meter& meter)
            : store(meter), solver(job, constants, store, meter) {}

        CanonicalForms store;
        FormSolver solver;
    };

    std::optional<i64> try_forms(std::span<const Position> parts);
    i64 value_of_one(std::span<const Position> parts);
    std::optional<i64> try_search(std::span<const Position> parts);

    Job& job_;
    Constants constants_;
    Demand demand_;
    Meter& meter_;
    Search search_;
    std::optional<KernelPlan> plan_;
    Clock::time_point trial_end_;
    std::optional<BuiltKernel> built_;
    std::unique_ptr<Forms> forms_;
    MethodUsed method_;
    bool has_searched_ = false;
};

}  // namespace whowins
