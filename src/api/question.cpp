#include "whowins/question.hpp"

#include "api/workings.hpp"
#include "laws/find/answer.hpp"
#include "laws/find/law.hpp"

namespace whowins {
namespace {

constexpr double kDefaultLawSeconds = 60;
// Of the time limit. The rest is for stopping, and for the report.
constexpr double kShareOfTime = 0.95;

double seconds_for_law(const Budget& budget) {
    return budget.limits().seconds ? kShareOfTime * *budget.limits().seconds - budget.seconds()
                                   : kShareOfTime * kDefaultLawSeconds;
}

}  // namespace

Question::Question(const Rules& rules, std::vector<std::string> inputs, Options options,
                   Limits limits)
    : Question(std::vector<Component>{{rules, std::move(inputs)}}, std::move(options),
               std::move(limits)) {}

Question::Question(const std::vector<Component>& sum, Options options, Limits limits)
    : workings_(std::make_unique<Workings>(sum, std::move(options), std::move(limits))) {}

Question::Question(Question&& other) noexcept = default;
Question& Question::operator=(Question&& other) noexcept = default;
Question::~Question() = default;

Answer Question::solve(Wishes wishes) {
    return workings_->budget().guard([&] {
        if (Sum* const sum = workings_->sum()) return sum->solve(wishes);
        return solve_with_laws(workings_->job(), workings_->inputs(), wishes);
    });
}

TableSummary Question::tabulate(const std::function<void(const TableRow&)>& hear) {
    return workings_->budget().guard([&] {
        const Inputs& inputs = workings_->ranged_inputs();
        TableRow row;
        row.inputs.resize(inputs.ranges.size());
        return tabulate_with_laws(
            workings_->job(), inputs, [&](u64 index, const std::optional<Verdict>& verdict) {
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
            workings_->budget().need_room(2 * rows.size() * sizeof(TableRow));
        rows.push_back(row);
    });
    return rows;
}

Finding Question::find_law() {
    return workings_->budget().guard([&] {
        const Inputs& inputs = workings_->inputs();
        return whowins::find_law(workings_->job(), inputs, seconds_for_law(workings_->budget()));
    });
}

Finding Question::check_claim(const std::string& claim) {
    return workings_->budget().guard([&] {
        const Inputs& inputs = workings_->inputs();
        return whowins::check_claim(workings_->job(), inputs, claim,
                                    seconds_for_law(workings_->budget()));
    });
}

Statistics Question::statistics() const {
    return {workings_->budget().positions(), workings_->budget().seconds(), workings_->facts()};
}

}  // namespace whowins
