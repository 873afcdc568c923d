// Choices are removed one by one, by going through the values of a form that the region keeps
// between two constants, such as `j - i` or `n - a - b`. The last choice becomes the part that is
// left, and the heaps are cut into stretches in each of which one bound on it is the tightest.
#include "analysis/shapes/heap_families.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "analysis/unproved.hpp"

namespace whowins::analysis {
namespace {

using FamilyKind = MoveFamily::Kind;

constexpr int kPart = 1;
// How many values a form may have: if a choice has to go, and if it need not.
constexpr i128 kWidestForm = 4096;
constexpr i128 kShortForm = 16;
constexpr size_t kMaxFamilies = size_t{1} << 18;
constexpr i128 kLargestBound = i128{1} << 62;
constexpr const char* kIrregular = "a move does not shrink the heap by a range, or cut it in two";

i64 as_bound(i128 wide) {
    if (wide < -kLargestBound || wide > kLargestBound) throw Unproved{"a number is too large"};
    return static_cast<i64>(wide);
}

bool reads(const MoveRegion& moves, int variable) {
    return std::ranges::any_of(moves.region,
                               [&](const HeapForm& one) { return one.factors.at(variable) != 0; });
}

// Nothing if the region is then empty.
std::optional<MoveRegion> with_variable_at(MoveRegion moves, int variable, const HeapForm& value) {
    for (const HeapForm& one : std::exchange(moves.region, {})) {
        if (!restrict(moves.region, one.with(variable, value))) return {};
    }
    for (HeapForm& part : moves.parts) part = part.with(variable, value);
    for (auto& [fixed, choice] : moves.choices) {
        if (choice) choice = choice->with(variable, value);
    }
    return moves;
}

// What the variable is where `form` equals `value`.
HeapForm solved(const HeapForm& form, int variable, const HeapForm& value) {
    assert(form.factors.at(variable) == 1 || form.factors.at(variable) == -1);
    return HeapForm::of_variable(variable).plus(value.minus(form), form.factors.at(variable));
}

// Whether a <= b on all of first..last.
bool stays_below(const HeapBound& a, const HeapBound& b, i64 first, i64 last) {
    const i128 rise = i128{b.slope} * a.divisor - i128{a.slope} * b.divisor;
    const auto holds_at = [&](i64 heap) {
        const i128 above = floor_div(i128{b.slope} * heap + b.offset, b.divisor);
        if (a.slope == 0 || b.slope == 0)
            return floor_div(i128{a.slope} * heap + a.offset, a.divisor) <= above;
        // Against a whole number, `a` is rounded down.
        const i128 lead = rise * heap + i128{b.offset} * a.divisor - i128{a.offset} * b.divisor;
        return lead >= (b.divisor == 1 ? 1 - a.divisor : 0);
    };
    return holds_at(first) && (last == kForEver ? rise >= 0 : holds_at(last));
}

void need_smaller_parts(const MoveFamily& family) {
    const auto below = [&](const HeapBound& a, const HeapBound& b) {
        return stays_below(a, b, family.first, family.last);
    };
    if (family.kind < FamilyKind::Shrinks) return;
    if (!below({0, 0}, family.low)) throw Unproved{"no end was found to play"};
    if (family.kind == FamilyKind::Splits
            ? !below({0, as_bound(i128{1} - family.removed)}, family.low)
            : !below(family.high, {1, -1}))
        throw Unproved{"a move may not make the heap smaller"};
}

// Both halves of a range of cuts leave the same pairs of parts, so one is enough.
void drop_repeated_splits(std::span<MoveFamily> splits) {
    constexpr i64 kSettling = 64;
    for (MoveFamily& family : splits) {
        for (const MoveFamily& other : splits) {
            if (&other == &family || other.last < family.last || other.first > other.last) continue;
            for (const i64 delay : {i64{0}, kSettling}) {
                const i64 from = std::max(family.first, other.first) + delay;
                if (from <= family.last && stays_below(other.low, family.low, from, family.last) &&
                    stays_below(family.high, other.high, from, family.last))
                    family.last = from - 1;
            }
        }
    }
}

auto order_of(const MoveFamily& family) {
    return std::tie(family.kind, family.removed, family.low, family.high, family.first,
                    family.last);
}

}  // namespace

HeapRange HeapRange::of(const Region& region) {
    HeapRange heaps;
    for (const HeapForm& one : region) heaps.cut(one.factors[0], one.constant);
    return heaps;
}

void HeapRange::cut(i128 slope, i128 offset) {
    if (slope > 0) first = std::max(first, -floor_div(offset, slope));
    if (slope < 0) last = std::min(last, floor_div(offset, -slope));
    if (slope == 0 && offset < 0) *this = {kEndless, -kEndless};
}

void FamilyMaker::add(MoveRegion moves) {
    meter_.spend(16);
    int choices_left = 0;
    for (int variable = 1; variable < HeapForm::kVariables; ++variable)
        choices_left += reads(moves, variable) ? 1 : 0;
    if (choices_left > 0 &&
        split_on_narrow_form(moves, choices_left > 1 ? kWidestForm : kShortForm))
        return;
    if (choices_left > 1) throw Unproved{"a move has two long ranges of choices"};
    add_with_one_variable(std::move(moves));
}

bool FamilyMaker::split_on_narrow_form(const MoveRegion& moves, i128 width) {
    const HeapForm* form = nullptr;
    int variable = 0;

    for (const HeapForm& one : moves.region) {
        const i64* const end = one.factors.data() + one.factors.size();
        const i64* const unit = std::find_if(one.factors.data() + 1, end,
                                             [](i64 factor) { return std::abs(factor) == 1; });
        if (unit == end) continue;
        for (const HeapForm& other : moves.region) {
            const HeapForm both = one.plus(other);
            if (!both.is_constant() || both.constant >= width) continue;
            form = &one;
            variable = static_cast<int>(unit - one.factors.data());
            width = both.constant;
        }
    }
    for (i128 value = 0; form != nullptr && value <= width; ++value) {
        const HeapForm choice = solved(*form, variable, HeapForm::of_number(value));
        if (auto fewer = with_variable_at(moves, variable, choice)) add(std::move(*fewer));
    }
    return form != nullptr;
}

void FamilyMaker::add_with_one_variable(MoveRegion moves) {
    // In a game that splits, no move leads from the heap 0.
    std::vector<HeapForm>& parts = moves.parts;
    for (size_t i = parts.size(); i-- > 0;) {
        if (parts.size() > 1 && parts[i] == HeapForm()) parts.erase(parts.begin() + i);
    }
    int variable = HeapForm::kVariables - 1;
    while (variable > 0 && !reads(moves, variable)) --variable;
    if (parts.size() > 2 ||
        (variable > 0 && (parts.empty() || std::abs(parts[0].factors.at(variable)) != 1)))
        throw Unproved{kIrregular};
    if (parts.empty()) {
        add_drafts(moves, moves.loses ? FamilyKind::Loses : FamilyKind::Wins, 0);
        return;
    }

    const HeapForm part = HeapForm::of_variable(kPart);
    if (variable == 0) {
        moves.region.push_back(part.minus(parts[0]));
        moves.region.push_back(parts[0].minus(part));
    } else {
        const HeapForm choice =
            solved(parts[0], variable, HeapForm()).plus(part, parts[0].factors[variable]);
        std::optional<MoveRegion> by_part = with_variable_at(moves, variable, choice);
        if (!by_part) return;
        moves = std::move(*by_part);
    }
    if (parts.size() == 1) {
        add_drafts(moves, FamilyKind::Shrinks, 0);
        return;
    }
    const HeapForm total = parts[0].plus(parts[1]);
    const HeapForm removed = HeapForm::of_variable(0).minus(total);
    if (!removed.is_constant()) throw Unproved{kIrregular};
    for (const HeapForm& smaller : {part, total.minus(part)}) {
        std::optional<MoveRegion> half = with_variable_at(moves, kPart, smaller);
        if (half&& restrict(half->region, total.plus(part, -2)))
            add_drafts(*half, FamilyKind::Splits, removed.constant);
    }
}

void FamilyMaker::add_drafts(const MoveRegion& moves, FamilyKind kind, i128 removed) {
    HeapRange heaps;
    std::vector<Line> lows;
    std::vector<Line> highs;
    for (const auto& [factors, constant] : moves.region) {
        const i64 on_part = factors[kPart];
        if (on_part == 0) heaps.cut(factors[0], constant);
        if (on_part > 0) lows.push_back({-factors[0], -constant, on_part});
        if (on_part < 0) highs.push_back({factors[0], constant, -on_part});
    }
    if (kind < FamilyKind::Shrinks) lows = highs = {Line()};
    const auto keep_below = [](HeapRange& stretch, const Line& a, const Line& b, bool strictly) {
        stretch.cut(b.slope * a.divisor - a.slope * b.divisor,
                    b.offset * a.divisor - a.offset * b.divisor - (strictly ? 1 : 0));
    };
    for (const Line& low : lows) {
        for (const Line& high : highs) {
            HeapRange stretch = heaps;
            keep_below(stretch, low, high, false);
            for (const Line& other : lows) keep_below(stretch, other, low, &other < &low);
            for (const Line& other : highs) keep_below(stretch, high, other, &other < &high);
            if (stretch.is_empty()) continue;
            if (drafts_.size() == kMaxFamilies) throw Unproved{"the moves have too many cases"};
            drafts_.push_back({kind, stretch, low, high, removed, moves.move, moves.choices});
        }
    }
}

std::optional<i128> FamilyMaker::lowest_part() const {
    std::optional<i128> lowest;
    for (const Draft& draft : drafts_) {
        if (draft.kind < FamilyKind::Shrinks || draft.heaps.first == -HeapRange::kEndless) continue;
        const Line& low = draft.low;
        const i128 part =
            -floor_div(-low.slope * as_bound(draft.heaps.first) - low.offset, low.divisor);
        lowest = std::min(lowest.value_or(part), part);
    }
    return lowest;
}

bool FamilyMaker::has_moves_below(i128 heap) const {
    return std::ranges::any_of(drafts_,
                               [&](const Draft& draft) { return draft.heaps.first < heap; });
}

MoveFamily FamilyMaker::shifted(const Draft& draft, i128 edge) {
    const auto bound = [&](const Line& line, i128 rounding) {
        if (draft.kind < FamilyKind::Shrinks) return HeapBound();
        return HeapBound{as_bound(line.slope),
                         as_bound(line.offset + (line.slope - line.divisor) * edge + rounding),
                         as_bound(line.divisor)};
    };
    MoveFamily family{
        draft.kind,
        as_bound(std::max(draft.heaps.first, edge) - edge),
        draft.heaps.last == HeapRange::kEndless ? kForEver : as_bound(draft.heaps.last - edge),
        bound(draft.low, draft.low.divisor - 1),
        bound(draft.high, 0),
        as_bound(draft.removed),
        draft.move,
        {}};
    for (const auto& [fixed, choice] : draft.choices) {
        if (!choice) {
            family.choices.push_back({fixed});
            continue;
        }
        const i64 per_heap = choice->factors[0];
        const i64 per_part = choice->factors[kPart];
        family.choices.push_back(
            {Value(as_bound(choice->constant + (per_heap + per_part) * edge)), per_heap, per_part});
    }
    return family;
}

std::vector<MoveFamily> FamilyMaker::finish(i128 edge) const {
    std::vector<MoveFamily> families;
    for (const Draft& draft : drafts_) {
        if (draft.heaps.last < edge) continue;
        families.push_back(shifted(draft, edge));
        need_smaller_parts(families.back());
    }
    // Of two that are alike, the one that comes first in the rules is kept.
    std::vector<MoveFamily*> order;
    order.reserve(families.size());
    for (MoveFamily& family : families) order.push_back(&family);
    std::ranges::sort(order, [](const MoveFamily* a, const MoveFamily* b) {
        return order_of(*a) != order_of(*b) ? order_of(*a) < order_of(*b) : a < b;
    });
    std::vector<MoveFamily> sorted;
    for (MoveFamily* family : order) {
        if (sorted.empty() || order_of(sorted.back()) != order_of(*family))
            sorted.push_back(std::move(*family));
    }
    constexpr i64 kFewAlike = 64;
    for (auto alike = sorted.begin(); alike != sorted.end();) {
        const auto end = std::find_if(alike, sorted.end(), [&](const MoveFamily& family) {
            return family.kind != alike->kind || family.removed != alike->removed;
        });
        if (alike->kind == FamilyKind::Splits && end - alike <= kFewAlike)
            drop_repeated_splits({alike, end});
        alike = end;
    }
    std::erase_if(sorted, [](const MoveFamily& family) { return family.first > family.last; });
    return sorted;
}

}  // namespace whowins::analysis
