// Treblecross: a game that splits, solved by Grundy values.
//
// Both players put crosses into a row of cells, and the first to make three in a row wins. A cross
// within two cells of another hands over that win, so a sensible move uses up two more cells on
// each side, and leaves two rows that no longer affect each other.
#include <algorithm>
#include <iostream>
#include <whowins/whowins.hpp>

namespace {

struct Treblecross {
    using Position = int;  // The length of a row.
    static constexpr bool splits = true;

    static void moves(int cells, whowins::Moves<Treblecross>& moves) {
        for (int cell = 0; cell < cells; ++cell)
            moves.split({std::max(cell - 2, 0), std::max(cells - cell - 3, 0)});
    }
};

}  // namespace

int main() {
    whowins::GameSolver solver(Treblecross{});
    std::cout << "The first player loses on rows of";
    for (int cells = 3; cells <= 100; ++cells) {
        if (solver.value(cells).outcome < 0) std::cout << ' ' << cells;
    }
    std::cout << " cells, and wins on 100 by cell " << solver.best_move(100)->index << ".\n";
}
