#include "solve/heap/period.hpp"

#include <algorithm>

namespace whowins::solve {
namespace {

constexpr u64 kHashFactor = 0x9E3779B97F4A7C15;
constexpr i64 kHeapsPerSpend = 4096;

// The nearest earlier place of the last `length` values, by a rolling hash; 0 if there is none.
template <class Cell>
i64 nearest_repeat(const Cell* values, i64 size, i64 length, Meter& meter) {
    const Cell* const last = values + size - length;
    u64 wanted = 0;
    u64 leaving_factor = 1;
    for (i64 i = length; i-- > 0; leaving_factor *= kHashFactor)
        wanted = wanted * kHashFactor + last[i];
    u64 hash = wanted;
    for (i64 back = 1; back <= size - length; ++back) {
        if (back % kHeapsPerSpend == 0) meter.spend(kHeapsPerSpend / 4);
        hash = hash * kHashFactor + (last[-back] - leaving_factor * last[length - back]);
        if (hash == wanted && std::equal(last, last + length, last - back)) return back;
    }
    return 0;
}

}  // namespace

std::optional<Period> seeming_period(const NarrowValues& table, i64 length, Meter& meter) {
    if (length < 1 || length >= table.size()) return {};
    return table.visit([&](const auto* values) -> std::optional<Period> {
        const i64 period = nearest_repeat(values, table.size(), length, meter);
        if (period == 0) return {};
        i64 start = table.size() - length - period;
        while (start > 0 && values[start - 1] == values[start - 1 + period]) --start;
        return Period{period, start};
    });
}

std::optional<PeriodTheorem> PeriodTheorem::of(const HeapModel& model, i64 top) {
    PeriodTheorem theorem;
    const auto lasts = [&](i64 first, i64 last) {
        if (first <= top)
            theorem.settled_ = std::max(theorem.settled_, last < top ? last + 1 : first);
        return first <= top && last >= top;
    };
    for (const HeapModel::Over& over : model.endings) lasts(over.first, over.last);
    for (const MoveFamily& family : model.families) {
        if (lasts(family.first, family.last) && !theorem.add(family, model.grundy)) return {};
    }
    return theorem;
}

bool PeriodTheorem::add(const MoveFamily& family, bool grundy) {
    const HeapBound& low = family.low;
    const HeapBound& high = family.high;
    const bool is_fixed = low.slope == 0 && high.slope == 0;
    if (family.kind != MoveFamily::Kind::Splits) {
        if (low.follows_heap() && high.follows_heap()) {
            window_ = std::max(window_, -low.at(0));
            return true;
        }
        // Grundy values would grow for ever.
        if (is_fixed || grundy || low.slope != 0 || !high.follows_heap()) return is_fixed;
        open_ranges_.push_back({low.at(0), 1, 2, -high.at(0)});
        return true;
    }
    if (is_fixed) {
        window_ = std::max(window_, family.removed + high.at(0));
        return true;
    }
    // By how much the parts have to differ.
    const i128 gap = -i128{family.removed} - high.offset;
    if (low.slope != 0 || high.slope != 1 || high.divisor != 2 || gap < 0 || gap > 1) return false;
    cuts_.push_back({std::max<i64>(low.at(0), 1), 2, gap == 0 ? 2 : 3, family.removed});
    return true;
}

i128 PeriodTheorem::heaps_needed(Period period) const {
    i128 needed = std::max(i128{period.start} + window_, i128{settled_}) + period.length;
    for (const std::vector<Need>* needs : {&cuts_, &open_ranges_}) {
        for (const auto& [least, starts, periods, extra] : *needs) {
            needed = std::max(needed, i128{starts} * std::max(period.start, least) +
                                          i128{periods} * period.length + extra);
        }
    }
    return needed;
}

// Every period of the whole sequence is a multiple of the least, with the same start. The least
// repeats the last values too, so the nearest repeat is no longer; and once proved, no shorter.
std::optional<Period> PeriodTheorem::proved_by(const NarrowValues& table, Meter& meter) const {
    if (heaps_needed({}) > table.size()) return {};
    const i64 length = std::max(window_, table.size() / (has_cuts() ? 2 : 16));
    const std::optional<Period> period = seeming_period(table, length, meter);
    if (period && heaps_needed(*period) <= table.size()) return period;
    return {};
}

}  // namespace whowins::solve
