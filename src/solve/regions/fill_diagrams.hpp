// Conditions on the ways to fill some open cells, as decision diagrams with a layer for each cell.
// Equal conditions are one node.
//
// A move fixes one layer. A layer with one node cuts the diagram into two independent regions, and
// a cell that nobody can take is dropped.
#pragma once

#include <array>

#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "base/function_ref.hpp"

namespace whowins::solve::regions {

// What a cell may get: nothing, a stone of Left's, or one of Right's.
inline constexpr int kFills = 3;
inline constexpr int kOpen = 0;

// For up to 64 cells, and one thread.
class FillDiagrams {
public:
    using Node = u32;
    using Children = std::array<Node, kFills>;

    static constexpr Node kNever = 0;
    static constexpr Node kNoCells = 1;

    // It keeps the reference.
    explicit FillDiagrams(Meter& meter);
    // Call it once the largest diagram is made.
    void size_cache();

    u32 cells(Node node) const { return nodes_[node].cells; }
    bool holds_if_open(Node node) const { return nodes_[node].holds_if_open; }
    // The cells that the player may take now, as bits, with the first cell lowest.
    u64 moves(Node node, int player) const { return nodes_[node].moves[player]; }

    Node make(const Children& children);
    // Without the cell at this depth, which has got that fill.
    Node fixed(Node node, u32 depth, int fill);
    // With the players' stones exchanged.
    Node negated(Node node);
    // Visits each independent part that has a move.
    void each_region(Node node, FunctionRef<void(Node)> visit);

private:
    struct Entry {
        Children children;
        u8 cells;
        bool holds_if_open;
        Node negative = kNever;  // These two are kNever until they are known.
        Node after_first_cut = kNever;
        std::array<u64, 2> moves = {};
        u64 takes = 0;  // The cells that have a stone in some filling that meets the condition.
    };

    struct Slot {
        Children children;
        Node node;  // kNever if it is empty.
    };

    struct Cached {
        Node node;
        u32 operation;
        Node result;
    };

    static Slot& slot_for(Buffer<Slot>& slots, const Children& children);
    template <class Change>
    Node by_children(Node node, u32 operation, const Change& change);
    Node first_cells(Node node, u32 count);
    Node after_first_cut(Node node);

    Meter& meter_;
    Buffer<Entry> nodes_;
    Buffer<Slot> slots_;
    Buffer<Cached> cache_;  // By a hash; it forgets.
};

}  // namespace whowins::solve::regions
