// The strategies that fill a table of subsets, of intervals, or of one or two numbers.
#include <fmt/format.h>

#include <cmath>

#include "analysis/shapes/rectangle.hpp"
#include "base/text.hpp"
#include "solve/plan/offers.hpp"
#include "solve/tables/interval_table.hpp"
#include "solve/tables/line_table.hpp"
#include "solve/tables/push_sieve.hpp"
#include "solve/tables/subset_sweep.hpp"

namespace whowins::solve {
namespace {

constexpr double kSecondsPerSubset = 0.05e-9;
constexpr double kSecondsPerRow = 3e-9;
constexpr double kSecondsPerMove = 0.5e-9;
constexpr double kSecondsIfWide = 0.05;
constexpr double kSecondsPerIntervalMove = 0.1e-9;
// How far the rules are followed through the rows of intervals before search has had its trial,
// and after it. Most games take a few hundred steps; those with a move for each length take many.
constexpr i64 kBriefFollowing = 50'000;
constexpr i64 kLongFollowing = 200'000'000;
constexpr double kSecondsIfLongFollowing = 0.5;
// The interpreter would take longer over this many rows than it may before we compile.
constexpr i64 kManyRows = 300'000;
constexpr u64 kLargeTable = u64{1} << 20;

std::unique_ptr<Solver> sweep_subsets(const Problem& problem, SubsetModel model) {
    Job& job = problem.job;
    const int words = job.options().vector_words();
    for (const auto& [name, value] : job.program().shown) {
        if (!value->reads_state) continue;
        job.note(
            "subsets",
            same(*value, *model.pool.variable())
                ? fmt::format("each move takes one element of {}, which becomes a bit mask",
                              quote(name))
                : quote(name) + " follows from the elements taken, so it is left out of the key");
    }
    job.note("subsets",
             fmt::format("conditions read only sums over those elements, so {} positions "
                         "are swept at a time",
                         64 * words));
    auto table = make_subset_sweep(std::move(model), job.program().stuck, words,
                                   problem.demand.threads, problem.meter);
    table->value({&problem.demand.starts.front(), 1});
    return table;
}

std::optional<IntervalModel> interval_model(const Problem& problem, i64 work) {
    return find_intervals(problem.job.program(), problem.constants, problem.demand.starts.front(),
                          problem.job.goal(), work, problem.meter);
}

std::unique_ptr<Solver> sweep_intervals(const Problem& problem,
                                        std::optional<IntervalModel> model) {
    if (!model) model = interval_model(problem, kLongFollowing);
    if (!model) throw Unproved{"the moves are too many, or too long to work out"};
    Job& job = problem.job;
    const int words = job.options().vector_words();
    const i64 step = model->longest_step();
    IntervalTable table =
        make_interval_table(std::move(*model), job.goal(), problem.demand.whole_table, words,
                            problem.demand.threads, problem.meter);
    job.note("intervals",
             fmt::format("the state is two indices that only approach each other, by at most "
                         "{} in a move, so intervals are valued by length",
                         step));
    job.note(
        "intervals",
        fmt::format(
            "no interval raises an error and all values fit in {} bits, so {} valued at a time",
            table.cell_bits,
            words == 1 ? "one is" : fmt::format("{} are", 64 * words / table.cell_bits)));
    return std::move(table.solver);
}

std::unique_ptr<Solver> fill_line(const Problem& problem, const LineSurvey& survey) {
    Job& job = problem.job;
    const bool has_two = survey.line.width > 0;
    auto table = std::make_unique<LineTable>(
        job.program(), problem.constants, survey, job.goal(),
        has_two || problem.demand.whole_table || !job.options().uses(Shortcut::Rolling),
        job.options().uses(Shortcut::PrefixSums), problem.meter);
    if (auto module = job.interpret_or_load(
            {Entry::Kind::Sweep, job.goal(), survey.line.sign},
            survey.line.rows >= kManyRows ? Job::Outlook::Long : Job::Outlook::Unknown,
            problem.meter, [&] { table->fill_by_interpreter(); }))
        table->fill(std::move(module));
    job.note(
        "dense",
        has_two
            ? "the state is two numbers, and with every move the first falls, or else the second"
            : fmt::format("the state is one number, which {} with every move",
                          survey.line.sign > 0 ? "falls" : "rises"));
    if (table->is_rolling())
        job.note("rolling", "its moves are short, so only the latest rows are kept");
    return table;
}

Interpreter interpreter_for(const Problem& problem) {
    if (problem.job.needs_whole_sum()) throw Unproved{"a sum of parts has many numbers"};
    return {problem.job.program(), problem.constants, problem.meter,
            problem.job.options().uses(Shortcut::PrefixSums)};
}

double seconds_for(const LineSurvey& survey) {
    return std::max(kSecondsPerRow * static_cast<double>(survey.line.rows),
                    survey.is_wide ? kSecondsIfWide : 0);
}

}  // namespace

void need_no_long_rows(const Problem& problem) {
    constexpr i64 kManyRows = 100'000;
    const bool walks_them = std::ranges::any_of(problem.job.program().moves, [&](const Move& move) {
        return std::ranges::any_of(move.choices, [&](const Choice& choice) {
            return choice.source->op == Op::Constant && !choice.variable->type.is_number() &&
                   problem.constants[choice.source->slot].size() >= kManyRows;
        });
    });
    need(!walks_them, "every position would walk a long list of rows");
}

const LineSurvey& line_of(const Problem& problem) {
    if (!problem.line) {
        problem.line.emplace([&] {
            need_no_long_rows(problem);
            Interpreter interpreter = interpreter_for(problem);
            return survey_line(interpreter, problem.job.form().if_any(), problem.demand.starts);
        });
    }
    return problem.line->get();
}

std::optional<Offer> offer_subset_sweep(const Problem& problem) {
    // The memo may be asked for only of the strategy's program, which is a memo on a bit mask.
    if (problem.job.options().method == Method::Memo) return {};
    SubsetModel model =
        find_subsets(problem.job.program(), problem.job.subset_shape().get(), problem.constants,
                     problem.demand.starts.front(), problem.meter);
    if (subset_table_bytes(model) >= kLargeTable)
        problem.meter.budget().need_room(subset_table_bytes(model));
    const double seconds = std::ldexp(kSecondsPerSubset, static_cast<int>(model.elements.size()));
    return Offer{seconds, [&, model = std::move(model)]() mutable {
                     return sweep_subsets(problem, std::move(model));
                 }};
}

std::optional<Offer> offer_interval_table(const Problem& problem) {
    const Job& job = problem.job;
    if (!job.has_ints(2)) return {};
    if (job.program().splits || job.goal() == Goal::Grundy)
        throw Unproved{"it finds outcomes and scores of whole positions only"};
    std::optional<IntervalModel> model = interval_model(problem, kBriefFollowing);
    double seconds =
        model ? kSecondsPerIntervalMove * model->count_moves() : kSecondsIfLongFollowing;
    // Play then reaches every interval, so search would need nearly all of them.
    if (model && job.goal() == Goal::Score && model->takes_one_from_either_end()) seconds = 0;
    return Offer{seconds, [&, model = std::move(model)]() mutable {
                     return sweep_intervals(problem, std::move(model));
                 }};
}

std::optional<Offer> offer_push_sieve(const Problem& problem) {
    Job& job = problem.job;
    if (!job.has_ints(1) || job.goal() != Goal::Outcome) return {};
    return Offer{seconds_for(line_of(problem)), [&] {
                     auto sieve = make_push_sieve(
                         find_steps(job.program(), job.form().get(), problem.constants,
                                    line_of(problem).line, problem.meter),
                         job.program().stuck, job.options().vector_words(), problem.meter);
                     job.note("push",
                              "the state is one number and the steps do not depend on it, so only "
                              "losses do work");
                     return sieve;
                 }};
}

std::optional<Offer> offer_dense_table(const Problem& problem) {
    if (!problem.job.has_ints(2))
        return Offer{seconds_for(line_of(problem)),
                     [&] { return fill_line(problem, line_of(problem)); }};
    Interpreter interpreter = interpreter_for(problem);
    const RectangleSurvey found = survey_rectangle(interpreter, problem.demand.starts);
    return Offer{seconds_for(found.survey) + kSecondsPerMove * found.moves,
                 [&, found] { return fill_line(problem, found.survey); }};
}

bool fills_rectangle_within(const Problem& problem, double seconds) {
    if (!problem.demand.whole_table || !problem.job.has_ints(2) ||
        !problem.job.options().uses(Shortcut::Dense))
        return false;
    try {
        return offer_dense_table(problem).value().seconds < seconds;
    } catch (const Unproved&) {
        return false;
    }
}

}  // namespace whowins::solve
