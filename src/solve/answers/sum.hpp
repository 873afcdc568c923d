// A question about a sum of games: each move is made in one of them.
#pragma once

#include <deque>
#include <set>

#include "solve/answers/solve.hpp"

namespace whowins {

struct Summand {
    // Copies of one Program are analysed and compiled once.
    Program rules;
    // name=value words. A `turn` among them is that of the whole sum.
    std::vector<std::string> inputs;
};

class Sum {
public:
    // Throws InputError if the sum has no sound meaning, or the inputs or options do not suit it.
    // Needs: there are at least two games.
    Sum(std::vector<Summand> games, JobOptions options, Budget& budget);
    Sum(const Sum&) = delete;
    Sum& operator=(const Sum&) = delete;

    // Throws InputError, LimitError or Cancelled.
    Answer solve(Wishes wishes = {});
    size_t size() const { return job_of_.size(); }
    Job& job(size_t game) const { return *job_of_[game]; }
    const Inputs& inputs(size_t game) const { return inputs_[game]; }
    const JobOptions& options() const { return options_; }
    // See Job::facts().
    std::vector<std::string> facts() const;

private:
    void make_jobs(std::vector<Summand>& games);
    void read_all_inputs(const std::vector<Summand>& games);
    std::optional<i64> read_turn(const std::vector<Summand>& games) const;
    // Says in which game an error of `work` arose.
    void in_game(size_t game, FunctionRef<void()> work) const;

    JobOptions options_;
    Budget& budget_;
    std::deque<Job> jobs_;
    std::vector<Job*> job_of_;
    std::vector<Inputs> inputs_;
    std::vector<std::string> facts_;
    std::mutex telling_;
    std::set<std::string> told_;
};

}  // namespace whowins
