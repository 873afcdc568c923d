#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "solve/solver.hpp"

namespace whowins::tools::stress {

// What the user's program may print, and what that means for the player to move. Letter case,
// blanks around it and a final stop do not matter.
class Vocabulary {
public:
    // The usual words, or those of "WIN,LOSS" or "WIN,LOSS,DRAW". Throws InputError.
    explicit Vocabulary(const std::optional<std::string>& words);

    struct Reading {
        std::optional<i64> number;  // The score or the Grundy value.
        std::set<int> outcomes;     // Otherwise those that it may mean: "no" is a loss or a draw.

        bool agrees_with(const Verdict& verdict) const {
            return number ? *number == verdict.number() : outcomes.contains(verdict.outcome);
        }
        // Such as "a loss or a draw".
        std::string meaning() const;
    };

    // Nothing if it is no answer. Where the game's answer is a number, a number is that one, unless
    // it is one of the user's own words.
    std::optional<Reading> read(std::string_view output, bool has_number) const;

private:
    void add(std::initializer_list<const char*> words, const std::set<int>& outcomes);

    std::map<std::string, std::set<int>> meanings_;
    bool is_usual_;
};

}  // namespace whowins::tools::stress
