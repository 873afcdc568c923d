// The values of combinatorial games: canonical forms in normal play, and misère quotients.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace whowins {

namespace detail {
struct Access;
}

// A fraction whose denominator is a power of two.
struct Fraction {
    std::string text;   // Exact, such as "-3/4".
    double number = 0;  // The nearest double.

    bool operator==(const Fraction&) const = default;
};

struct WallPoint {
    Fraction temperature;
    Fraction value;
};

// The corners of each wall, from the temperature -1 up to the foot of the mast.
struct Thermograph {
    std::vector<WallPoint> left;
    std::vector<WallPoint> right;
};

inline constexpr std::size_t kLongestValueText = std::size_t{1} << 20;

// The canonical form of a short game in normal play. Left, who has turn 0, likes positive values.
// It never changes, so threads may share it, and a copy is cheap. Its calls may throw LimitError.
class GameValue {
public:
    GameValue();  // The game 0.
    // Reads such as "1/2", "^*", "+-1", "{2|0||-1}" or "1+*2". Throws InputError.
    static GameValue parse(std::string_view text);

    // In the notation of CGSuite. Nothing if it has more than `most` characters.
    std::optional<std::string> text(std::size_t most = kLongestValueText) const;
    // For people: a text of more than `most` characters is cut, and followed by its size.
    std::string brief(std::size_t most = 1000) const;

    GameValue operator+(const GameValue& other) const;
    GameValue operator-(const GameValue& other) const { return *this + -other; }
    GameValue operator-() const;
    // Games that are confused with each other are unordered.
    std::partial_ordering operator<=>(const GameValue& other) const;
    bool operator==(const GameValue& other) const { return (*this <=> other) == 0; }

    // 'L' or 'R' if Left or Right wins whoever begins; else 'N' or 'P' if the next or the previous
    // player wins.
    char outcome_class() const;
    Fraction left_stop() const;
    Fraction right_stop() const;
    Fraction mean() const;
    // That of an integer is -1, and that of another number is -1 / its denominator.
    Fraction temperature() const;
    Thermograph thermograph() const;
    std::int64_t birthday() const;
    // Nothing unless the game is all-small.
    std::optional<GameValue> atomic_weight() const;
    std::vector<GameValue> left_options() const;
    std::vector<GameValue> right_options() const;

private:
    friend struct detail::Access;
    struct Workings;
    explicit GameValue(Workings workings);

    std::shared_ptr<const Workings> workings_;
};

// A move of either player, and the value of the position that it leaves.
struct ValuedOption {
    std::string name;
    std::size_t game = 0;  // In a sum, the index of the game that it is made in.
    int player = 0;        // 0 for Left, and 1 for Right.
    GameValue value;
    bool dominated = false;   // Another move of that player leaves a better value.
    bool reversible = false;  // It has a reply that leaves the mover no better off than before.
};

struct Valuation {
    std::vector<std::string> games;  // The names of those in a sum; empty for one game.
    std::string start;
    GameValue value;
    std::optional<GameValue> atomic_weight;
    std::vector<ValuedOption> moves;  // If they were wished for. Left's come first.
};

struct ValueRow {
    std::uint64_t index = 0;
    std::vector<std::int64_t> inputs;  // Of each range, in the order given. A bool is 0 or 1.
    std::optional<GameValue> value;    // None if the inputs break a `require` line.
};

// The sums of the heaps up to `largest`, less the differences that no such sum can show in misère
// play. They form a commutative monoid.
struct Quotient {
    struct Generator {
        std::string name;   // "a", "b", ...
        std::int64_t heap;  // The first heap that maps to it.
    };

    std::vector<Generator> generators;
    // Each word is written as "1", "a" or "ab^2". The first element is the identity.
    std::vector<std::string> elements;
    // The first word of each equals the second, which is an element. They define the monoid.
    std::vector<std::pair<std::string, std::string>> relations;
    // Indices of `elements`: those of the sums that the player to move loses, and that of each heap
    // from 0 to `largest`.
    std::vector<std::size_t> p_portion;
    std::vector<std::size_t> heaps;
    std::int64_t largest = 0;

    // If the periodicity theorem closes it, it is the quotient of all heaps, and from the heap
    // `preperiod`, which is at least 1, their map has this period. Else it is partial.
    std::optional<std::int64_t> period;
    std::optional<std::int64_t> preperiod;
    std::string why_partial;   // A clause; empty if it is closed.
    bool falls_short = false;  // A limit ended it before the largest heap that was asked for.
};

}  // namespace whowins
#pragma GCC visibility pop
