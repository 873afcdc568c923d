// The canonical forms of a partizan game's positions, by depth-first search with a memo. It follows
// the moves of both players from every position, with no cut-off, on a stack of its own.
#pragma once

#include "solve/engine/position_table.hpp"
#include "solve/values/canonical_forms.hpp"

namespace whowins::solve {

// It assumes that the game is partizan and may split, but no move ends it or says `again`. Where it
// ends before any move, the player whose turn it is has no move.
//
// After it has thrown, it is good for nothing more. A cycle is thrown as CycleFound.
class FormFinder {
public:
    // It keeps the references.
    FormFinder(ByteGame& game, CanonicalForms& forms, Meter& meter)
        : game_(game), forms_(forms), meter_(meter), table_(meter) {}

    // Whose turn it is does not matter. Nothing if it would have to value more positions, counted
    // over all calls, than `allowance`; a later call goes on from there.
    std::optional<Form> find(Key position, u64 allowance);

private:
    // A move, or one part of it.
    struct Edge {
        u64 record : 62;  // 0 for a move that leaves no part.
        u64 player : 1;
        u64 more_parts : 1;
    };

    struct Frame {
        PositionTable::Record record;
        u64 first;  // Its edges are edges_[first..].
        u64 next;   // Those before this one lead to known forms.
        u32 rounds;
        bool has_all_edges;
    };

    void enter(PositionTable::Record record);
    void expand();
    void advance();
    Form form_of(const Frame& frame);
    Key key_for(PositionTable::Record record, int player);
    CycleFound cycle_from(PositionTable::Record record);

    ByteGame& game_;
    CanonicalForms& forms_;
    Meter& meter_;
    PositionTable table_;  // From keys without their turn to ids.
    u64 entered_ = 0;
    Buffer<Frame> path_;
    Buffer<Edge> edges_;
    std::string key_;
    std::array<std::vector<Form>, 2> options_;
};

}  // namespace whowins::solve
