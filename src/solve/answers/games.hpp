// What a question is about: one game with its inputs, or a sum of games, in one of which each move
// is made.
#pragma once

#include <deque>
#include <mutex>

#include "rules/input/inputs.hpp"
#include "solve/plan/job.hpp"

namespace whowins::solve {

struct Summand {
    // Copies of one Program are analysed and compiled once.
    Program rules;
    // name=value words. A `turn` among them is that of the whole sum.
    std::vector<std::string> inputs;
};

struct GivenGame {
    Job* job;
    const Inputs* inputs;
};

class Games {
public:
    // Throws InputError if a sum has no sound meaning, or the options or its inputs do not suit it.
    Games(std::vector<Summand> games, JobOptions options, Strategies strategies, Budget& budget);
    Games(const Games&) = delete;
    Games& operator=(const Games&) = delete;

    // Each game, with inputs that have no ranges. Throws InputError.
    std::span<const GivenGame> given();

    // These are for one game, and throw InputError for a sum. The inputs are read when first
    // needed.
    Job& job();
    const Inputs& inputs();
    const Inputs& ranged_inputs();

    // Those of one game, as they were given.
    const std::vector<std::string>& words() const { return words_[0]; }

    std::vector<Fact> facts() const;

private:
    std::optional<i64> read_turn() const;

    Budget& budget_;
    std::deque<Job> jobs_;
    std::vector<Job*> job_of_;
    std::vector<std::vector<std::string>> words_;
    std::vector<Inputs> inputs_;
    std::vector<GivenGame> given_;
    std::optional<Inputs> ranged_;
    std::mutex telling_;
    std::set<std::string> told_;
};

// A sum ends only when a player is stuck in every game. So no game may end the play, except by a
// `lose if` that says no more than that the player has no move there. Throws InputError.
void refuse_endings(const Program& program, bool misere);

// Says in which game of a sum of `count` games an error of `work` arose.
void in_game(size_t game, size_t count, FunctionRef<void()> work);

}  // namespace whowins::solve
