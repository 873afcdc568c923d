#include <fmt/format.h>

#include "base/text.hpp"
#include "random/pattern.hpp"
#include "random/random_board.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::string random_rows(int most_cells, const std::string& letters) {
    const int height = pick(1, 3);
    const int width = pick(2, most_cells / height);
    std::vector<std::string> rows(height, "'");
    for (std::string& row : rows) {
        for (int column = 0; column < width; ++column)
            row += letters[pick(0, std::ssize(letters) - 1)];
        row += "'";
    }
    return fmt::format(
        "param odd: int\nstate b: list[str] = [{}]\ndef at(r, c) = get(b, r, c, '?')\n"
        "let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)]\n",
        join(rows, ", "));
}

std::string random_steps() {
    return pick_from({"sides", "[(0, 1), (1, 0)]", "[(turn, 1 - turn)]", "[(0, 1 - 2 * turn)]",
                      "[(0, 2), (1, 1), (1, -1)]", "[(1, 2), (0, 1), (-1, 2)]"});
}

// Every group has to touch an open cell, or to stay small.
std::string condition_on_groups() {
    return fmt::format(
        "def w() = len(b[0])\ndef code(p) = b[p // w()][p % w()]\n"
        "def near(p) = {{p + dr * w() + dc for dr, dc in sides if at(p // w() + dr, p % w() + dc) "
        "!= '?'}}\n"
        "move put(r in indices(b), c in indices(b[r]), k in 0..1) if b[r][c] == '.':\n    b[r][c] "
        "= {}\n"
        "    require all({} for own in 'XO' "
        "for group in components({{p for p in 0..len(b) * w() - 1 if code(p) == own}}, near))\n",
        pick_from({"'XO'[turn]", "'XO'[turn]", "'X'", "'XO'[k]"}),
        pick_from({"any(code(q) == '.' for p in group for q in near(p))", "len(group) <= 2",
                   "len(group) != 2 or own == 'O'"}));
}

}  // namespace

RandomGame random_region_game() {
    const std::string move = fmt::format(
        "move go(r in indices(b), c in indices(b[r]), dr, dc in {}){}:\n", random_steps(),
        perhaps(4, {" if c != odd", " if c != odd or at(0, 0) != '.'"}));
    const std::vector<std::pair<std::string, std::string>> kinds = {
        {random_rows(12, "......#"),
         move + "    require at(r, c) == '.' and at(r + dr, c + dc) == '.'\n"
                "    b[r][c] = '#'\n    b[r + dr][c + dc] = '#'\n"},
        {random_rows(9, "XOXO."),
         move + "    require at(r, c) == 'XO'[turn] and at(r + dr, c + dc) == 'OX'[turn]\n"
                "    b[r + dr][c + dc] = b[r][c]\n    b[r][c] = '.'\n"},
        {random_rows(8, "XO.."),
         move +
             "    require at(r, c) == 'XO'[turn] and at(r + dr, c + dc) == '.'\n"
             "    b[r + dr][c + dc] = b[r][c]\n    b[r][c] = " +
             pick_from({"'.'", "'#'"}) + "\n"},
        {random_rows(7, ".....XO"),
         move + "    require at(r, c) == '.' and at(r + dr, c + dc) != 'XO'[turn]\n"
                "    b[r][c] = 'XO'[turn]\n"},
        {random_rows(12, "....#"),
         move + "    require at(r, c) == '.'\n    b[r][c] = '#'\n"
                "    if at(r + dr, c + dc) != '?': b[r + dr][c + dc] = '#'\n"},
        {random_rows(6, "......XO"), condition_on_groups()},
    };
    const auto& [board, moves] = kinds[pick(0, std::ssize(kinds) - 1)];
    return {board + moves, {"odd=" + pick_number(-1, 3)}, "odd=-1..1"};
}

RandomGame random_vertex_game() {
    const std::string near =
        pick_from({"[u - 1, u + 1]", "[u - 3, u - 1, u + 1, u + 3]", "[u - 2, u + 2]"});
    const std::string rest = "left - {v} - " + pick_from({"set(near(v))", "{v + 1}", "{odd}"});
    return {fmt::format("param odd: int\nstate left: set = {{1..{}}}\ndef near(u) = {}\n"
                        "move pick(v in left):\n    {}\n",
                        pick(3, 11), near,
                        one_in(2) ? "left = " + rest : "split *components(" + rest + ", near)"),
            {"odd=" + pick_number(0, 4)},
            "odd=0..2"};
}

RandomGame random_line_game() {
    const std::string line = fmt::format(
        "any(all(mine(x + (i - back) * dx, y + (i - back) * dy) for i in 0..{0}) "
        "for dx, dy in {1} for back in 0..{0})",
        pick(1, 2),
        pick_from({"[(0, 1), (1, 0), (1, 1), (1, -1)]", "[(0, 1), (1, 0)]", "[(1, 1), (1, 0)]"}));
    const std::string sizes = fmt::format("param odd: int\nlet w = {}\nlet h = {}\nstuck draws\n",
                                          pick(2, 3), pick(2, 3));
    const std::string rules =
        one_in(2)
            ? "state columns: list[list[int]] = [[]] * w\n"
              "def mine(x, y) = get(columns, x, y, 2) == turn\n"
              "move drop(x in 0..w-1) if len(columns[x]) < h - (x == odd):\n"
              "    let y = len(columns[x])\n    columns[x] += [turn]\n"
            : "state b: list[list[int]] = [[2] * h] * w\ndef mine(x, y) = get(b, x, y, 2) == turn\n"
              "move put(x in 0..w-1, y in 0..h-1) if b[x][y] == 2 and x * h + y != odd:\n"
              "    b[x][y] = turn\n";
    return {
        sizes + rules + "    win if " + line + "\n", {"odd=" + pick_number(-1, 2)}, "odd=-1..1"};
}

}  // namespace whowins::testing
