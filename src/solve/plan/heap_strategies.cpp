// The strategies for a game of one heap: its table, and the period of that.
#include "solve/plan/offers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/unproved.hpp"
#include "base/text.hpp"

namespace whowins::solve {
namespace {

constexpr double kSecondsPerHeap = 3e-9;
// How long to look for the period of a heap that no table can hold, unless the user says.
constexpr double kPatience = 5;
constexpr i64 kHeapsBetweenLooks = 4096;
// A period is tried first only for a table that would take longer than this.
constexpr double kSecondsWorthPeriod = 0.05;
// Up to this size all moves are walked, so the first good one is named. One that raises the
// value is still hinted at, since a sum would not look for it.
constexpr i64 kSmallHeap = 1000;

class HeapSolver final : public Solver {
public:
    HeapSolver(Job& job, HeapModel model, i64 top, Meter& meter)
        : job_(job),
          budget_(meter.budget()),
          top_(top),
          values_(std::move(model), top, heap_settings(job.options()), meter) {}

    std::optional<i64> value(Parts parts) override {
        const std::optional<i64> heap = heap_of(parts.front());
        if (!heap) return {};
        const i64 value = values_.value(*heap);
        if (!is_told_ && (values_.period() || size() > top_)) tell();
        return values_.model().grundy || value > 0 ? value : -1;
    }

    std::vector<Hint> hints(Parts parts, i64 leaving) override {
        const std::optional<i64> heap = heap_of(parts.front());
        if (!heap || (heap <= kSmallHeap && leaving <= values_.value(*heap))) return {};
        // No move keeps the value. If that is what is wanted, the position is lost, and any move
        // will do.
        const std::optional<Hint> found = values_.move_to(
            *heap, values_.value(*heap) == leaving ? std::nullopt : std::optional(leaving));
        return found ? std::vector{*found} : std::vector<Hint>();
    }

    MethodUsed method() const override {
        return {values_.period() ? Technique::Period : Technique::HeapTable};
    }

    // Whether a period is proved before the table has that many heaps, or the time is up.
    bool finds_period(i64 max_heaps, double seconds) {
        const double end = budget_.seconds() + seconds;
        do {
            values_.reach(std::min({size() + kHeapsBetweenLooks, max_heaps, top_}));
        } while (!values_.period() && size() <= std::min(max_heaps, top_) &&
                 budget_.seconds() < end);
        return values_.period().has_value();
    }

    i64 size() const { return values_.table().values().size(); }

private:
    std::optional<i64> heap_of(const Position& position) const {
        const i128 heap = values_.model().heap_of(position.state[0].number());
        return heap >= 0 && heap <= top_ ? std::optional(static_cast<i64>(heap)) : std::nullopt;
    }

    void tell() {
        is_told_ = true;
        const HeapTable& table = values_.table();
        job_.note("heaps",
                  fmt::format("the state is one heap, which moves {}; its table has {} of {} each",
                              values_.model().splits() ? "shrink or cut in two" : "shrink",
                              counted(size(), "value"), counted(table.values().width(), "byte")));
        if (values_.heaps_loaded() > 0)
            job_.note("checkpoint",
                      counted(values_.heaps_loaded(), "value") + " came from the checkpoint");
        if (table.space().is_used()) {
            job_.note(
                "sparse-space",
                fmt::format("under the mask {:#b}, only {} a rare value", table.space().mask(),
                            counted(table.space().rare().size(), "heap") +
                                (table.space().rare().size() == 1 ? " has" : " have")));
        }
        if (const std::optional<Period>& period = values_.period()) {
            job_.note("periods",
                      fmt::format("the table proves the period {} from the heap {} on",
                                  show_count(period->length), show_count(period->start)));
        }
    }

    Job& job_;
    const Budget& budget_;
    i64 top_;
    HeapValues values_;
    bool is_told_ = false;
};

struct HeapProblem {
    explicit HeapProblem(const Problem& problem) {
        const Job& job = problem.job;
        if (!job.options().uses(Shortcut::Heaps)) throw Unproved{"it is switched off"};
        model = find_heap_model(job.program(), job.form().get(), problem.constants, job.goal(),
                                problem.meter);
        for (const Position& start : problem.demand.starts) {
            const i128 heap = model.heap_of(start.state[0].number());
            if (!fits_int(heap)) throw Unproved{"the heap is too large"};
            top = std::max(top, static_cast<i64>(heap));
        }
        if (job.options().uses(Shortcut::Periods)) theorem = feasible_theorem(model, top);
    }

    HeapModel model;
    i64 top = 0;
    std::optional<PeriodTheorem> theorem;
};

// The rows of the table of one number that would find the outcomes, if there is one. For a modest
// heap it is the quicker way, while Grundy values are sooner found by the table of the heap.
std::optional<i64> rows_of_rival(const Problem& problem) {
    const JobOptions& options = problem.job.options();
    if (problem.job.goal() != Goal::Outcome || !options.checkpoint.empty() ||
        !(options.uses(Shortcut::Push) || options.uses(Shortcut::Dense)))
        return {};
    try {
        return line_of(problem).line.rows;
    } catch (const Unproved&) {
        return {};
    }
}

[[noreturn]] void refuse_heap(i64 top, i64 looked_at) {
    throw LimitError(
        fmt::format("a table of {} heaps does not fit in memory, and the first {} prove no period",
                    show_count(static_cast<u64>(top) + 1), show_count(looked_at)),
        "ask about a smaller heap; with --time SECONDS or --checkpoint FILE it looks further");
}

}  // namespace

HeapSettings heap_settings(const JobOptions& options) {
    HeapSettings settings;
    settings.tuning = {options.vector_words(), options.uses(Shortcut::SparseSpace), options.eager};
    settings.periods = options.uses(Shortcut::Periods);
    settings.checkpoint = options.checkpoint;
    settings.notify = options.notify;
    return settings;
}

std::optional<Offer> offer_heap_table(const Problem& problem) {
    Job& job = problem.job;
    if (!job.has_ints(1) || job.goal() == Goal::Score || rows_of_rival(problem)) return {};
    const bool is_saved = !job.options().checkpoint.empty();
    if (is_saved && problem.demand.is_one_of_many)
        throw Unproved{"the rows of this table are different games"};
    need_no_long_rows(problem);
    HeapProblem heap(problem);
    const Budget& budget = problem.meter.budget();
    constexpr i64 kSurelyFits = 1 << 20;
    const i64 room = heap.top < kSurelyFits ? kSurelyFits : static_cast<i64>(budget.room());
    const bool fits = heap.top < room;
    if (!fits && !heap.theorem) {
        if (is_saved) refuse_heap(heap.top, 0);
        throw Unproved{"it does not fit in memory, and no theorem gives it a period"};
    }
    i128 heaps = heap.top;
    if (heap.theorem) heaps = std::min(heaps, 10 * heap.theorem->heaps_needed({}));
    const double patience = is_saved || budget.limits().seconds ? HUGE_VAL : kPatience;
    return Offer{is_saved ? 0 : kSecondsPerHeap * static_cast<double>(heaps),
                 [=, &problem, heap = std::move(heap)]() mutable {
                     auto solver = std::make_unique<HeapSolver>(problem.job, std::move(heap.model),
                                                                heap.top, problem.meter);
                     if (!fits && !solver->finds_period(room / 4, patience))
                         refuse_heap(heap.top, solver->size());
                     return solver;
                 }};
}

// It looks for a period in a small part of the time that the table of one number would take.
std::optional<Offer> offer_period(const Problem& problem) {
    const i64 rows = problem.job.has_ints(1) ? rows_of_rival(problem).value_or(0) : 0;
    const bool is_eager = problem.job.options().always_tries_period && rows > 0;
    if (kSecondsPerHeap * static_cast<double>(rows) <= kSecondsWorthPeriod && !is_eager) return {};
    HeapProblem heap(problem);
    if (!heap.theorem) throw Unproved{"no theorem gives it a period"};
    const i64 heaps =
        std::min<i64>(is_eager ? rows / 4 : rows / 16 / (std::ssize(heap.model.families) + 1),
                      problem.meter.budget().room() / 4);
    return Offer{0, [heaps, &problem, heap = std::move(heap)]() mutable {
                     auto solver = std::make_unique<HeapSolver>(problem.job, std::move(heap.model),
                                                                heap.top, problem.meter);
                     if (!solver->finds_period(heaps, kPatience))
                         throw Unproved{"its first values prove no period"};
                     return solver;
                 }};
}

bool may_soon_repeat(const Problem& problem) {
    constexpr i64 kShortTable = 1 << 20;
    if (!problem.job.has_ints(1)) return false;
    try {
        const HeapProblem heap(
            {problem.planner, problem.job, problem.constants, {}, problem.meter});
        const std::optional<PeriodTheorem> theorem = PeriodTheorem::of(heap.model, kForEver);
        return heap.theorem && theorem && theorem->heaps_needed({}) <= kShortTable;
    } catch (const Unproved&) {
        return false;
    }
}

}  // namespace whowins::solve
