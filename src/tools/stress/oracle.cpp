#include "tools/stress/oracle.hpp"

#include <algorithm>

#include "solve/plan/start.hpp"

namespace whowins::tools::stress {
namespace {

constexpr double kQuestionsInReserve = 4;

}  // namespace

Oracle::Oracle(Job& job, std::set<std::string> varied, double seconds_each)
    : job_(job),
      varied_(std::move(varied)),
      seconds_each_(seconds_each),
      reserve_(kQuestionsInReserve * seconds_each) {}

void Oracle::ask(const std::vector<FixedInput>& inputs, bool is_whole,
                 FunctionRef<void(const GameInPlay&, std::unique_ptr<Solver>, Meter&)> question) {
    Inputs given;
    const auto of_family = std::make_shared<Inputs>();
    for (const auto& [input, value] : inputs) {
        const Setting* own = input != nullptr ? job_.program().find_input(input->name) : nullptr;
        given.fixed.push_back({own, value});
        if (own != nullptr && own->target->type.is_number() && varied_.contains(own->name)) {
            of_family->ranges.push_back(
                {own, own->name, own->target->type, {value.number(), 1, 1}, {}});
        } else {
            of_family->fixed.push_back({own, value});
        }
    }
    Budget& whole = job_.budget();
    const double deadline = whole.seconds() + seconds_each_ + reserve_;
    const u64 positions_before = whole.positions();
    try {
        Budget budget(whole, {[&] { return whole.seconds() > deadline; }});
        Meter meter(budget);
        Start start(job_, given, meter);
        start.settle_or_refuse();
        const GameInPlay game{&job_, &start.setup().constants(), &start.setup().start()};
        const bool is_one_of_many = !is_whole && !varied_.empty();
        question(game,
                 planner_.solver_for(
                     job_, *game.constants,
                     {{*game.start}, is_whole, budget.threads(), is_one_of_many, of_family}, meter),
                 meter);
    } catch (const Cancelled&) {
        whole.check();
    } catch (const LimitError&) {
        whole.check();
    } catch (const std::bad_alloc&) {
        whole.check();
    }
    reserve_ = std::clamp(deadline - whole.seconds(), 0.0, reserve_);
    positions_ = whole.positions() - positions_before;
}

std::optional<Verdict> Oracle::verdict(const std::vector<FixedInput>& inputs) {
    std::optional<Verdict> verdict;
    ask(inputs, false, [&](const GameInPlay& game, const std::unique_ptr<Solver>& solver, Meter&) {
        verdict = job_.verdict_of(solver->value({game.start, 1}).value());
        if (law_.empty()) law_ = solver->law();
    });
    return verdict;
}

std::optional<Answer> Oracle::line(const std::vector<FixedInput>& inputs, size_t longest) {
    std::optional<Answer> answer;
    ask(inputs, true, [&](const GameInPlay& game, std::unique_ptr<Solver> solver, Meter& meter) {
        answer = Analyst({&game, 1}, std::move(solver), job_.goal(), meter)
                     .answer({.line = true}, longest);
    });
    return answer;
}

}  // namespace whowins::tools::stress
