// Small random games, inside a property. Most are shaped like what some kernel looks for, in many
// wordings, and some of them just miss it.
#pragma once

#include <string>
#include <vector>

namespace whowins::testing {

struct RandomGame {
    std::string rules;
    std::vector<std::string> inputs;
    // An input that may take the place of the last one, to make a table.
    std::string range;
    // Other starts, often much larger ones. Each names the same inputs in the same order.
    std::vector<std::vector<std::string>> more = {};
    // The name of a shortcut that has to run, or of one that must not; and whether that is said of
    // the Grundy value.
    std::string triggers = {};
    std::string misses = {};
    bool grundy = false;
    bool is_of_program = false;  // It is said of `emit`, and not of `solve`.
};

// Any construct of the language, over state of any type.
RandomGame random_free_game();
// Narrower: a few moves lead to the same position, and most games fit a board.
RandomGame random_general_game();
// The input `which` picks a piece of code, which wins if it does what it does in the interpreter.
// So one compilation serves many pieces.
RandomGame random_code_game();
// It says which shortcut it triggers, or just misses.
RandomGame random_hit();
RandomGame random_near_miss();
// The same for the shortcuts of programs.
RandomGame random_program_hit();
RandomGame random_program_near_miss();

RandomGame random_subset_game();
// Most of these fit the bit mask of an emitted program.
RandomGame random_pool_game();
RandomGame random_number_game();
RandomGame random_step_game();
// Most of these fit the sieve of an emitted program.
RandomGame random_sieve_game();
RandomGame random_list_game();
RandomGame random_splitting_game();
RandomGame random_one_heap();
RandomGame random_heap_list();
RandomGame random_fixed_state_game();
RandomGame random_hoisting_game();
RandomGame random_lawful_heap();
RandomGame random_lawful_pair();
RandomGame random_lawful_count();
RandomGame random_lawful_list();

// Ints or bools that read only the position, which has a list `xs` and an int `n`. Many can fail.
std::vector<std::string> values_of_position();

}  // namespace whowins::testing
