// The misère quotient of a heap game (Plambeck and Siegel, "Misère quotients for impartial games",
// 2008). Two sums are the same element if the same sums make losses of them.
//
// If a heap has moves to the same elements as an earlier one, it is the same element, and the
// quotient stays as it is. So the arguments of period.hpp close it, with elements for values.
#pragma once

#include "solve/heap/period.hpp"
#include "solve/plan/job.hpp"

namespace whowins::solve::misere {

inline constexpr i64 kMaxQuotientHeap = 2000;
inline constexpr size_t kMaxQuotientOrder = 100'000;

// The element 0 is the identity.
struct HeapQuotient {
    using Word = std::vector<u32>;  // How often it has each generator.

    std::vector<i64> generators;          // The first heap of each.
    std::vector<std::vector<u32>> times;  // By generator and element, their product.
    std::vector<Word> words = {{}};  // The least of each element, with later generators dearer.
    std::vector<bool> is_loss = {false};
    std::vector<u32> heaps;        // The element of each heap from 0 up.
    std::optional<Period> period;  // If it is closed.
    std::string why_partial;

    bool covers(i64 heap) const { return period || heap < std::ssize(heaps); }
    u32 element_of(i64 heap) const { return heaps[period ? period->folded(heap) : heap]; }
    u32 product(u32 element, const Word& word) const;
    // Each least word that is no element's own, and the element that it equals.
    std::vector<std::pair<Word, u32>> relations() const;
};

// The game as one heap, with all moves as in normal play. Throws Unproved.
HeapModel misere_model(const Job& job, const Constants& constants, Meter& meter);

// It goes on until it is closed or has the heap `largest`, or else until it has spent `work` or met
// another limit. Throws only Cancelled, or TrialOver for the caller's own trial.
HeapQuotient find_quotient(const HeapModel& model, i64 largest, u64 work, Meter& meter);

}  // namespace whowins::solve::misere
