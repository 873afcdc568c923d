#include "solve/tables/subset_masks.hpp"

#include <bit>
#include <cassert>

namespace whowins::solve {
namespace {

constexpr u8 kContinues = result_bit(Result::Continue);
constexpr u8 kWins = result_bit(Result::Win);
constexpr u8 kLoses = result_bit(Result::Loss);
constexpr u8 kDraws = result_bit(Result::Draw);
constexpr u8 kAnyResult = kContinues | kWins | kLoses | kDraws;

template <class Operation>
[[gnu::always_inline]] inline LaneMask combine(const LaneMask& a, const LaneMask& b,
                                               Operation operation) {
    LaneMask result;
#pragma GCC unroll 8
    for (int word = 0; word < kMaxWords; ++word) result[word] = operation(a[word], b[word]);
    return result;
}
[[gnu::always_inline]] inline LaneMask operator|(const LaneMask& a, const LaneMask& b) {
    return combine(a, b, std::bit_or<>());
}
[[gnu::always_inline]] inline LaneMask operator&(const LaneMask& a, const LaneMask& b) {
    return combine(a, b, std::bit_and<>());
}
[[gnu::always_inline]] inline LaneMask operator^(const LaneMask& a, const LaneMask& b) {
    return combine(a, b, std::bit_xor<>());
}

void set_lane(LaneMask& mask, u32 lane) { mask[lane / 64] |= u64{1} << (lane % 64); }

}  // namespace

SubsetLayout::SubsetLayout(const SubsetModel& model, Result stuck, int lane_bits)
    : model_(model), stuck_(stuck), lane_bits_(lane_bits), offsets_{0} {
    assert(std::ssize(model.elements) >= lane_bits);
    std::vector<i64> offset_of = {0};
    for (int bit = 0; bit < lane_bits; ++bit) {
        const i64 weight = model.elements[bit].weight;
        for (size_t lane = 0; lane < size_t{1} << bit; ++lane)
            offset_of.push_back(offset_of[lane] + weight);
        const std::vector<i64> without = std::exchange(offsets_, {});
        std::vector<i64> with = without;
        for (i64& offset : with) offset += weight;
        std::set_union(without.begin(), without.end(), with.begin(), with.end(),
                       std::back_inserter(offsets_));
    }
    below_.resize(offsets_.size() + 1);
    for (u32 lane = 0; lane < offset_of.size(); ++lane) {
        set_lane(below_[std::upper_bound(offsets_.begin(), offsets_.end(), offset_of[lane]) -
                        offsets_.begin()],
                 lane);
        if (std::popcount(lane) % 2 == 0) set_lane(even_, lane);
        for (u32 bits = ~lane & (offset_of.size() - 1); bits != 0; bits &= bits - 1)
            set_lane(untaken_[std::countr_zero(bits)], lane);
    }
    for (size_t i = 1; i < below_.size(); ++i) below_[i] = below_[i] | below_[i - 1];
    for (const Run& run : model.endings) changes_.push_back(run.first);
    for (const SubsetModel::Element& element : model.elements) {
        for (const Run& run : element.moves) changes_.push_back(run.first);
    }
    std::sort(changes_.begin(), changes_.end());
    find_reach();
    can_draw_ = find_draw();
}

void SubsetLayout::find_reach() {
    lowest_ = highest_ = model_.start_code;
    for (const SubsetModel::Element& element : model_.elements) {
        for (const Run& moves : element.moves) {
            if ((moves.label & kContinues) == 0) continue;
            for (const Run& ending : runs_meeting(model_.endings, moves.first, moves.last)) {
                if (ending.label != static_cast<u8>(Result::Continue)) continue;
                lowest_ = std::min(lowest_, std::max(moves.first, ending.first) + element.weight);
                highest_ = std::max(highest_, std::min(moves.last, ending.last) + element.weight);
            }
        }
    }
}

bool SubsetLayout::find_draw() const {
    const auto is_draw = [](const Run& run) { return run.label == static_cast<u8>(Result::Draw); };
    if (std::ranges::any_of(runs_meeting(model_.endings, lowest_, highest_), is_draw)) return true;
    bool always_legal = true;
    i64 code_of_all = model_.start_code;
    for (const SubsetModel::Element& element : model_.elements) {
        code_of_all += element.weight;
        if (element.moves.empty()) continue;  // It only fills the lanes.
        for (const Run& moves : runs_meeting(element.moves, lowest_, highest_)) {
            if ((moves.label & kDraws) != 0) return true;
            always_legal = always_legal && moves.label != 0;
        }
    }
    return stuck_ == Result::Draw &&
           (!always_legal || (lowest_ <= code_of_all && code_of_all <= highest_));
}

// The labels of moves are sets of result bits, and those of endings single Results.
LaneMask SubsetLayout::lanes_where(std::span<const Run> runs, i64 code, u8 labels,
                                   bool by_bits) const {
    LaneMask lanes{};
    for (const Run& run : runs) {
        if (((by_bits ? run.label : result_bit(static_cast<Result>(run.label))) & labels) == 0)
            continue;
        if (runs.size() == 1) return below_.back();
        const auto first = std::lower_bound(offsets_.begin(), offsets_.end(), run.first - code);
        const auto end = std::upper_bound(first, offsets_.end(), run.last - code);
        lanes = lanes | (below_[end - offsets_.begin()] ^ below_[first - offsets_.begin()]);
    }
    return lanes;
}

std::optional<size_t> SubsetLayout::stretch_of(i64 code) const {
    const auto next = std::upper_bound(changes_.begin(), changes_.end(), code + offsets_.front());
    if (next != changes_.end() && *next <= code + offsets_.back()) return {};
    return next - changes_.begin();
}

void SubsetLayout::make_masks(i64 code, bool hero_moves, SubsetMasks& masks) const {
    const i64 first = code + offsets_.front();
    const i64 last = code + offsets_.back();

    const LaneMask& all = below_.back();
    const LaneMask hero = hero_moves ? even_ : even_ ^ all;
    const LaneMask other = hero ^ all;

    const std::span<const Run> endings = runs_meeting(model_.endings, first, last);
    masks.playing = lanes_where(endings, code, kContinues, false);
    masks.ended_badly = lanes_where(endings, code, kLoses, false) |
                        (lanes_where(endings, code, kDraws, false) & hero);
    masks.stuck_succeeds = stuck_ == Result::Win    ? all
                           : stuck_ == Result::Draw ? other
                                                    : LaneMask{};
    masks.succeeds = masks.legal = {};
    masks.plain = 0;
    masks.mixed.clear();
    for (int index = 0; index < std::ssize(model_.elements); ++index) {
        const std::span<const Run> runs = runs_meeting(model_.elements[index].moves, first, last);
        const u64 bit = index < lane_bits_ ? 0 : u64{1} << (index - lane_bits_);
        const bool is_plain = runs.size() == 1 && runs[0].label == kContinues;
        if (is_plain && bit == 0) {
            masks.continues[index] = untaken_[index];
            masks.legal = masks.legal | untaken_[index];
            continue;
        }
        if (is_plain) masks.plain |= bit;
        if (is_plain || (bit != 0 && runs.size() == 1 && runs[0].label == 0)) continue;
        const SubsetMasks::Mixed move{
            bit, lanes_where(runs, code, kContinues, true),
            lanes_where(runs, code, kWins, true) | (lanes_where(runs, code, kDraws, true) & other),
            lanes_where(runs, code, kAnyResult, true)};
        if (bit != 0) {
            masks.mixed.push_back(move);
            continue;
        }
        masks.continues[index] = move.continues & untaken_[index];
        masks.succeeds = masks.succeeds | (move.succeeds & untaken_[index]);
        masks.legal = masks.legal | (move.legal & untaken_[index]);
    }
}

}  // namespace whowins::solve
