#include "laws/answer/conjecture.hpp"

#include "laws/find/find.hpp"
#include "solve/answers/open_game.hpp"

namespace whowins::laws {
namespace {

constexpr double kSecondsForExact = 2;
constexpr double kSecondsForGuess = 20;

double share_of_limit(const Budget& budget, double share, double most) {
    const std::optional<double> limit = budget.limits().seconds;
    return limit ? std::min(most, share * (*limit - budget.seconds())) : most;
}

std::optional<Answer> answer_soon(const Job& job, const Given& given, Wishes wishes) {
    const Clock::time_point end = deadline_in(share_of_limit(job.budget(), 0.25, kSecondsForExact));
    Budget budget(job.budget(), {[end] { return Clock::now() > end; }});
    Job trial(job.rules(), job.options(), budget, &job.strategies());
    try {
        return answer_for(trial, inputs_for(trial.program(), given), wishes);
    } catch (const Cancelled&) {
        job.budget().check();
    } catch (const LimitError&) {
        job.budget().check();
    }
    return {};
}

// The law is about all the inputs that have no default.
std::optional<Answer> guess_answer(Job& job, const Given& given) {
    const Program& rules = job.rules();
    Given held = given;
    std::erase_if(held, [&](const auto& one) {
        const Setting* input = rules.find_input(one.first);
        return input != nullptr && !input->value;
    });
    const Discovery found =
        find_law(job, inputs_for(job.program(), held),
                 share_of_limit(job.budget(), 0.8, kSecondsForGuess), Purpose::Conjecture);
    if (!found.law || found.finding.status != LawStatus::Conjecture ||
        (found.law->has_draws && !found.law->draws))
        return {};
    Meter meter(job.budget());
    Setup setup(rules, meter);
    for (const auto& [input, value] : inputs_for(rules, given).fixed) setup.set(input, value);
    if (const Setting* broken = setup.settle([](const ExprPtr&) { return false; }))
        setup.refuse(*broken);
    const std::optional<i64> value =
        LawEvaluator(*found.law, meter).value(setup.constants(), setup.start());
    if (!value) return {};
    Answer answer;
    answer.start = Interpreter(rules, setup.constants(), meter).show(setup.start());
    answer.partizan = rules.partizan;
    answer.turn = setup.start().turn;
    answer.method = {Technique::Conjecture};
    answer.law = found.finding.statement + " " + found.finding.basis;
    answer.is_proved = false;
    if (found.law->gives_number) {
        answer.verdict = job.verdict_of(*value);
        return answer;
    }
    const auto is_draw = [&] {
        const Formula draws =
            formula_over(std::get<Formula>(found.law->form).program, found.law->draws);
        return ExactFormula(draws, meter).value(setup.constants(), setup.start()) != 0;
    };
    answer.verdict.outcome = *value != 0 ? -1 : found.law->draws && is_draw() ? 0 : 1;
    return answer;
}

}  // namespace

Answer answer_or_guess(Job& job, const Inputs& inputs, Wishes wishes) {
    const Given given = given_by(inputs);
    if (std::optional<Answer> answer = answer_soon(job, given, wishes)) return *answer;
    if (std::optional<Answer> answer = guess_answer(job, given)) return *answer;
    return answer_for(job, inputs, wishes);
}

}  // namespace whowins::laws
