#include "solve/plan/cycle_error.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace whowins {
namespace {

constexpr size_t kShownOfCycle = 12;

}  // namespace

void refuse_cycle(const Program& program, ByteGame& game, const CycleFound& cycle) {
    PlayError error(program.scoring ? "play can go round a cycle, which a scoring game may not do"
                    : program.splits
                        ? "a part can come back in a cycle, which a game that splits may not allow"
                        : "play can go round a cycle, so the game has no Grundy values",
                    program.scoring || program.splits
                        ? "change the rules so that every move brings the end nearer"
                        : "leave --grundy out: endless play is then a draw");
    const size_t length = cycle.keys.size();
    error.add_note(fmt::format("the cycle, of {}:", counted(length, "move")));
    for (size_t i = 0; i <= length; ++i) {
        if (i < kShownOfCycle || i == length) {
            error.add_note(
                fmt::format("{} {}", i == 0 ? "  " : "->", game.show(cycle.keys[i % length])));
        } else if (i == kShownOfCycle) {
            error.add_note("   ...");
        }
    }
    throw CycleError(error);
}

}  // namespace whowins
