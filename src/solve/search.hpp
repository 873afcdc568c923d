#pragma once

#include <memory>
#include <span>

#include "engine/engine.hpp"
#include "engine/interpreted_game.hpp"
#include "engine/whole_sum.hpp"
#include "solve/job.hpp"

namespace whowins {

// The general engines, for any game. It begins with the interpreter, turns to native code if the
// work is long, and to retrograde analysis if play goes round.
//
// `parts` is one position, except in a misère sum.
class Search {
public:
    // It keeps the references.
    Search(Job& job, const Constants& constants, Meter& meter);

    i64 value(std::span<const Position> parts, Job::Outlook outlook);
    void find_best(std::span<const Position> parts);
    std::optional<i64> known(std::span<const Position> parts);
    i64 distance(std::span<const Position> parts);

    bool has_distances() const {
        return technique_ == Technique::Retrograde || technique_ == Technique::BottomUp;
    }
    void use_retrograde_analysis();
    // Frees what it has learnt.
    void forget();
    MethodUsed method() const;

private:
    i64 run(std::span<const Position> parts);
    i64 ask_engine(std::span<const Position> parts);
    std::vector<std::string> keys_of(std::span<const Position> parts) const;
    std::string key_for(std::span<const Position> parts);
    [[noreturn]] void refuse_cycle(const CycleFound& cycle);

    Job& job_;
    const Constants& constants_;
    Meter& meter_;
    Technique technique_;
    bool native_ = false;
    std::unique_ptr<Game> game_;
    std::unique_ptr<Engine> cycle_finder_;
    std::unique_ptr<WholeSum> sum_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace whowins
