#pragma once

#include "rules/lang/program.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins {

// Play can go round a cycle, where the rules or the question do not allow one.
class CycleError : public PlayError {
public:
    explicit CycleError(const PlayError& error) : PlayError(error) {}
};

// Throws a CycleError that shows the cycle, whose keys are those of `game`.
[[noreturn]] void refuse_cycle(const Program& program, ByteGame& game, const CycleFound& cycle);

}  // namespace whowins
