#include "solve/plan/start.hpp"

#include "analysis/algebra/estimator.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kLongList = 10'000;

}  // namespace

Start::Start(Job& job, const Inputs& inputs, Meter& meter)
    : job_(job), meter_(meter), setup_(job.program(), meter) {
    by_bounds_ = job.options().eager;
    for (const auto& [input, value] : inputs.fixed) {
        setup_.set(input, value);
        by_bounds_ = by_bounds_ || value.size() >= kLongList;
    }
    by_bounds_ = by_bounds_ && job.options().uses(Shortcut::Bounds);
}

void Start::settle_or_refuse() {
    if (const Setting* broken = settle()) setup_.refuse(*broken);
}

const Setting* Start::settle() {
    return setup_.settle([&](const ExprPtr& requirement) {
        if (!by_bounds_) return false;
        const bool holds = Estimator(job_.program(), setup_.constants(), setup_.start(), meter_)
                               .surely_holds(requirement);
        if (holds)
            job_.note("bounds", "a 'require' line holds for the least and the greatest values");
        return holds;
    });
}

}  // namespace whowins::solve
