#include "whowins/question.hpp"

#include <fmt/format.h>

#include "api/workings.hpp"
#include "base/file.hpp"
#include "laws/answer/conjecture.hpp"
#include "laws/find/bounded.hpp"
#include "rules/input/value_reader.hpp"
#include "solve/answers/open_game.hpp"
#include "solve/answers/tabulate.hpp"
#include "tools/certify/certify.hpp"
#include "tools/emit/draft.hpp"
#include "tools/judge/answering.hpp"
#include "tools/play/explain.hpp"
#include "tools/stress/stress.hpp"
#include "verify/document.hpp"

namespace whowins {
namespace {

constexpr double kDefaultLawSeconds = 60;
// A hunt gets this share of the time limit. The rest is for stopping, and for the report.
constexpr double kShareOfTime = 0.95;

double seconds_for_law(const Budget& budget) {
    return budget.limits().seconds ? kShareOfTime * *budget.limits().seconds - budget.seconds()
                                   : kShareOfTime * kDefaultLawSeconds;
}

// A word may hold millions of numbers, so these two copy none.
std::vector<Component> sum_of_one(Component game) {
    std::vector<Component> sum;
    sum.push_back(std::move(game));
    return sum;
}

std::vector<Summand> summands_of(std::vector<Component> sum) {
    std::vector<Summand> summands;
    summands.reserve(sum.size());
    for (auto& [rules, inputs] : sum)
        summands.push_back({detail::Access::program(rules), std::move(inputs)});
    return summands;
}

const Inputs& table_inputs(Games& games) {
    const Inputs& inputs = games.ranged_inputs();
    if (!inputs.ranges.empty()) return inputs;
    const auto& settings = games.job().program().settings;
    const auto example = std::find_if(settings.rbegin(), settings.rend(), [](const Setting& one) {
        return one.kind == Setting::Kind::Input && one.target->type == kInt && !one.value;
    });
    throw InputError("a table needs a range for an int or a bool input",
                     fmt::format("write, for example, {}=1..40",
                                 example == settings.rend() ? "n" : example->name));
}

}  // namespace

Question::Question(const Rules& rules, std::vector<std::string> inputs, Options options,
                   Limits limits)
    : Question(sum_of_one({rules, std::move(inputs)}), std::move(options), std::move(limits)) {}

Question::Question(std::vector<Component> sum, Options options, Limits limits)
    : workings_(std::make_unique<Workings>(summands_of(std::move(sum)), std::move(options),
                                           std::move(limits))) {}

Question::Question(Question&& other) noexcept = default;
Question& Question::operator=(Question&& other) noexcept = default;
Question::~Question() = default;

Answer Question::solve(Wishes wishes) {
    Games& games = workings_->games;
    if (wishes.conjecture && (wishes.moves || wishes.line || wishes.distance))
        throw InputError("a conjecture tells only the value of the start",
                         "leave --conjecture out, or --moves, --line and --distance");
    return workings_->budget.guard([&] {
        return wishes.conjecture ? laws::answer_or_guess(games.job(), games.inputs(), wishes)
                                 : answer_for(games.given(), wishes);
    });
}

void Question::answer_cases(const std::string& path, const JudgeFormat& format,
                            const Print& print) {
    Budget& budget = workings_->budget;
    Games& games = workings_->games;
    budget.guard([&] {
        Job& job = games.job();
        const Buffer<char> bytes = read_file(path, kMaxValueFileBytes, budget);
        judge::answer_cases(job, games.words(), path == "-" ? "standard input" : path,
                            view_of(bytes), format, print);
    });
}

TableSummary Question::tabulate(const std::function<void(const TableRow&)>& hear) {
    return workings_->budget.guard([&] {
        const Inputs& inputs = table_inputs(workings_->games);
        TableRow row;
        row.inputs.resize(inputs.ranges.size());
        return solve::tabulate(
            workings_->games.job(), inputs, [&](u64 index, const std::optional<Verdict>& verdict) {
                row.index = index;
                inputs.each_value(index,
                                  [&](size_t range, i64 value) { row.inputs[range] = value; });
                row.verdict = verdict;
                hear(row);
            });
    });
}

std::vector<TableRow> Question::tabulate() {
    std::vector<TableRow> rows;
    tabulate([&](const TableRow& row) {
        if (rows.size() == rows.capacity())
            workings_->budget.need_room(2 * rows.size() * sizeof(TableRow));
        rows.push_back(row);
    });
    return rows;
}

std::vector<TableAxis> Question::axes() {
    std::vector<TableAxis> axes;
    for (const InputRange& range : table_inputs(workings_->games).ranges)
        axes.push_back({range.name, range.type == kBool, range.size(),
                        [range](u64 index) { return range.at(index); },
                        range.listed.size() > 0 ? 0 : range.steps.step});
    return axes;
}

Finding Question::find_law() {
    Budget& budget = workings_->budget;
    Games& games = workings_->games;
    return budget.guard([&] {
        return laws::find_law(games.job(), games.inputs(), seconds_for_law(budget)).finding;
    });
}

Finding Question::check_claim(const std::string& claim) {
    Budget& budget = workings_->budget;
    Games& games = workings_->games;
    return budget.guard([&] {
        return laws::check_claim(games.job(), games.inputs(), claim, seconds_for_law(budget))
            .finding;
    });
}

BoundedFinding Question::find_period_within(i64 bound) {
    Budget& budget = workings_->budget;
    Games& games = workings_->games;
    return budget.guard(
        [&] { return laws::find_period_within(games.job(), games.inputs(), bound); });
}

BoundedFinding Question::find_law_within(i64 bound,
                                         const std::function<bool(const Finding&)>& wants_table) {
    Budget& budget = workings_->budget;
    Games& games = workings_->games;
    return budget.guard([&] {
        JobOptions options = games.job().options();
        options.without.insert(Shortcut::Periods);  // That table would not stop at the bound.
        Job hunter(games.job().rules(), options, budget, all_strategies());
        const laws::Discovery found = laws::find_law(
            hunter, games.inputs(), seconds_for_law(budget) / 2, laws::Purpose::Conjecture);
        return wants_table(found.finding)
                   ? laws::check_by_table(games.job(), games.inputs(), found, bound)
                   : BoundedFinding{found.finding};
    });
}

Emitted Question::emit(const EmitWishes& wishes) {
    Budget& budget = workings_->budget;
    Games& games = workings_->games;
    return budget.guard([&] {
        Job& job = games.job();
        std::vector<std::string> words = games.words();
        std::vector<judge::Sweep> sweeps = judge::take_sweeps(job.rules(), words, false);
        return emit::emit_program(job, read_inputs(job.program(), words, false, budget), wishes,
                                  std::move(sweeps));
    });
}

bool Question::stress(const StressPlan& plan, const Print& print) {
    Budget& budget = workings_->budget;
    Games& games = workings_->games;
    return budget.guard(
        [&] { return stress::run_and_report(games.job(), games.words(), plan, print); });
}

Explanation Question::explain(const Answer& answer, const ExplanationLimits& limits,
                              bool boards_as_lists) {
    return workings_->budget.guard([&] {
        OpenGame game(workings_->games);
        game.analyst().show_boards_as_rows(!boards_as_lists);
        return play::explain(game.analyst(), answer, limits);
    });
}

Certified Question::certify(const Answer& answer, u64 positions) {
    try {
        return workings_->budget.guard(
            [&] { return certify::certify(workings_->games.given(), answer.verdict, positions); });
    } catch (const LimitError& error) {
        throw LimitError(fmt::format("no certificate was written: {}", error.limit()),
                         error.hint());
    } catch (InputError& error) {
        error.add_note("no certificate was written, since its proof leads there");
        throw;
    } catch (const verify::Rejected& error) {
        throw std::logic_error(
            fmt::format("the checker does not confirm this answer: {}", error.what()));
    }
}

void Question::pause() {
    const Budget& budget = workings_->budget;
    if (!workings_->pause)
        workings_->pause = {budget.seconds(), budget.machine().memory.resident_bytes()};
}

void Question::resume() {
    Budget& budget = workings_->budget;
    if (const auto pause = std::exchange(workings_->pause, std::nullopt)) {
        budget.disown(
            static_cast<i64>(budget.machine().memory.resident_bytes() - pause->resident_bytes),
            budget.seconds() - pause->since);
    }
}

Statistics Question::statistics() const {
    Statistics statistics{workings_->budget.positions(), workings_->budget.seconds(), {}};
    const Games& games = workings_->other_games ? *workings_->other_games : workings_->games;
    for (const auto& [id, sentence] : games.facts()) {
        statistics.facts.push_back(sentence);
        statistics.fact_ids.push_back(id);
    }
    return statistics;
}

}  // namespace whowins
