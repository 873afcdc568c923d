#include "solve/answers/expectations.hpp"

#include <fmt/format.h>

#include "solve/answers/open_game.hpp"
#include "solve/plan/start.hpp"

namespace whowins::solve {
namespace {

std::string result_words(Goal goal, i64 value) {
    if (goal == Goal::Outcome)
        return std::string(Verdict{static_cast<int>(value), {}, {}}.outcome_name());
    return fmt::format("{} {}", goal == Goal::Score ? "score" : "grundy", value);
}

// Runs `work` on the line's question, and gives its errors the line's place.
void with_question(const Program& program, const Expectation& expectation, JobOptions options,
                   Strategies strategies, Budget& budget,
                   FunctionRef<void(Job&, const Inputs&)> work) {
    const Span span{expectation.span.begin + 1, expectation.span.end};
    if (expectation.goal == Goal::Score && !program.scoring) {
        program.source->fail(span, "a score is expected, but no move uses 'score'",
                             "expect win, loss or draw");
    }
    if (const auto obstacle = program.why_no_grundy();
        obstacle && expectation.goal == Goal::Grundy) {
        program.source->fail(span, "this game has no Grundy values: " + *obstacle,
                             "expect win, loss or draw");
    }
    options.grundy = expectation.goal == Goal::Grundy;
    try {
        Job job(program, options, budget, strategies);
        work(job, read_inputs(job.program(), expectation.inputs, false, budget));
    } catch (Error& error) {
        const Place place = program.source->place(span);
        if (error.place()) {
            error.add_note(fmt::format("for the 'expect' of line {}", place.line));
        } else {
            error.set_place(place);
        }
        throw;
    }
}

}  // namespace

std::string expected_result(const Expectation& expectation) {
    return result_words(expectation.goal, expectation.value);
}

void check_expectation(const Program& program, const Expectation& expectation, Budget& budget) {
    JobOptions options;
    options.method = Method::Reference;
    with_question(program, expectation, options, nullptr, budget,
                  [&](Job& job, const Inputs& inputs) {
                      Meter meter(budget);
                      Start start(job, inputs, meter);
                      start.settle_or_refuse();
                  });
}

std::optional<std::string> test_expectation(const Program& program, const Expectation& expectation,
                                            JobOptions options, Strategies strategies,
                                            Budget& budget) {
    Verdict verdict;
    with_question(
        program, expectation, std::move(options), strategies, budget,
        [&](Job& job, const Inputs& inputs) { verdict = answer_for(job, inputs).verdict; });
    const i64 found = expectation.goal == Goal::Outcome ? verdict.outcome : verdict.number();
    if (found == expectation.value) return {};
    return result_words(expectation.goal, found);
}

}  // namespace whowins::solve
