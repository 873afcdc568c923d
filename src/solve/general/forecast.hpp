// Foresees that play will not end within the memory limit, long before the memory is full.
//
// It watches how far each number of the position has come from the start. A number drifts if that
// distance has grown at a steady pace while the work doubled three times. What could stop it is one
// of the numbers that the rules and the inputs mention: the landmarks. If every number that drifts
// has left all landmarks behind, play runs away. If the next one is so far ahead that the positions
// on the way cannot fit, the game is too large.
//
// That is a forecast, not a proof, so all it can lead to is "unknown".
#pragma once

#include <memory>

#include "base/budget.hpp"
#include "rules/eval/position.hpp"
#include "rules/lang/program.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

// The sizes of the numbers that the rules and the inputs mention, and their distances from the
// numbers of the start.
std::vector<double> landmarks_of(const Program& program, const Constants& constants,
                                 const Position& start, Meter& meter);

class Forecast {
public:
    // The first look is after `first_work`. Each step of play takes at least `bytes_per_step`.
    Forecast(const Position& start, u64 first_work, u64 bytes_per_step, Meter& meter);

    // Counts one step of play. True if its position should be handed to see().
    bool counts(u64 work) {
        ++steps_;
        work_ += work;
        return work_ >= next_sample_;
    }
    // Throws LimitError. `landmarks` is called only once something drifts, and `show` for the
    // error.
    void see(const Position& position, FunctionRef<std::vector<double>()> landmarks,
             FunctionRef<std::string()> show);

private:
    struct Track {
        double start = 0;
        double distance = 0;  // The greatest so far.
        double earlier = 0;   // The same when the work was half as much.
        int steady_rounds = 0;
    };

    void judge(const std::vector<double>& landmarks, FunctionRef<std::string()> show) const;

    std::vector<Track> tracks_;
    u64 bytes_per_step_;
    Meter& meter_;
    u64 steps_ = 0;
    u64 work_ = 0;
    u64 next_look_;
    u64 next_sample_;
};

// The game, under a Forecast from its first position on. It keeps the references.
std::shared_ptr<ByteGame> with_forecast(std::shared_ptr<ByteGame> game, const Program& program,
                                        const Constants& constants, Meter& meter);

}  // namespace whowins::solve
