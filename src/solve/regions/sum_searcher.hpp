// One thread's search over the sums of regions of a partizan game.
//
// A small region is replaced by its canonical form, which has no dominated moves and is the same
// for all equal regions. What counts as small is steered so that finding forms takes about an
// eighth of the work. After each move the whole sum is negated, so it is always Left who moves, and
// a position shares its entry with its negative.
#pragma once

#include "solve/regions/form_sums.hpp"
#include "solve/regions/region_valuer.hpp"

namespace whowins::solve::regions {

// How much Right likes to leave this region to Left: more for moves of his own, and less for her
// moves and for its size.
int rank_of_region(const Regions& regions, const u64* key, Piece piece);

class SumSearcher {
public:
    // It keeps the references.
    SumSearcher(const Regions& regions, std::shared_ptr<FormStore> store, const Tuning& tuning,
                Crew& crew, u32 order, Meter& meter);

    // Whether Left wins the sum with this index by moving first. Throws AllowanceSpent after so
    // many positions, and RegionsFail.
    bool left_wins(const Sums& sums, size_t sum, u64 positions);

private:
    // A position. Its large regions are the sum with its own index in `large_`.
    struct Node {
        u64 hash;
        u32 key;  // In words_.
        u32 width;
        u32 first_form;
        u32 forms;
    };

    struct Candidate {
        int rank;
        u32 node;
    };

    // A region of the position that is being made.
    struct Large {
        const u64* key;
        Piece piece;
    };

    PackedKey key_of(size_t node) const { return {&words_[nodes_[node].key], nodes_[node].width}; }
    std::span<const Form> forms_of(size_t node) const {
        return {small_.data() + nodes_[node].first_form, nodes_[node].forms};
    }
    void cut_to(size_t nodes);

    void begin_node(size_t parent, size_t without_piece, size_t without_form);
    void add_pieces(size_t sum, int sign);
    std::optional<Form> small_form(PackedKey key, u32 cells);
    void end_node();

    std::optional<bool> known(size_t node);
    bool wins(size_t node, size_t depth);
    std::optional<bool> by_outcome_classes(size_t node, size_t depth);
    void add_children(size_t node);
    int rank_of(size_t node);
    bool has_winning_move(size_t node, size_t depth);
    void steer();

    const Regions& regions_;
    const Tuning& tuning_;
    Crew& crew_;
    Meter& meter_;
    RegionValuer valuer_;
    CanonicalForms& forms_;
    FormSums form_sums_;

    Buffer<Node> nodes_;
    Sums large_;
    Buffer<Form> small_;
    Buffer<u64> words_;
    std::vector<Candidate> candidates_;

    Sums moves_;
    std::vector<Large> new_large_;
    std::vector<Form> new_small_;
    std::vector<u32> halves_;

    u32 most_small_cells_;
    u32 most_valued_cells_;  // The most that it has ever been.
    u64 work_before_;
    u64 work_on_forms_ = 0;
    u64 positions_ = 0;
    u64 last_position_ = 0;
};

}  // namespace whowins::solve::regions
