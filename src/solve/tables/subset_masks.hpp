// The rules of a game of subsets, as masks over the lanes of a vector.
//
// The lowest elements pick a lane, and the others a vector. All vectors with one code then look
// alike, so their masks are made once.
//
// The sweep asks whether one player, the hero, can force a win. A draw is a failure for the hero
// and a success for the other, which leaves two values and one bit for each position.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/shapes/subset_model.hpp"

namespace whowins::solve {

inline constexpr int kMaxWords = 8;
inline constexpr int kMaxLaneBits = 9;
// A bit for each lane. Narrower vectors use the first words.
using LaneMask = std::array<u64, kMaxWords>;

struct SubsetMasks {
    // An element that picks the vector, and whose move differs from lane to lane.
    struct Mixed {
        u64 bit;
        LaneMask continues, succeeds, legal;
    };

    LaneMask playing{};  // No ending holds.
    LaneMask ended_badly{};
    LaneMask stuck_succeeds{};
    // For the elements that pick the lane, in the lanes where they are not yet taken.
    LaneMask succeeds{}, legal{};
    std::array<LaneMask, kMaxLaneBits> continues{};
    // For the others.
    u64 plain = 0;  // Those that can be taken, with play going on, in every lane.
    std::vector<Mixed> mixed;
};

// What is common to all the masks of a model.
class SubsetLayout {
public:
    SubsetLayout(const SubsetModel& model, Result stuck, int lane_bits);

    bool can_draw() const { return can_draw_; }
    // These three are about the vectors with this code in lane 0.
    bool is_reachable(i64 code) const {
        return code + offsets_.back() >= lowest_ && code + offsets_.front() <= highest_;
    }
    // The stretch of codes, if any, that holds all its lanes and in which no rule changes. Within
    // one stretch, all vectors look alike.
    std::optional<size_t> stretch_of(i64 code) const;
    // `hero_moves` says who is to move in lane 0.
    void make_masks(i64 code, bool hero_moves, SubsetMasks& masks) const;

private:
    void find_reach();
    bool find_draw() const;
    LaneMask lanes_where(std::span<const Run> runs, i64 code, u8 labels, bool by_bits) const;

    const SubsetModel& model_;
    Result stuck_;
    int lane_bits_;
    std::vector<i64> offsets_;     // What the lanes add to the code: each value once, ascending.
    std::vector<LaneMask> below_;  // The lanes with an offset before offsets_[i].
    std::array<LaneMask, kMaxLaneBits> untaken_{};
    std::vector<i64> changes_;  // The codes where some run begins, ascending.
    LaneMask even_{};           // The lanes that have taken an even number.
    i64 lowest_ = 0;            // Play stays between these codes.
    i64 highest_ = 0;
    bool can_draw_ = false;
};

}  // namespace whowins::solve
