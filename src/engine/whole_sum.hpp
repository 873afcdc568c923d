// A game that splits, seen as a game that does not: a position is all the parts on the table.
// Misère play needs this, since the value of a sum does not follow from those of its parts.
//
// The parts are kept sorted, and those with no move are dropped, so that equal sums meet.
#pragma once

#include "engine/position_table.hpp"
#include "lang/program.hpp"

namespace whowins {

class WholeSum final : public Game {
public:
    // Needs: no part can come back.
    WholeSum(Game& parts, const Program& /*program*/, Meter& meter)
        : parts_(parts), meter_(meter), numbers_(meter) {}

    std::string key_for(std::span<const std::string> parts);

    Result expand(Key position, Visit visit) override;
    std::string show(Key position) override;

private:
    using Sum = std::vector<u32>;

    struct Part {
        PositionTable::Record record = 0;
        std::optional<bool> has_move;
        std::optional<std::vector<Sum>> moves;
    };

    u32 number_of(Key part);
    bool has_move(u32 part);
    void list_moves(u32 part);
    static std::string pack(Sum sum);
    static Sum unpack(Key position);

    Game& parts_;
    Meter& meter_;
    PositionTable numbers_;
    std::vector<Part> known_;
};

}  // namespace whowins
