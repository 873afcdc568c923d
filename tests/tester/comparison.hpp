// Puts trials to whowins, and compares what comes back with the judges, errors included.
#pragma once

#include <array>
#include <memory>
#include <string>

#include "random/sum_judge.hpp"
#include "support/layers.hpp"
#include "tester/tally.hpp"
#include "tester/truth.hpp"
#include "tools/emit/batch.hpp"

namespace whowins::testing::tester {

// One of these has run if a search visits other positions without it.
inline constexpr std::array kSearchTunings = {Shortcut::AlphaBeta, Shortcut::TableCuts,
                                              Shortcut::LookAhead, Shortcut::Ordering};

// Backtracking walks the whole tree of play, and so may a search whose table forgets.
inline constexpr double kMaxTree = 3000;

// An emitted program, and what it should print for each of some inputs.
struct Submission {
    Trial trial;
    std::string code;
    std::vector<Batch::Trial> runs;
};

// A complaint is "its kind: details", and empty if nothing is wrong. These must be of one language.
std::string run_programs(const std::vector<Submission>& submissions);

// For the trials of one game, which share its judges.
class Comparison {
public:
    explicit Comparison(Tally& tally) : tally_(tally) {}

    // Returns a complaint. An emitted program is not run yet: see take_submissions().
    std::string check(const Trial& trial);
    std::vector<Submission> take_submissions() { return std::exchange(submissions_, {}); }

private:
    std::string check_solve(const Trial& trial);
    std::string check_answer(const Trial& trial, Truth& truth, const Answer& answer);
    std::string check_error(Truth& truth, const Error& error);
    std::string check_sum(const Trial& trial);
    std::string check_table(const Trial& trial);
    std::string check_law(const Trial& trial);
    std::string check_program(const Trial& trial);
    // Counts what ran, and complains if that is not what the game was made for.
    std::string check_signs(const Trial& trial, const std::set<std::string>& signs);
    void compare_work(const Trial& trial, u64 positions);
    // Those that differ from the trial's own only in the inputs that it leaves free.
    std::vector<Truth*> free_starts(const Trial& trial, const Words& given);

    Tally& tally_;
    Truths truths_;
    std::unique_ptr<SumJudge> sum_judge_;
    std::optional<u64> plain_positions_;  // Of a search with every shortcut, on one thread.
    bool has_no_law_ = false;
    std::vector<Submission> submissions_;
};

// A trial that has no answer by then counts as hung.
Limits limits_of(const Trial& trial);
std::string describe(const std::optional<Verdict>& verdict);

}  // namespace whowins::testing::tester
