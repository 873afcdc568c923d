#include "solve/misere/quotient_solver.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "solve/heap/heap_values.hpp"
#include "solve/misere/quotient.hpp"
#include "solve/plan/offers.hpp"

namespace whowins::solve::misere {
namespace {

// Search takes a few milliseconds over sums that hold no more than this.
constexpr i64 kFewCounters = 30;
// Beyond that, the quotient gets the more work the longer search would take: at most some seconds.
u64 work_for(i128 counters) {
    const auto capped = static_cast<u64>(std::clamp<i128>(counters, 40, 100));
    return 5 * capped * capped * capped * capped;
}

class QuotientSolver final : public Solver {
public:
    QuotientSolver(HeapModel model, HeapQuotient quotient, Meter& meter)
        : model_(std::move(model)), quotient_(std::move(quotient)), meter_(meter) {}

    MethodUsed method() const override { return {Technique::Quotient}; }

    std::optional<i64> value(Parts parts) override {
        u32 element = 0;
        for (const Position& part : parts) {
            const i128 heap = model_.heap_of(part.state[0].number());
            if (heap < 0 || !fits_int(heap) || !quotient_.covers(static_cast<i64>(heap))) return {};
            element = times_heap(element, static_cast<i64>(heap));
        }
        return quotient_.is_loss[element] ? -1 : 1;
    }

    std::vector<Hint> hints(Parts parts, i64 /*leaving*/) override {
        if (value(parts) != 1) return {};
        // The product of the parts from each one on.
        std::vector<u32> later(parts.size() + 1);
        for (size_t i = parts.size(); i-- > 0;)
            later[i] = times_heap(later[i + 1], heap_of(parts[i]));
        u32 earlier = 0;
        for (size_t i = 0; i < parts.size(); earlier = times_heap(earlier, heap_of(parts[i++]))) {
            const u32 others = quotient_.product(earlier, quotient_.words[later[i + 1]]);
            if (std::optional<Hint> hint = winning_move(heap_of(parts[i]), others)) {
                hint->part = i;
                return {*hint};
            }
        }
        return {};
    }

private:
    i64 heap_of(const Position& part) const {
        return static_cast<i64>(model_.heap_of(part.state[0].number()));
    }

    u32 times_heap(u32 element, i64 heap) {
        meter_.spend();
        return quotient_.product(element, quotient_.words[quotient_.element_of(heap)]);
    }

    std::optional<Hint> winning_move(i64 heap, u32 others) {
        for (const MoveFamily& family : model_.families) {
            if (!family.holds(heap)) continue;
            if (family.kind < MoveFamily::Kind::Shrinks) {
                if (quotient_.is_loss[others]) return hint_of(family, heap, 0);
                continue;
            }
            const i64 last = last_new_part(family, heap, quotient_.period);
            for (i64 part = family.low.at(heap); part <= last; ++part) {
                u32 left = times_heap(others, part);
                if (family.kind == MoveFamily::Kind::Splits)
                    left = times_heap(left, heap - family.removed - part);
                if (quotient_.is_loss[left]) return hint_of(family, heap, part);
            }
        }
        return {};
    }

    HeapModel model_;
    HeapQuotient quotient_;
    Meter& meter_;
};

}  // namespace

std::unique_ptr<Solver> make_quotient_solver(Job& job, const Constants& constants, Parts starts,
                                             Meter& meter) {
    HeapModel model = misere_model(job, constants, meter);
    i128 largest = 0;
    i128 counters = 0;
    for (const Position& start : starts) {
        const i128 heap = model.heap_of(start.state[0].number());
        need(heap >= 0 && fits_int(heap), "a heap is negative or too large");
        largest = std::max(largest, heap);
        counters += heap;
    }
    // The starts of a list's heaps are only its least and its greatest.
    need(counters > kFewCounters || job.options().eager || job.list() != nullptr,
         "search is quicker for so few counters");
    HeapQuotient quotient =
        find_quotient(model, static_cast<i64>(largest), work_for(counters), meter);
    if (!quotient.covers(static_cast<i64>(largest))) throw Unproved{quotient.why_partial};
    job.note("quotients", fmt::format("the misère quotient {} has the order {}",
                                      quotient.period ? "of all heaps"
                                                      : fmt::format("up to the heap {}", largest),
                                      show_count(quotient.words.size())));
    return std::make_unique<QuotientSolver>(std::move(model), std::move(quotient), meter);
}

}  // namespace whowins::solve::misere

namespace whowins::solve {

std::optional<Offer> offer_quotient(const Problem& problem) {
    Job& job = problem.job;
    if (!job.needs_whole_sum() || job.program().stuck != Result::Win || !job.has_ints(1) ||
        job.program().partizan)
        return {};
    return Offer{0, [&] {
                     return misere::make_quotient_solver(problem.job, problem.constants,
                                                         problem.demand.starts, problem.meter);
                 }};
}

}  // namespace whowins::solve
