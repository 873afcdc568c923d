// What a survey is asked, and what it records of a game.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/integers.hpp"
#include "whowins/options.hpp"

namespace whowins::apps::survey {

inline constexpr i64 kDefaultBound = 100'000;
inline constexpr i64 kMaxBound = i64{1} << 32;
// For a game that has no table of heaps, unless the user says.
inline constexpr double kDefaultGameSeconds = 20;

// What the games of one database have in common.
struct Subject {
    std::string kind;  // "octal", "subtract" or "rules".
    bool grundy = false;
    bool misere = false;
    // The rest is for "rules", where a game is named by its numbers, as in "m=3 k=2".
    std::string name = {};
    std::string rules = {};
    std::vector<std::string> numbers = {};  // The names of those inputs, in the order declared.
    std::vector<std::string> others = {};   // The other inputs that are given, as name=value.

    bool has_rules() const { return kind == "rules"; }
};

// How much a game is given. A limit that is not there does not apply.
struct Effort {
    std::optional<i64> bound;  // The last index of its table.
    std::optional<double> seconds;
    std::optional<i64> bytes;
};

struct Plan {
    Subject subject;
    Effort effort;    // It has a bound. Its bytes are for all the workers of a machine.
    Options options;  // Only the method, the shortcuts and `eager` count.
};

enum class Status : u8 { Proved, Conjecture, None, Limit, Error, Refused };
inline constexpr std::array<std::string_view, 6> kStatusNames = {"proved", "conjecture", "none",
                                                                 "limit",  "error",      "refused"};

// A row of the table `games`; docs/survey.md describes the columns.
struct Row {
    std::string game;
    Status status = Status::None;
    std::string law = {};
    std::optional<i64> period = {};
    std::optional<i64> preperiod = {};
    std::optional<i64> looked = {};
    std::string basis = {};
    std::string problem = {};
    Effort stopped_at = {};  // The limits that kept it from going further.
};

}  // namespace whowins::apps::survey
