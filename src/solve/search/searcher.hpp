// One thread's depth-first search, on a stack of its own, so that depth costs only memory.
//
// For outcomes and scores it is alpha-beta over estimates: a position is left once its estimate is
// exact or lies outside the window. For Grundy values every move is needed.
//
// The moves of a position are looked up in the table as they are made. Only those that remain open
// are kept, ranked and searched; if there are too many, the rest are made in a later round.
#pragma once

#include "solve/search/crew.hpp"

namespace whowins::solve {

class Searcher final : private MoveSink {
public:
    // A path that is longer than this is deep.
    static constexpr size_t kDeep = 256;

    // It keeps the references.
    Searcher(std::unique_ptr<Space> space, Convention convention, const Tuning& tuning, Crew& crew,
             Meter& meter);

    Space& space() { return *space_; }

    // Asks for an estimate that is exact, or at most `alpha`, or at least `beta`.
    void begin(PackedKey position, i64 alpha, i64 beta);
    // Nothing if that many positions were not enough; it can then be called again.
    // Throws CycleFound.
    std::optional<Estimate> run(u64 positions);

    size_t depth() const { return path_.size(); }

    // By the table alone.
    Estimate estimate(PackedKey position) const;

    struct Move {
        std::vector<u64> next;
        i64 score = 0;
        bool again = false;
    };
    // The moves of a position from the `skip`th on, in the order that a search begins with, which
    // depends on nothing but the position. `skip` becomes 0 after the last of them. `best` gets the
    // value of the best move that needs no search.
    std::vector<Move> first_order(PackedKey position, u64& skip, std::optional<i64>& best);

private:
    struct Frame {
        i64 alpha;
        i64 beta;
        Estimate estimate;
        i64 high;        // The most that a move dealt with so far may be worth.
        u64 option;      // The move that led here.
        u64 first;       // Its own moves are options_[first..].
        u64 next;        // The next one to look at.
        u64 words;       // Where their keys begin.
        u64 resume;      // How many moves the next round skips; 0 if there is none.
        u64 began;       // The count of positions when it was entered; for Grundy values, where
                         // its values_ begin.
        u32 same_chain;  // The depth of the previous frame with its chain, plus 1.
        u8 visits;
        bool has_tried;  // Whether one of its moves has been searched.
        bool in_full;
        bool has_sign;
    };

    // A table entry.
    struct Record {
        Estimate estimate;
        std::optional<short> rank;
        u8 visits = 0;
    };

    Record decode(const std::optional<TranspositionTable::Entry>& entry) const;
    Record recall(const Option& option) const;
    void remember(const Option& option, const Record& record, u64 positions);

    void start_at(PackedKey position);
    std::optional<Estimate> enter(size_t option, i64 alpha, i64 beta);
    void list_moves(Frame& frame);
    bool sift() override;
    bool settles(Frame& frame, const Option& option, Estimate next, bool is_final);
    bool is_cut(const Frame& frame) const;
    void look_ahead(Frame& frame);
    void sort_moves(const Frame& frame);
    void advance();
    void take(Estimate next);
    void learn(const Frame& frame);
    Estimate leave();
    void pop();
    void unwind_to(size_t depth);
    void look_around();

    u32& chain_of(u64 hash) { return chains_[hash >> 8 & (chains_.size() - 1)]; }
    void refuse_cycle(const Option& option);
    void link_chains();
    int& history_of(const Option& option);

    std::unique_ptr<Space> space_;
    Convention convention_;
    const Tuning& tuning_;
    Crew& crew_;
    Meter& meter_;
    const i64 most_;  // No value is further from 0.
    const bool may_cycle_;

    Buffer<Frame> path_;
    std::optional<Estimate> result_;
    u64 positions_ = 0;
    u64 next_look_ = 0;
    size_t signed_depth_ = 0;
    size_t room_ = 0;
    bool ignores_table_ = false;
    Buffer<u32> chains_;  // The positions of the path by their hashes, to notice a cycle.
    Buffer<i64> values_;  // For Grundy values, one for each move.
    std::vector<i64> scratch_;
    Buffer<int> history_;
};

}  // namespace whowins::solve
