#pragma once

#include <memory>

#include "rules/eval/position.hpp"
#include "solve/plan/job.hpp"

namespace whowins::solve {

// Makes ByteGames of one Job's rules: interpreted at first, and native once the work has been long.
class GameMaker {
public:
    explicit GameMaker(Job& job) : job_(job) {}

    // From any thread. The ByteGame keeps the references.
    std::unique_ptr<ByteGame> make(const Constants& constants, Meter& meter) const;
    bool is_native() const { return module_ != nullptr; }

    // Calls `work` until a call finishes; others are cut off by TrialOver. `drop_games` is called
    // when native code takes over, so that `work` makes its ByteGames anew.
    void run(Meter& meter, FunctionRef<void()> work, FunctionRef<void()> drop_games,
             Job::Outlook outlook = Job::Outlook::Unknown);

private:
    Job& job_;
    std::shared_ptr<const Module> module_;
};

}  // namespace whowins::solve
