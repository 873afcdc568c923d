// Several games side by side, as one ByteGame. A move is made in one of them, and a player who can
// move in none is stuck. A game that is over by an ending offers no move.
//
//   key   | turn, if any game is partizan | length, key | length, key | ... | key of the last |
//
// The games' keys are kept without their turns. If those mean the same to every instance, so does
// the key of the sum.
#pragma once

#include <memory>

#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

class SumGame final : public ByteGame {
public:
    struct Member {
        // What `game` refers to, if it is not kept elsewhere.
        std::unique_ptr<ByteGame> inner;
        // It assumes that each move leaves one part, so a game that splits is wrapped in a
        // WholeSum.
        std::unique_ptr<ByteGame> game;
        bool partizan = false;
    };

    SumGame(std::vector<Member> members, Meter& meter);

    const Member& member(size_t index) const { return members_[index]; }
    // From a key for each member. The turns in those do not matter.
    std::string key_for(std::span<const std::string> keys, int turn);

    Result expand(Key position, Visit visit) override;
    std::string show(Key position) override;

private:
    // Takes the member's key off the front of `rest`, and gives it without its turn.
    Key take(size_t member, Key& rest) const;
    void put(size_t member, Key key);

    std::vector<Member> members_;
    Meter& meter_;
    bool partizan_ = false;
    std::string member_key_;
    Buffer<char> next_;
};

}  // namespace whowins::solve
