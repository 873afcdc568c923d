#include "rules/eval/move_limit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

// No more than the turns that a walk over these choices takes. A source that is no range counts as
// one value, and one that reads an earlier choice is looked at for that one's first value only.
i128 least_turns(Evaluator& evaluator, std::span<const Choice> choices) {
    if (choices.empty()) return 1;
    const Expr& source = *choices[0].source;
    const int slot = choices[0].variable->slot;
    const std::span<const Choice> later = choices.subspan(1);
    const std::optional<Progression> range = evaluator.progression(source);
    const i128 count = range ? std::min<i128>(range->count, kMaxChoicesWalked + 1) : 1;
    i128 turns = 0;
    evaluator.walk(source, [&](const Value& first) {
        evaluator.local(slot) = first;
        turns = least_turns(evaluator, later);
        return false;
    });
    const bool is_read = std::ranges::any_of(
        later, [&](const Choice& choice) { return choice.source->reads_local(slot); });
    return std::min<i128>(std::max(count * (is_read ? 1 : turns), is_read ? turns : 0),
                          kMaxChoicesWalked + 1);
}

i128 walkable_choices(Interpreter& interpreter, const Position& position) {
    const Program& program = interpreter.program();
    i128 all = 0;
    try {
        if (interpreter.ending(position) != Result::Continue) return 0;
        for (const Move& move : program.moves) {
            all += least_turns(interpreter.evaluator(), move.choices);
            if (all <= kMaxChoicesWalked || move.choices.empty()) continue;
            program.source->fail<LimitError>(
                move.choices[0].source->span,
                fmt::format("the answer is unknown: it needs every move, and the position {} has "
                            "more choices than the limit of {}",
                            interpreter.show(position), show_count(kMaxChoicesWalked)),
                "use smaller inputs, or ask only who wins, without --moves or --grundy");
        }
    } catch (const PlayError&) {
        return 0;  // The walk itself will report it, with its move.
    }
    return all;
}

}  // namespace

void need_walkable_moves(Interpreter& interpreter, const Position& position) {
    walkable_choices(interpreter, position);
}

void need_listable_moves(Interpreter& interpreter, const Position& position, u64 bytes_each) {
    const Budget& budget = interpreter.evaluator().meter().budget();
    const i128 choices = walkable_choices(interpreter, position);
    u64 room = budget.room() / bytes_each;
    if (choices <= room) return;
    // Counting takes no memory, and far less time than valuing the moves.
    if (!interpreter.each_move(position, [&](const Step&) { return room-- > 0; })) {
        throw MemoryError(
            "the answer is unknown: the position has too many moves to list within the memory "
            "limit",
            "use smaller inputs or a larger --memory, or leave --moves out");
    }
}

}  // namespace whowins::rules
