#include "solve/plan/part_moves.hpp"

namespace whowins::solve {

Hint move_in_hand(Interpreter& interpreter, size_t move) {
    Hint found{move, {}};
    for (const Choice& choice : interpreter.program().moves[move].choices)
        found.choices.push_back(interpreter.evaluator().local(choice.variable->slot));
    return found;
}

std::optional<Hint> move_to(Solver& solver, Interpreter& interpreter, const Position& part,
                            i64 wanted) {
    std::vector<Hint> tries = solver.hints({&part, 1}, wanted);
    for (size_t move = 0; move < interpreter.program().moves.size(); ++move)
        tries.push_back({move, {}});
    const auto misses = [&](const Step& step) {
        return solver.value(step.parts).value() != wanted;
    };
    for (const Hint& hint : tries) {
        if (!interpreter.one_move(part, hint.move, hint.choices, misses))
            return move_in_hand(interpreter, hint.move);
    }
    return {};
}

std::vector<Value> choices_in_list(const std::vector<HeapList::Role>& roles,
                                   const std::vector<Value>& own, const Value& heap, i64 index) {
    std::vector<Value> choices;
    choices.reserve(roles.size());
    auto next = own.begin();
    for (const HeapList::Role role : roles)
        choices.push_back(role == HeapList::Role::Own    ? *next++
                          : role == HeapList::Role::Heap ? heap
                                                         : Value(index));
    return choices;
}

}  // namespace whowins::solve
