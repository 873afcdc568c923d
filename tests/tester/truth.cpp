#include "tester/truth.hpp"

namespace whowins::testing::tester {

namespace {

constexpr double kSecondsForReference = 10;
constexpr u64 kBytesForReference = 500 << 20;

}  // namespace

Truth::Truth(const Program& rules, const Words& inputs, bool grundy)
    : rules_(rules),
      words_(inputs),
      grundy_(grundy),
      inputs_(read_inputs(rules, inputs, false, budget_)),
      setup_(rules, meter_) {
    for (const auto& [input, value] : inputs_.fixed) setup_.set(input, value);
    refusal_ = error_of([&] {
        const Setting* broken = setup_.settle([](const ExprPtr&) { return false; });
        breaks_requirement_ = broken != nullptr;
        if (broken != nullptr) setup_.refuse(*broken);
    });
    if (refusal_.empty()) judge_.emplace(rules, setup_.constants(), setup_.start(), grundy);
}

std::optional<Verdict> Truth::verdict() {
    if (const Judge* small = judge()) return small->verdict();
    if (!refusal_.empty() || std::exchange(is_reference_asked_, true)) return by_reference_;
    Budget budget({.seconds = kSecondsForReference, .bytes = kBytesForReference, .threads = 1});
    JobOptions options;
    options.method = Method::Reference;
    options.grundy = grundy_;
    try {
        PlannedJob job(rules_, without_laws(options), budget);
        by_reference_ = answer_for(job, read_inputs(job.program(), words_, false, budget)).verdict;
    } catch (const Error&) {
        return {};
    }
    return by_reference_;
}

const Program& Truths::rules(const std::string& text, bool misere) {
    const std::pair key(text, misere);
    if (const auto known = rules_.find(key); known != rules_.end()) return known->second;
    Program program = program_of(text);
    if (misere) program.stuck = Result::Win;
    return rules_.emplace(key, std::move(program)).first->second;
}

Truth& Truths::at(const Trial& trial, const Words& inputs) {
    const Program& program = rules(trial.game().rules, trial.options.misere);
    std::unique_ptr<Truth>& truth = truths_[{&program, inputs, trial.options.grundy}];
    if (!truth) truth = std::make_unique<Truth>(program, inputs, trial.options.grundy);
    return *truth;
}

}  // namespace whowins::testing::tester
