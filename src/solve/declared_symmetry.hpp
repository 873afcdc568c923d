// The `symmetry` lines of the rules. They are the user's word, so they are tested before they are
// used, and an answer that used them says so.
#pragma once

#include <memory>

#include "solve/game_maker.hpp"

namespace whowins {

class DeclaredSymmetry {
public:
    // Tests them along some random games from the start: by the plain solver where the position is
    // small enough, and everywhere by whether a position and its image have the same moves. Throws
    // InputError if one changes a value. It keeps the references.
    DeclaredSymmetry(Job& job, const Constants& constants, const Position& start, Meter& meter);

    // How many positions bore them out.
    u64 positions_tested() const { return tested_; }
    // Whether the moves were the same everywhere, so that distances are kept too.
    bool keeps_moves() const { return keeps_moves_; }

    // From now on they run as native code, if there is a compiler.
    void compile();
    // The game, with each position that a move leaves replaced by the least of its images.
    std::shared_ptr<ByteGame> applied_to(std::shared_ptr<ByteGame> game, Meter& meter) const;
    std::string least_image(Key position);

private:
    void test(const Position& start);

    Job& job_;
    const Constants& constants_;
    Meter& meter_;
    Job images_;  // The symmetries as the moves of a game.
    GameMaker maker_;
    std::shared_ptr<ByteGame> own_images_;
    u64 tested_ = 0;
    bool keeps_moves_ = true;
};

}  // namespace whowins
