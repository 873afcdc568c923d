// A table over ranges of inputs, or over a list of cases.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/requests/answer.hpp"
#include "api/workings.hpp"
#include "base/text.hpp"
#include "solve/answers/open_game.hpp"
#include "solve/plan/start.hpp"

namespace whowins {
namespace {

u64 fill_ranges(Question& question, bool grundy, Reply& reply) {
    u64 cells = 1;
    for (const TableAxis& axis : question.axes()) {
        if (axis.size > kMaxCells / cells) {
            throw LimitError(
                fmt::format("the table has more cells than the limit of {}", show_count(kMaxCells)),
                "give shorter ranges, or use 'whowins table'");
        }
        cells *= axis.size;
    }
    return question.tabulate([&](const TableRow& row) { reply.add_cell(row.verdict, grundy); })
        .rows;
}

// Nothing if the inputs break a `require` line.
std::optional<Verdict> verdict_of_case(Job& job, const std::vector<std::string>& words) {
    job.budget().check();
    const Inputs inputs = read_inputs(job.program(), words, false, job.budget());
    Meter meter(job.budget());
    if (Start(job, inputs, meter).settle() != nullptr) return {};
    return answer_for(job, inputs).verdict;
}

u64 fill_cases(const JobRequest& request, Job& job, Reply& reply) {
    for (std::vector<std::string> words : request.cases) {
        words.insert(words.end(), request.inputs.begin(), request.inputs.end());
        try {
            reply.add_cell(verdict_of_case(job, words), request.grundy);
        } catch (InputError& error) {
            error.add_note("in the case " + quote(join(words, " ")));
            throw;
        }
    }
    return request.cases.size();
}

}  // namespace

Json fill_table(const JobRequest& request, Question& question, Reply& reply) {
    Job& job = detail::Access::games(question).job();
    const u64 count = request.cases.empty() ? fill_ranges(question, request.grundy, reply)
                                            : fill_cases(request, job, reply);
    return {{"count", count}, {"seconds", question.statistics().seconds}};
}

}  // namespace whowins
