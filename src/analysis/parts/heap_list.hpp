// A list, or a bag, in which each move touches one element and only that: a sum of heaps. A heap
// may be of any type.
#pragma once

#include <vector>

#include "rules/lang/program.hpp"

namespace whowins::analysis {

struct HeapList {
    // What a choice of a move in the list's rules stands for.
    enum class Role : u8 { Index, Heap, Own };

    // The rules of one heap, with the same constants and the same moves, less their choices of a
    // heap. The state is the heap and, only if the rules read it, its index; `shown` names them.
    // What `require` says of every element, it says of the
    // heap.
    Program one_heap;
    std::vector<std::vector<Role>> roles;  // For each move, of each choice.
    // Ranges that read no state, and that have to be all the indices of the list.
    std::vector<ExprPtr> index_ranges;
    // The rules end the game when all heaps are 0, and `one_heap` leaves that out. So the sum is
    // the game only if no heap is negative or becomes so, and a heap of 0 has no move.
    bool ends_at_zero = false;
    bool has_losing_moves = false;  // `one_heap` leaves those out.
    bool has_sudden_wins = false;   // A move in one heap may win the whole game.

    bool is_of_ints() const { return one_heap.state[0] == kInt && !has_sudden_wins; }
};

// Throws Unproved. It assumes that no rewrite but fix_unchanged_state() has been made.
HeapList find_heap_list(const Program& program);

}  // namespace whowins::analysis
