#pragma once

#include <memory>

#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

struct RationSpent {};

// A game that throws RationSpent after a number of moves. Unlike a time limit, that comes at the
// same point in every run, so the same method answers and names the same move.
class RationedGame final : public ByteGame {
public:
    // It counts `moves` down, and keeps the reference.
    RationedGame(std::shared_ptr<ByteGame> game, i64& moves)
        : game_(std::move(game)), moves_(moves) {}

    Result expand(Key position, Visit visit) override {
        return game_->expand(position, [&](const KeyStep& step) {
            if (--moves_ < 0) throw RationSpent();
            return visit(step);
        });
    }
    std::string show(Key position) override { return game_->show(position); }

private:
    std::shared_ptr<ByteGame> game_;
    i64& moves_;
};

}  // namespace whowins::solve
