// Dots and Boxes: a scoring game with extra turns, whose position is one word.
//
// A move draws a line between two dots. It scores each box that it closes, and if there is one,
// the same player moves again.
#include <cstdint>
#include <iostream>
#include <vector>
#include <whowins/whowins.hpp>

namespace {

class DotsAndBoxes {
public:
    using Position = std::uint64_t;  // A bit for each line that is drawn.
    static constexpr bool scoring = true;

    DotsAndBoxes(int rows, int columns) : lines_(2 * rows * columns + rows + columns) {
        const int flat_lines = (rows + 1) * columns;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const int top = row * columns + column;
                const int left = flat_lines + row * (columns + 1) + column;
                boxes_.push_back(bit(top) | bit(top + columns) | bit(left) | bit(left + 1));
            }
        }
    }

    void moves(Position drawn, whowins::Moves<DotsAndBoxes>& moves) const {
        for (int line = 0; line < lines_; ++line) {
            if ((drawn & bit(line)) != 0) continue;
            int closed = 0;
            for (const Position box : boxes_) closed += (box & ~drawn) == bit(line) ? 1 : 0;
            moves.to(drawn | bit(line), {.points = closed, .again = closed > 0});
        }
    }

private:
    static Position bit(int line) { return Position{1} << line; }

    int lines_;
    std::vector<Position> boxes_;
};

static_assert(whowins::Game<DotsAndBoxes>);

}  // namespace

int main() {
    for (const int columns : {1, 2, 3}) {
        whowins::GameSolver solver(DotsAndBoxes(2, columns));
        std::cout << "2 by " << columns << " boxes: the first player ends "
                  << solver.value(0).number() << " ahead, by line " << solver.best_move(0)->index
                  << '\n';
    }
}
