#pragma once

#include <memory>
#include <optional>

#include "base/budget.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

// Values the positions of one game, and keeps what it has learnt from one question to the next.
// After it has thrown, it is good for nothing more.
class Engine {
public:
    virtual ~Engine() = default;

    virtual i64 value(Key position) = 0;
    // After value(p) and this, enough of p's moves have known values to show a best one.
    virtual void find_best(Key /*position*/) {}
    // The value if it takes no more work.
    virtual std::optional<i64> known(Key position) = 0;
    // In a game with cycles, a number that the winner can lower with each move and the loser
    // cannot help lowering. 0 from an engine that handles no cycles.
    virtual i64 distance(Key /*position*/) { return 0; }
};

// Each keeps its references. The first three throw CycleFound at any cycle that they meet; the
// last does so only for scores and Grundy values.
std::unique_ptr<Engine> make_backtracker(ByteGame& game, Convention convention, Meter& meter);
std::unique_ptr<Engine> make_memo_search(ByteGame& game, Convention convention, Meter& meter);
std::unique_ptr<Engine> make_deep_memo(ByteGame& game, Convention convention, Meter& meter);
std::unique_ptr<Engine> make_bottom_up(ByteGame& game, Convention convention, Meter& meter);

}  // namespace whowins::solve
