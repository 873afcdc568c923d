#include "solve/answers/many_starts.hpp"

namespace whowins::solve {

std::shared_ptr<const Inputs> family_of(const Inputs& inputs, const std::set<std::string>& varied) {
    const auto family = std::make_shared<Inputs>();
    for (const auto& [input, value] : inputs.fixed) {
        if (input != nullptr && input->target->type.is_number() && varied.contains(input->name)) {
            family->ranges.push_back(
                {input, input->name, input->target->type, {value.number(), 1, 1}, {}});
        } else {
            family->fixed.push_back({input, value});
        }
    }
    return family;
}

ManyStarts::ManyStarts(Job& job, Planner& planner, std::set<std::string> varied, Meter& meter)
    : job_(job), planner_(planner), varied_(std::move(varied)), meter_(meter) {}

void ManyStarts::add(const std::vector<FixedInput>& inputs) {
    const Inputs own = Inputs{inputs, {}}.moved_to(job_.program());
    if (!start_) start_.emplace(job_, own, meter_);
    std::vector<Value> collections;
    for (const auto& [input, value] : own.fixed) {
        start_->setup().set(input, value);
        if (input == nullptr || !input->target->type.is_number()) collections.push_back(value);
    }
    start_->settle_or_refuse();
    Group& group = groups_[{start_->setup().constants(), std::move(collections)}];
    std::vector<Position>& starts = group.demand.starts;
    starts.push_back(start_->setup().start());
    group.places.push_back(count_++);
    // The furthest start tells whether a law is worth looking for.
    if (starts.size() > 1 && starts.back() <= starts.front()) return;
    std::swap(starts.front(), starts.back());
    std::swap(group.places.front(), group.places.back());
    group.demand.inputs = family_of(own, varied_);
}

std::vector<Verdict> ManyStarts::verdicts() {
    std::vector<Verdict> verdicts(count_);
    for (auto& [key, group] : groups_) {
        Demand& demand = group.demand;
        demand.whole_table = demand.starts.size() > 1;
        demand.threads = meter_.budget().threads();
        demand.is_one_of_many = groups_.size() > 1;
        const auto solver = planner_.solver_for(job_, key.first, demand, meter_);
        for (size_t i = 0; i < demand.starts.size(); ++i)
            verdicts[group.places[i]] =
                job_.verdict_of(solver->value({&demand.starts[i], 1}).value());
    }
    return verdicts;
}

}  // namespace whowins::solve
