// From the moves of one region, which is linear in the heap and the choices, to Families.
#pragma once

#include "analysis/algebra/affine.hpp"
#include "analysis/shapes/heap_model.hpp"

namespace whowins::analysis {

// The heaps of a region that reads no other variable. An open end is at -kEndless or kEndless.
struct HeapRange {
    static constexpr i128 kEndless = i128{1} << 100;

    i128 first = -kEndless;
    i128 last = kEndless;

    static HeapRange of(const Region& region);
    // To the heaps where `slope * heap + offset >= 0`.
    void cut(i128 slope, i128 offset);
    bool is_empty() const { return first > last; }
};

// A move for each point of the region.
struct MoveRegion {
    Region region;
    std::vector<HeapForm> parts;
    bool loses = false;  // If there are no parts.
    size_t move = 0;
    // For each choice: its value, or else how it follows from the variables.
    std::vector<std::pair<Value, std::optional<HeapForm>>> choices;
};

// Each member throws Unproved.
class FamilyMaker {
public:
    explicit FamilyMaker(Meter& meter) : meter_(meter) {}

    void add(MoveRegion moves);
    size_t size() const { return drafts_.size(); }
    // Forgets what was added since size() gave this.
    void cut_back(size_t size) { drafts_.resize(size); }

    // The least part that a move leaves, among the families that have a least heap.
    std::optional<i128> lowest_part() const;
    bool has_moves_below(i128 heap) const;
    // With `edge` as the heap 0.
    std::vector<MoveFamily> finish(i128 edge) const;

private:
    // (slope * heap + offset) / divisor, not rounded.
    struct Line {
        i128 slope = 0;
        i128 offset = 0;
        i128 divisor = 1;
    };

    // A MoveFamily before the edge is known. The part is variable 1 of its choices.
    struct Draft {
        MoveFamily::Kind kind = MoveFamily::Kind::Shrinks;
        HeapRange heaps;
        Line low;
        Line high;
        i128 removed = 0;
        size_t move = 0;
        std::vector<std::pair<Value, std::optional<HeapForm>>> choices;
    };

    bool split_on_narrow_form(const MoveRegion& moves, i128 width);
    void add_with_one_variable(MoveRegion moves);
    void add_drafts(const MoveRegion& moves, MoveFamily::Kind kind, i128 removed);
    static MoveFamily shifted(const Draft& draft, i128 edge);

    Meter& meter_;
    std::vector<Draft> drafts_;
};

}  // namespace whowins::analysis
