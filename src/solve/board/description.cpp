#include "solve/board/description.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace whowins::solve::board {

std::vector<Fact> describe(const Board& board) {
    size_t moves = 0;
    for (const Board::Side& side : board.sides) moves += side.moves.size();
    std::vector<Fact> facts = {
        {"boards",
         fmt::format("play changes {} with few values each, so a position is {}",
                     counted(board.layout.cells(), "cell"), counted(board.packing.bits, "bit"))},
        {"boards", fmt::format("the rules come to {}, which tables test all at once",
                               counted(moves, "move"))}};
    for (const Fact& fact : colour_facts(board.layout)) facts.push_back(fact);
    for (const std::vector<int>& cells : board.symmetries.classes) {
        facts.push_back({"sorted-cells",
                         fmt::format("the rules prove {} cells interchangeable, so they are sorted",
                                     cells.size())});
    }
    if (const size_t count = board.symmetries.permutations.size(); count > 0) {
        facts.push_back(
            {"symmetry",
             fmt::format(
                 "the rules prove a symmetry of order {}, so that many positions share a key",
                 count + 1)});
    }
    if (board.has_parts()) {
        facts.push_back(
            {"parts",
             "moves that can no longer affect each other are in independent parts, whose Grundy "
             "values are added"});
    } else if (board.clears_dead_cells()) {
        facts.push_back({"dead-cells", "a cell that no move can read any more is cleared"});
    }
    return facts;
}

}  // namespace whowins::solve::board
