// Picks the kernel whose facts analysis proves. The Job is told which, and what was missing.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "solve/plan/job.hpp"
#include "solve/tables/kernel.hpp"

namespace whowins {

// What a Solver will be asked about.
struct Demand {
    // The start; for a table, rows enough to span all the starts.
    std::vector<Position> starts;
    bool whole_table = false;  // More than the start and its best move.
    int threads = 1;
    bool is_one_of_many = false;  // Of the games of a table.
};

struct BuiltKernel {
    std::unique_ptr<Kernel> kernel;
    MethodUsed method;
    // Takes its place for a kernel that does its work as it is asked.
    std::function<MethodUsed()> latest_method = {};
};

struct KernelPlan {
    double seconds = 0;  // A rough guess at the cost.
    // Nothing if the game turns out not to fit, or memory to be too small.
    std::function<std::optional<BuiltKernel>()> build;
};

// The plan keeps the references.
std::optional<KernelPlan> plan_kernel(Job& job, const Constants& constants, const Demand& demand,
                                      Meter& meter);

}  // namespace whowins
