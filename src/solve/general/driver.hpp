// Runs an engine on a game, and changes it for another when it cannot go on. One game, a sum of
// games and a game that is written in C++ all go through it.
#pragma once

#include <functional>

#include "rules/lang/program.hpp"
#include "solve/engine/engine.hpp"
#include "solve/plan/options.hpp"
#include "whowins/answers.hpp"

namespace whowins::solve {

// Search, Backtrack, BottomUp or Memo: what the options ask for until play is seen to go round.
Technique first_technique(const JobOptions& options);

// It may be called from any thread. All the games that it makes agree on their keys.
using MakeGame = std::function<std::shared_ptr<ByteGame>(Meter&)>;

// For Search, Backtrack, BottomUp, Retrograde or Memo.
std::shared_ptr<Engine> make_engine(Technique technique, const MakeGame& make_game,
                                    Convention convention, const Tuning& tuning, Meter& meter);

class Driver {
public:
    using MakeEngine = std::function<std::shared_ptr<Engine>(Technique)>;

    // Where endless play is no draw, CycleFound is left to the caller.
    Driver(Technique first, bool endless_play_draws, MakeEngine make)
        : technique_(first), endless_play_draws_(endless_play_draws), make_(std::move(make)) {}

    // Runs `work` until it ends. After a cycle it runs again on retrograde analysis, and after a
    // path that is too long for search, on the memo. An engine that has thrown is dropped.
    void run(FunctionRef<void(Engine&)> work);

    Technique technique() const { return technique_; }
    // Drops the engine. The next one is of this kind.
    void turn_to(Technique technique) {
        technique_ = technique;
        engine_.reset();
    }
    void forget() { engine_.reset(); }

    // Null until it has run, and after forget().
    Engine* engine() const { return engine_.get(); }
    bool has_distances() const {
        return technique_ == Technique::Retrograde || technique_ == Technique::BottomUp;
    }

private:
    Technique technique_;
    bool endless_play_draws_;
    MakeEngine make_;
    std::shared_ptr<Engine> engine_;
};

// Play can go round a cycle, where the rules or the question do not allow one.
class CycleError : public PlayError {
public:
    explicit CycleError(const PlayError& error) : PlayError(error) {}
};

// Throws a CycleError that shows the cycle, whose keys are those of `game`.
[[noreturn]] void refuse_cycle(const Program& program, ByteGame& game, const CycleFound& cycle);

}  // namespace whowins::solve
