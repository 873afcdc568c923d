#include "laws/find/find.hpp"

#include <algorithm>

#include "laws/find/heap_law.hpp"
#include "laws/find/periodic_law.hpp"
#include "laws/law/known_answers.hpp"

namespace whowins::laws {
namespace {

constexpr double kSecondsForShortPeriod = 0.3;
// If the game has a period that is only too long, formulas get this much before it goes on.
constexpr double kSecondsBesidePeriod = 10;
constexpr double kShareBesidePeriod = 0.2;

std::set<std::string> freed_for(const Question& question) {
    std::set<std::string> freed = question.varied;
    for (const Shown& state : question.rules->shown) {
        if (question.is_for_solving) freed.insert(state.name);
    }
    return freed;
}

// Nothing unless it is a subtraction game or an octal game.
std::optional<Catch> by_period(Job& job, const Question& question, double seconds, Budget& budget) {
    auto family =
        std::make_shared<const Family>(*question.rules, question.given, freed_for(question));
    if (family->free().size() != 1 || !job.options().uses(Shortcut::Periods)) return {};
    JobOptions options = job.options();
    options.method = Method::Auto;
    options.misere = false;
    options.grundy = question.grundy;
    Job whole(family->rules(), options, budget);
    std::optional<Finding> finding =
        find_periodic_law(whole, inputs_for(whole.program(), family->held()), seconds);
    for (const std::string& fact : whole.facts()) {
        if (!question.is_for_solving) job.note(fact);
    }
    if (!finding) return {};
    Catch caught{*finding, {}};
    if (finding->status == LawStatus::Proved && !finding->law.empty())
        caught.theorem = Theorem{std::move(family), finding->law, question.grundy, {}};
    return caught;
}

bool is_proved(const Catch& caught) { return caught.finding.status == LawStatus::Proved; }

void find_directly(Job& job, const Question& question, double seconds, Budget& budget,
                   Catch& caught) {
    const Clock::time_point end = after_seconds(seconds);
    std::optional<Catch> periodic;
    const auto look_for_period = [&](double limit) {
        within_time(limit, budget,
                    [&](Meter&) { periodic = by_period(job, question, limit, budget); });
    };
    const auto look_for_formula = [&](double limit) {
        within_time(limit, budget, [&](Meter& meter) { hunt(question, meter, caught); });
    };
    look_for_period(std::min(kSecondsForShortPeriod, seconds / 4));
    if (!periodic) return look_for_formula(seconds_until(end));
    // Search knows periods too, and goes on to longer ones.
    const bool is_left_to_search = question.is_for_solving && job.options().method != Method::Law;
    if (!is_proved(*periodic)) {
        // The values of an octal game that does not soon repeat follow no short formula.
        if (!question.rules->splits)
            look_for_formula(
                std::min(kSecondsBesidePeriod,
                         (is_left_to_search ? 1 : kShareBesidePeriod) * seconds_until(end)));
        if (is_proved(caught)) return;
        if (!is_left_to_search) look_for_period(seconds_until(end));
    }
    // Its table is much the longer, so its word counts for more than a formula's.
    caught = is_left_to_search ? Catch() : std::move(*periodic);
}

}  // namespace

void within_time(double seconds, Budget& budget, FunctionRef<void(Meter&)> work) {
    Meter meter(budget);
    try {
        const Meter::Trial trial(meter, after_seconds(seconds));
        work(meter);
    } catch (const TrialOver&) {
        return;
    } catch (const LimitError&) {
        if (!budget.limits().seconds || budget.seconds() < *budget.limits().seconds) throw;
    }
}

void find(Job& job, const Question& question, double seconds, Budget& budget, Catch& caught) {
    if (question.adds_heaps) {
        Catch heap;
        find_directly(job.one_heap(), question_of_one_heap(job, question), seconds, budget, heap);
        caught = law_of_list(job, question, std::move(heap));
    } else {
        find_directly(job, question, seconds, budget, caught);
    }
    if (job.options().misere || caught.finding.status != LawStatus::Conjecture) return;
    // The check is short, and must not be left out when the time is up.
    Budget unhurried(budget, {.is_timed = false});
    Meter meter(unhurried);
    hold_to_known_answers(Family(*question.rules, question.given, freed_for(question)),
                          question.grundy, meter, caught.finding);
}

}  // namespace whowins::laws
