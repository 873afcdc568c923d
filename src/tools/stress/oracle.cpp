// A Meter::Trial would stop only this thread. So the Job gets a Budget of its own, whose cancel
// flag is raised when one question's time is over, or the outer Budget's.
#include "tools/stress/oracle.hpp"

#include "laws/find/answer.hpp"
#include "solve/plan/start.hpp"

namespace whowins::stress {
namespace {

constexpr double kQuestionsInReserve = 4;

}  // namespace

Oracle::Oracle(const Program& rules, const JobOptions& options, double seconds_each, Budget& budget)
    : outer_(budget),
      seconds_each_(seconds_each),
      reserve_(kQuestionsInReserve * seconds_each),
      deadline_(std::numeric_limits<double>::infinity()),
      budget_(own_limits()),
      job_(rules, options, budget_) {}

Limits Oracle::own_limits() {
    Limits limits = outer_.limits();
    limits.seconds.reset();
    limits.cancel = &gives_up_;
    limits.progress = [this](const Progress& progress) { watch(progress.seconds); };
    return limits;
}

void Oracle::watch(double now) {
    try {
        outer_.check();
        if (now > deadline_) gives_up_ = true;
    } catch (const std::exception&) {
        gives_up_ = true;  // ask() checks again, on the caller's thread.
    }
}

void Oracle::ask(const std::vector<FixedInput>& inputs, bool is_last, Question question) {
    Inputs own;
    for (const auto& [input, value] : inputs)
        own.fixed.push_back(
            {input != nullptr ? job_.program().find_input(input->name) : nullptr, value});
    const double due = budget_.seconds() + seconds_each_;
    const u64 positions_before = budget_.positions();
    deadline_ = due + reserve_;
    gives_up_ = false;

    try {
        Meter meter(budget_);
        Start start(job_, own, meter);
        start.settle_or_refuse();
        const GameInPlay game{&job_, &start.setup().constants(), &start.setup().start()};
        const Demand demand{{*game.start}, is_last, budget_.threads(), !is_last};
        const std::unique_ptr<Valuer> valuer =
            is_last ? make_lawful_valuer(job_, own, *game.constants, demand, meter)
                    : make_valuer(job_, *game.constants, demand, meter);
        question(game, *valuer, meter);

    } catch (const Cancelled&) {
        outer_.check();
    } catch (const LimitError&) {
        outer_.check();
    } catch (const std::bad_alloc&) {
        outer_.check();
    }
    reserve_ = std::clamp(deadline_ - budget_.seconds(), 0.0, reserve_);
    positions_ = budget_.positions() - positions_before;
    outer_.count_positions(positions_);
}

std::optional<Verdict> Oracle::verdict(const std::vector<FixedInput>& inputs, bool is_sole_input) {
    std::optional<Verdict> verdict;
    ask(inputs, is_sole_input, [&](const GameInPlay& game, Valuer& valuer, Meter&) {
        verdict = valuer.verdict_of(valuer.value(start_of({&game, 1})));
    });
    return verdict;
}

std::optional<Answer> Oracle::line(const std::vector<FixedInput>& inputs, size_t longest) {
    std::optional<Answer> answer;
    ask(inputs, true, [&](const GameInPlay& game, Valuer& valuer, Meter& meter) {
        answer = Analyst({&game, 1}, valuer, meter).answer({.line = true}, longest);
    });
    return answer;
}

}  // namespace whowins::stress
