// A position that falls into independent parts, although the rules do not split it.
#pragma once

#include "analysis/parts/heap_list.hpp"

namespace whowins::analysis {

// The parts that have the same rules.
struct PartKind {
    // They have the game's constants, and their state is that of one part.
    Program rules;
    // Over the state of the whole game, with the locals and the defs of `rules`.
    std::vector<Part> parts;

    // How a move in a part is made in the whole game.
    struct Origin {
        std::vector<size_t> moves;                       // The index of each.
        std::vector<std::vector<HeapList::Role>> roles;  // In a list.
        bool is_gap = false;  // Then the last choice counts from where the gap begins.
    };
    std::vector<Origin> origins = {};  // For each of `parts`.
};

struct Decomposition {
    std::vector<PartKind> kinds;
    // A move in one part may win the whole game. A part that has such a move has no Grundy value,
    // and to leave one loses.
    bool has_sudden_wins = false;
    std::string reason;  // Why the parts are independent, as a clause.
};

// For normal play. These throw Unproved, and assume that no rewrite but fix_unchanged_state() has
// been made.
Decomposition find_parts(const Program& program);
Decomposition sum_of_heaps(const HeapList& list, const Type& whole);
// The runs of free cells in a row, as heaps.
Decomposition find_gaps(const Program& program);

// One kind for all. If there were several, its first state variable tells them apart.
PartKind merged(const Decomposition& sum);
// From the state of such a part, the values that its own kind has.
std::vector<ExprPtr> values_of_kind(const Decomposition& sum, size_t kind,
                                    const std::vector<ExprPtr>& state);

}  // namespace whowins::analysis
