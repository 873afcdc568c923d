#include "laws/find/bounded.hpp"

#include <fmt/format.h>

#include <bit>

#include "analysis/moves/requirements.hpp"
#include "base/text.hpp"
#include "laws/find/periodic_law.hpp"
#include "solve/answers/tabulate.hpp"
#include "solve/plan/offers.hpp"

namespace whowins::laws {
namespace {

void append_value(NarrowValues& values, u32 value, Budget& budget) {
    values.widen_for(value, budget);
    values.reserve(std::bit_ceil(static_cast<u64>(values.size()) + 1), budget);
    values.visit([&]<class Cell>(const Cell*) { values.append(static_cast<Cell>(value)); });
}

}  // namespace

BoundedFinding find_period_within(Job& job, const Inputs& inputs, i64 bound) {
    Meter meter(job.budget());
    if (const Setting* broken = broken_requirement(job.rules(), inputs.fixed, meter))
        return {.broken_line = job.rules().source->place(broken->span).line};
    std::optional<PeriodicHeap> heap = periodic_heap(job, inputs, meter);
    if (!heap) return {};
    const i64 edge = heap->model.edge;
    HeapValues values(std::move(heap->model), kForEver, heap_settings(job.options()), meter);
    BoundedFinding found;
    found.has_table = true;
    try {
        values.reach_exactly(
            static_cast<i64>(std::clamp<i128>(i128{bound} - edge, 0, kMaxInt - 1)));
    } catch (const LimitError&) {
        found.stop = std::current_exception();
    }
    const i64 size = values.period()
                         ? static_cast<i64>(values.theorem()->heaps_needed(*values.period()))
                         : values.table().values().size();
    if (size == 0) return found;
    // The values up to a limit are right, and are worth a last look.
    Budget patient(job.budget(), {.is_limited = false});
    Meter unhurried(patient);
    heap->wishes.certificate = false;
    found.finding = word_periodic_law(values, heap->wishes, unhurried).finding;
    found.last = edge + size - 1;
    return found;
}

BoundedFinding check_by_table(Job& job, const Inputs& inputs, const Discovery& guess, i64 bound) {
    const Family family(job.rules(), given_by(inputs));
    if (family.free().size() != 1 || family.free()[0].type != kInt) return {};
    const Variable& free = family.free()[0];
    Meter meter(job.budget());
    Starter starter(family, meter);
    std::optional<LawEvaluator> law;  // It is dropped once it fails.
    if (guess.finding.status == LawStatus::Conjecture && guess.law) law.emplace(*guess.law, meter);
    const auto fits = [&](i64 number, i64 wanted) {
        try {
            starter.settle({Value(number)});
            return law->value(starter.constants(), starter.position()) == wanted;
        } catch (const PlayError&) {
            return false;
        }
    };

    JobOptions options = job.options();
    options.without.insert(Shortcut::Laws);
    Job lawless(job.rules(), options, job.budget(), &job.strategies());
    Inputs ranged = inputs_for(lawless.program(), family.held());
    ranged.ranges.push_back(
        {lawless.program().find_input(free.name), free.name, kInt, {0, 1, i128{bound} + 1}, {}});
    BoundedFinding found;
    found.has_table = true;
    NarrowValues values;
    std::optional<i64> first;
    try {
        tabulate(lawless, ranged, [&](u64 row, const std::optional<Verdict>& verdict) {
            if (!verdict) return;
            const i64 number = static_cast<i64>(row);
            const i64 loses = verdict->outcome < 0 ? 1 : 0;
            if (law && !fits(number, verdict->score.value_or(verdict->grundy.value_or(loses))))
                law.reset();
            append_value(values, verdict->grundy.value_or(1 - loses), meter.budget());
            first = first.value_or(number);
            found.last = number;
        });
    } catch (const Error&) {
        found.stop = std::current_exception();
    }
    if (!found.last) return found;
    if (law) {
        found.finding = guess.finding;
        found.finding.basis +=
            fmt::format(" It holds up to {} = {}.", free.name, show_count(*found.last));
    } else if (*first + values.size() <= *found.last) {
        // `require` leaves gaps, so the values are no sequence.
        found.finding.basis = fmt::format("No formula that was tried fits the table up to {} = {}.",
                                          free.name, show_count(*found.last));
    } else {
        Budget patient(job.budget(), {.is_limited = false});
        Meter unhurried(patient);
        found.finding =
            word_seeming_period(values, {&family.rules(), free.input, options.grundy, *first},
                                unhurried)
                .finding;
    }
    return found;
}

}  // namespace whowins::laws
