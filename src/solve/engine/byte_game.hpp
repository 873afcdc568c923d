// What the engines know of a game. Interpreted rules and compiled rules both meet it, and write
// the same bytes for a position, so each engine exists once.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/integers.hpp"
#include "solve/runtime/abi.hpp"
#include "whowins/errors.hpp"

namespace whowins::solve {

// A position as bytes.
using Key = std::string_view;
using KeyStep = rt::Step<rt::Bytes>;

inline Key key_of(rt::Bytes bytes) { return {bytes.data, bytes.size}; }
inline rt::Bytes bytes_of(Key key) { return {key.data(), key.size()}; }
inline std::span<const rt::Bytes> parts_of(const KeyStep& step) {
    return {step.parts, static_cast<size_t>(step.count)};
}

// For one thread, and one call at a time.
class ByteGame {
public:
    virtual ~ByteGame() = default;

    // Returns false to stop. The step's bytes last until it returns.
    using Visit = FunctionRef<bool(const KeyStep&)>;
    // How the position ends before any move. If it does not, its legal moves are visited in order.
    // The position's bytes have to last until it returns.
    virtual Result expand(Key position, Visit visit) = 0;

    // For people.
    virtual std::string show(Key position) = 0;
};

// What is asked of a game.
struct Convention {
    Goal goal = Goal::Outcome;
    Result stuck = Result::Loss;

    i64 value_of(Result result) const { return whowins::value_of(result, goal); }
};

// Thrown by an engine that cannot value a position from which play comes back.
struct CycleFound {
    std::vector<std::string> keys;  // Each leads to the next, and the last to the first.
};

// Adds to an error where a search stood. A late position shows why play does not end.
void note_depth(Error& error, u64 depth, size_t position_bytes, FunctionRef<std::string()> show);
inline void note_depth(Error& error, ByteGame& game, Key position, u64 depth) {
    note_depth(error, depth, position.size(), [&] { return game.show(position); });
}

// The value of a move for the mover, from that of the position it leads to. Not for Grundy values.
// Throws PlayError if a score does not fit.
i64 value_of_move(i64 score, bool again, i64 next);

// The least number from 0 up that is not among the options, which it spoils.
i64 least_excluded(std::vector<i64>& options);

}  // namespace whowins::solve
