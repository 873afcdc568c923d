#include "laws/find/law.hpp"

#include "laws/find/find.hpp"
#include "laws/find/heap_law.hpp"
#include "laws/law/repetition.hpp"

namespace whowins {
namespace {

// Kept back for the period of the law.
constexpr double kShareForPeriod = 0.03;

}  // namespace

Finding find_law(Job& job, const Inputs& inputs, double seconds) {
    const Clock::time_point end = laws::after_seconds(seconds);
    laws::Question question{&job.rules(), laws::given_by(inputs), {}, job.options().grundy};
    laws::within_time(seconds, job.budget(), [&](Meter& meter) {
        question.adds_heaps = laws::always_adds_heaps(job, question, meter);
    });
    laws::Catch caught;
    laws::find(job, question, (1 - kShareForPeriod) * seconds, job.budget(), caught);
    Finding& finding = caught.finding;
    if (finding.statement.empty()) finding.statement = "The time ran out before there was a table.";
    if (finding.law.empty() || finding.period) return finding;
    laws::within_time(laws::seconds_until(end), job.budget(), [&](Meter& meter) {
        laws::add_period(laws::Family(job.rules(), question.given), question.grundy, meter,
                         finding);
    });
    return finding;
}

}  // namespace whowins
