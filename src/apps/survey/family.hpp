// The FAMILY of a command line: its games, one after another, and never all in memory.
#pragma once

#include <functional>

#include "apps/survey/plan.hpp"
#include "whowins/limits.hpp"

namespace whowins::apps::survey {

inline constexpr u64 kMaxGames = u64{1} << 40;

struct GameFamily {
    Subject subject;
    i128 size = 0;
    // The name of the next game. It may be called `size` times.
    std::function<std::string()> next;
    // From a range over the size of the game itself, as in n=0..200.
    std::optional<i64> bound = {};
};

// The Subject gets `grundy` and `misere` from the options. Throws InputError or LimitError.
GameFamily read_family(const std::string& word, const std::vector<std::string>& inputs,
                       const Options& options, const Limits& limits);

// These take what follows "octal:" and "subtract:". A size past kMaxGames may be too small.
GameFamily octal_family(const std::string& codes);
GameFamily subtraction_family(const std::string& amounts, std::vector<i64> sizes);

}  // namespace whowins::apps::survey
