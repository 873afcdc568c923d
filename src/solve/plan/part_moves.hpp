// Moves in one part of a sum, as moves of the whole game.
#pragma once

#include "analysis/parts/heap_list.hpp"
#include "rules/eval/interpreter.hpp"
#include "solve/solver.hpp"

namespace whowins::solve {

// The move that the interpreter is visiting, with all its choices.
Hint move_in_hand(Interpreter& interpreter, size_t move);

// A move of the part that leaves this Grundy value. Both are for the rules of one part.
std::optional<Hint> move_to(Solver& solver, Interpreter& interpreter, const Position& part,
                            i64 wanted);

// The choices of a move in a list, from those of the move in its heap.
std::vector<Value> choices_in_list(const std::vector<HeapList::Role>& roles,
                                   const std::vector<Value>& own, const Value& heap, i64 index);

}  // namespace whowins::solve
