#include "tools/stress/oracle.hpp"

#include <algorithm>

#include "solve/answers/many_starts.hpp"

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
    const Inputs given = Inputs{inputs, {}}.moved_to(job_.program());
    const auto of_family = family_of(given, varied_);
    within_time([&](Meter& meter) {
        Start start(job_, given, meter);
        start.settle_or_refuse();
        const GameInPlay game{&job_, &start.setup().constants(), &start.setup().start()};
        const bool is_one_of_many = !is_whole && !varied_.empty();
        const Demand demand{
            {*game.start}, is_whole, meter.budget().threads(), is_one_of_many, of_family};
        question(game, planner_.solver_for(job_, *game.constants, demand, meter), meter);
    });
}

void Oracle::within_time(FunctionRef<void(Meter&)> work) {
    Budget& whole = job_.budget();
    const double deadline = whole.seconds() + seconds_each_ + reserve_;
    const u64 positions_before = whole.positions();
    try {
        Budget budget(whole, {[&] { return whole.seconds() > deadline; }});
        Meter meter(budget);
        work(meter);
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

std::vector<Verdict> Oracle::verdicts(const std::vector<std::vector<FixedInput>>& starts) {
    std::vector<Verdict> found;
    if (starts.size() == 1) {
        ask(starts[0], false,
            [&](const GameInPlay& game, const std::unique_ptr<Solver>& solver, Meter&) {
                found = {job_.verdict_of(solver->value({game.start, 1}).value())};
                if (law_.empty()) law_ = solver->law();
            });
        return found;
    }
    within_time([&](Meter& meter) {
        ManyStarts many(job_, planner_, varied_, meter);
        for (const std::vector<FixedInput>& inputs : starts) many.add(inputs);
        found = many.verdicts();
    });
    return found;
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
