#include "solve/plan/heap_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/unproved.hpp"
#include "base/text.hpp"
#include "solve/plan/heap_list_valuer.hpp"
#include "solve/plan/one_game.hpp"

namespace whowins {
namespace {

constexpr double kSecondsPerHeap = 3e-9;
// How long to look for the period of a heap that no table can hold, unless the user says.
constexpr double kPatience = 5;
constexpr i64 kHeapsBetweenLooks = 4096;
// Up to here all moves are walked, so the first good one is named.
constexpr i64 kSmallHeap = 1000;

class HeapKernel final : public Kernel {
public:
    HeapKernel(Job& job, HeapModel model, i64 top, Meter& meter)
        : job_(job),
          top_(top),
          values_(std::move(model), top, heap_settings(job.options()), meter) {}

    std::optional<i64> value(const Position& position) override {
        const std::optional<i64> heap = heap_of(position);
        if (!heap) return {};
        const i64 value = values_.value(*heap);
        if (!is_told_ && (values_.period() || size() > top_)) tell();
        return values_.model().grundy || value > 0 ? value : -1;
    }

    std::optional<ChosenMove> move_to(const Position& position, i64 value) override {
        const std::optional<i64> heap = heap_of(position);
        if (heap <= kSmallHeap) return {};
        // No move keeps the value, so then all are as bad.
        return values_.move_to(*heap,
                               values_.value(*heap) == value ? std::nullopt : std::optional(value));
    }

    MethodUsed method() const {
        return {values_.period() ? Technique::Period : Technique::HeapTable};
    }

    // Whether a period is proved before the table has that many heaps, or the time is up.
    bool finds_period(i64 max_heaps, double seconds) {
        const Budget& budget = job_.budget();
        const double end = budget.seconds() + seconds;
        do {
            values_.reach(std::min({size() + kHeapsBetweenLooks, max_heaps, top_}));
        } while (!values_.period() && size() <= std::min(max_heaps, top_) &&
                 budget.seconds() < end);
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
        job_.note(fmt::format("the state is one heap, which moves {}; its table has {} of {} each",
                              values_.model().splits() ? "shrink or cut in two" : "shrink",
                              counted(size(), "value"), counted(table.values().width(), "byte")));
        if (values_.heaps_loaded() > 0)
            job_.note(counted(values_.heaps_loaded(), "value") + " came from the checkpoint");
        if (table.space().is_used()) {
            job_.note(fmt::format("under the mask {:#b}, only {} a rare value",
                                  table.space().mask(),
                                  counted(table.space().rare().size(), "heap") +
                                      (table.space().rare().size() == 1 ? " has" : " have")));
        }
        if (const std::optional<Period>& period = values_.period()) {
            job_.note(fmt::format("the table proves the period {} from the heap {} on",
                                  show_count(period->length), show_count(period->start)));
        }
    }

    Job& job_;
    i64 top_;
    HeapValues values_;
    bool is_told_ = false;
};

// An error in one heap is left to search, which words it with the whole position.
class HeapListKernel final : public Kernel {
public:
    explicit HeapListKernel(std::unique_ptr<Valuer> valuer) : valuer_(std::move(valuer)) {}

    std::optional<i64> value(const Position& position) override {
        return unless_faulty([&] { return std::optional(valuer_->value({{{position}}})); });
    }
    std::optional<i64> known(const Position& position) override {
        return unless_faulty([&] { return valuer_->known({{{position}}}); });
    }
    void find_best(const Position& position) override {
        if (!has_failed_) valuer_->find_best({{{position}}});
    }
    std::optional<ChosenMove> move_to(const Position& position, i64 value) override {
        return unless_faulty([&]() -> std::optional<ChosenMove> {
            const std::vector<Hint> hints = valuer_->hints({{{position}}}, value);
            if (hints.empty()) return {};
            return ChosenMove{hints[0].move, hints[0].choices};
        });
    }

    MethodUsed method() const { return valuer_->method(); }

private:
    template <class Work>
    auto unless_faulty(const Work& work) -> decltype(work()) {
        try {
            if (!has_failed_) return work();
        } catch (const PlayError&) {
            has_failed_ = true;
        }
        return {};
    }

    std::unique_ptr<Valuer> valuer_;
    bool has_failed_ = false;
};

template <class Made>
BuiltKernel built(std::unique_ptr<Made> kernel) {
    const Made* const made = kernel.get();
    return {std::move(kernel), made->method(), [made] { return made->method(); }};
}

struct HeapQuestion {
    HeapQuestion(Job& job, const Constants& constants, const Demand& demand, Meter& meter) {
        if (!job.options().uses(Shortcut::Heaps)) throw Unproved{"it is switched off"};
        model = find_heap_model(job.program(), job.form(), constants, job.goal(), meter);
        for (const Position& start : demand.starts) {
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

bool is_small_board(const Job& job, const Position& start) {
    constexpr i64 kFewHeaps = 16;
    const std::span<const i64> heaps = start.state[0].numbers();
    return job.options().wants_search() && job.options().uses(Shortcut::Boards) &&
           job.program().state[0] == kIntList && !job.heap_list().one_heap.splits &&
           std::ssize(heaps) <= kFewHeaps && std::ranges::max(heaps) <= UINT8_MAX;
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
    settings.tuning = {options.uses(Shortcut::Vectors) ? options.max_vector_words : 1,
                       options.uses(Shortcut::SparseSpace), options.eager};
    settings.periods = options.uses(Shortcut::Periods);
    settings.checkpoint = options.checkpoint;
    settings.notify = options.notify;
    return settings;
}

KernelPlan plan_heap(Job& job, const Constants& constants, const Demand& demand, Meter& meter) {
    HeapQuestion question(job, constants, demand, meter);
    const bool is_saved = !job.options().checkpoint.empty();
    constexpr i64 kSurelyFits = 1 << 20;
    const i64 room =
        question.top < kSurelyFits ? kSurelyFits : static_cast<i64>(meter.budget().room());
    const bool fits = question.top < room;
    if (!fits && !question.theorem) {
        if (is_saved) refuse_heap(question.top, 0);
        throw Unproved{"it does not fit in memory, and no theorem gives it a period"};
    }
    i128 heaps = question.top;
    if (question.theorem) heaps = std::min(heaps, 10 * question.theorem->heaps_needed({}));
    const double seconds = is_saved ? 0 : kSecondsPerHeap * static_cast<double>(heaps);
    const double patience = is_saved || meter.budget().limits().seconds ? HUGE_VAL : kPatience;
    return {seconds,
            [=, &job, &meter, model = std::move(question.model), top = question.top]() mutable {
                auto kernel = std::make_unique<HeapKernel>(job, std::move(model), top, meter);
                if (!fits && !kernel->finds_period(room / 4, patience))
                    refuse_heap(top, kernel->size());
                return std::optional(built(std::move(kernel)));
            }};
}

KernelPlan plan_period(Job& job, const Constants& constants, const Demand& demand,
                       double seconds_of_other, Meter& meter) {
    HeapQuestion question(job, constants, demand, meter);
    if (!question.theorem) throw Unproved{"no theorem gives it a period"};
    const double heaps = seconds_of_other / kSecondsPerHeap / 16 /
                         static_cast<double>(question.model.families.size() + 1);
    auto kernel = std::make_shared<std::unique_ptr<HeapKernel>>(
        std::make_unique<HeapKernel>(job, std::move(question.model), question.top, meter));
    if (!(*kernel)->finds_period(
            std::min(static_cast<i64>(heaps), static_cast<i64>(meter.budget().room() / 4)),
            kPatience))
        throw Unproved{"its first values prove no period"};
    return {0, [kernel] { return std::optional(built(std::move(*kernel))); }};
}

KernelPlan plan_heap_list(Job& job, const Constants& constants, const Demand& demand,
                          Meter& meter) {
    const Demand heaps = demand_of_heaps(job, constants, demand, meter);
    if (job.one_heap().goal() != Goal::Grundy && is_small_board(job, demand.starts.front()))
        throw Unproved{"as a board, the heaps are sorted too"};
    return {
        0, [heaps, &job, &constants, &meter] {
            job.note(job.one_heap().goal() == Goal::Grundy
                         ? "each move touches one element of the list, so it is a sum of heaps"
                         : "each move touches one element of the list, so its order is dropped");
            return std::optional(built(std::make_unique<HeapListKernel>(make_heap_list_valuer(
                job, constants, make_valuer(job.one_heap(), constants, heaps, meter), meter))));
        }};
}

bool may_soon_repeat(Job& job, const Constants& constants, Meter& meter) {
    constexpr i64 kShortTable = 1 << 20;
    try {
        if (job.program().state != std::vector{kInt})
            return may_soon_repeat(job.one_heap(), constants, meter);
        const HeapQuestion question(job, constants, {}, meter);
        const std::optional<PeriodTheorem> theorem = PeriodTheorem::of(question.model, kForEver);
        return question.theorem && theorem && theorem->heaps_needed({}) <= kShortTable;
    } catch (const Unproved&) {
        return false;
    }
}

KernelPlan plan_with_checkpoint(Job& job, const Constants& constants, const Demand& demand,
                                Meter& meter) {
    try {
        if (!job.wants_kernels()) throw Unproved{"another method was asked for"};
        if (demand.is_one_of_many) throw Unproved{"the rows of this table are different games"};
        return job.program().state == std::vector{kInt}
                   ? plan_heap(job, constants, demand, meter)
                   : plan_heap_list(job, constants, demand, meter);
    } catch (const Unproved& unproved) {
        throw InputError(
            "--checkpoint keeps the table of one heap, and there is none here: " + unproved.missing,
            "leave it out; it is for subtraction games, octal games and their kind");
    }
}

}  // namespace whowins
