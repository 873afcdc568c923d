#include "laws/find/find.hpp"

#include <algorithm>

#include "laws/find/heap_law.hpp"
#include "laws/find/known_answers.hpp"
#include "laws/find/periodic_law.hpp"
#include "laws/find/repetition.hpp"

namespace whowins::laws {
namespace {

// This share of the time is kept back for the period of the law.
constexpr double kShareForPeriod = 0.03;
constexpr double kSecondsForShortPeriod = 0.3;
// If the game has a period that is only too long, formulas get this much before it goes on.
constexpr double kSecondsBesidePeriod = 10;
constexpr double kShareBesidePeriod = 0.2;

std::set<std::string> freed_for(const Inquiry& inquiry) {
    std::set<std::string> freed = inquiry.varied;
    for (const Shown& state : inquiry.rules->shown) {
        if (inquiry.is_for_solving()) freed.insert(state.name);
    }
    return freed;
}

// Nothing unless it is a subtraction game or an octal game.
std::optional<Discovery> by_period(Job& job, const Inquiry& inquiry, double seconds,
                                   Budget& budget) {
    auto family = std::make_shared<const Family>(*inquiry.rules, inquiry.given, freed_for(inquiry));
    if (family->free().size() != 1 || !job.options().uses(Shortcut::Periods) ||
        inquiry.rules->scoring)
        return {};
    JobOptions options = job.options();
    options.method = Method::Auto;
    options.misere = false;
    options.grundy = inquiry.grundy;
    Job whole(family->rules(), options, budget);
    std::optional<Discovery> found =
        find_periodic_law(whole, inputs_for(whole.program(), family->held()), seconds);
    for (const auto& [id, sentence] : whole.facts()) {
        if (!inquiry.is_for_solving()) job.note(id, sentence);
    }
    if (found && found->finding.status == LawStatus::Proved)
        found->theorem = Theorem{std::move(family), found->law.value(), {}};
    return found;
}

bool is_proved(const Discovery& found) { return found.finding.status == LawStatus::Proved; }

void find_directly(Job& job, const Inquiry& inquiry, double seconds, Budget& budget,
                   Discovery& found) {
    const Clock::time_point end = deadline_in(seconds);
    std::optional<Discovery> periodic;
    const auto look_for_period = [&](double limit) {
        within_time(limit, budget,
                    [&](Meter&) { periodic = by_period(job, inquiry, limit, budget); });
    };
    const auto look_for_formula = [&](double limit) {
        within_time(limit, budget, [&](Meter& meter) { hunt(inquiry, meter, found); });
    };
    look_for_period(std::min(kSecondsForShortPeriod, seconds / 4));
    if (!periodic) return look_for_formula(seconds_until(end));
    // Search knows periods too, and goes on to longer ones.
    const bool is_left_to_search = inquiry.is_for_solving() && job.options().method != Method::Law;
    if (!is_proved(*periodic)) {
        // The values of an octal game that does not soon repeat follow no short formula.
        if (!inquiry.rules->splits)
            look_for_formula(
                std::min(kSecondsBesidePeriod,
                         (is_left_to_search ? 1 : kShareBesidePeriod) * seconds_until(end)));
        if (is_proved(found)) return;
        if (!is_left_to_search) look_for_period(seconds_until(end));
    }
    // Its table is much the longer, so its word counts for more than a formula's.
    found = is_left_to_search ? Discovery() : std::move(*periodic);
}

}  // namespace

void within_time(double seconds, Budget& budget, FunctionRef<void(Meter&)> work) {
    Meter meter(budget);
    try {
        const Meter::Trial trial(meter, deadline_in(seconds));
        work(meter);
    } catch (const TrialOver&) {
        return;
    } catch (const LimitError&) {
        if (!budget.limits().seconds || budget.seconds() < *budget.limits().seconds) throw;
    }
}

void find(Job& job, const Inquiry& inquiry, double seconds, Budget& budget, Discovery& found) {
    if (inquiry.adds_heaps) {
        Discovery heap;
        find_directly(job.one_heap(), inquiry_of_one_heap(job, inquiry), seconds, budget, heap);
        found = law_of_list(job, inquiry, heap);
    } else {
        find_directly(job, inquiry, seconds, budget, found);
    }
    if (job.options().misere || found.finding.status != LawStatus::Conjecture) return;
    // The check is short, and must not be left out when the time is up.
    Budget unhurried(budget, {.is_limited = false});
    Meter meter(unhurried);
    hold_to_known_answers(Family(*inquiry.rules, inquiry.given, freed_for(inquiry)), meter, found);
}

Discovery find_law(Job& job, const Inputs& inputs, double seconds, Purpose purpose) {
    const Clock::time_point end = deadline_in(seconds);
    Inquiry inquiry{&job.rules(), given_by(inputs), {}, job.options().grundy, purpose};
    within_time(seconds, job.budget(),
                [&](Meter& meter) { inquiry.adds_heaps = always_adds_heaps(job, inquiry, meter); });
    Discovery found;
    find(job, inquiry, (1 - kShareForPeriod) * seconds, job.budget(), found);
    if (found.finding.statement.empty())
        found.finding.statement = "The time ran out before there was a table.";
    within_time(seconds_until(end), job.budget(), [&](Meter& meter) {
        add_period(Family(job.rules(), inquiry.given), meter, found);
    });
    return found;
}

}  // namespace whowins::laws
