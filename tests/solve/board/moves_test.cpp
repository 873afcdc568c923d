// A Board against the interpreter, move for move: a missing move can leave the winner unchanged.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "analysis/unproved.hpp"
#include "random/random_board.hpp"
#include "random/random_code.hpp"
#include "solve/board/player.hpp"
#include "solve/engine/interpreted_game.hpp"
#include "solve/plan/start.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

using Offers = std::set<std::tuple<Result, bool, i64, Position>>;

// Once a move wins, the others do not count.
Offers offers_by_rules(Interpreter& interpreter, const Position& position) {
    if (const Result ending = interpreter.ending(position); ending != Result::Continue)
        return {{ending, true, 0, {}}};
    Offers offers;
    const bool wins = !interpreter.each_move(position, [&](const Step& step) {
        offers.emplace(step.result, step.again, step.score,
                       step.parts.empty() ? Position{} : step.parts[0]);
        return step.result != Result::Win;
    });
    return wins ? Offers{{Result::Win, false, 0, {}}} : offers;
}

// Nothing at a fault.
std::optional<Offers> offers_by_board(const board::Board& board, const board::Words& key) {
    board::Player<0> player(board);
    const board::Board::Side& side = player.side(key.data());
    const u32 first = player.first_test(key.data());
    if (first < side.first_draw) {
        if (side.results[first] == Result::Continue) return {};
        return Offers{{side.results[first], first < side.first_win, 0, {}}};
    }
    Offers offers;
    if (first < side.first_move) offers.emplace(Result::Draw, false, 0, Position{});
    player.each_move(key.data(), [&](u32 move, const u64* next) {
        offers.emplace(Result::Continue, side.moves[move].again, side.moves[move].score,
                       board.unpack(next));
        return true;
    });
    player.count(side.tests, key.data());
    if (!board::each_bit(player.scratch(), side.first_loss, side.end, [](u32) { return false; }))
        offers.emplace(Result::Loss, false, 0, Position{});
    return offers;
}

class BoardMoves : public ::testing::Test {
protected:
    std::string compare(const RandomGame& game) {
        Budget budget;
        Meter meter(budget);
        const Program program = program_of(game.rules);
        rules::Setup setup(program, meter);
        for (const auto& [input, value] : read_inputs(program, game.inputs, false, budget).fixed)
            setup.set(input, value);
        setup.settle([](const ExprPtr&) { return false; });
        std::shared_ptr<const board::Board> board;
        try {
            board = board::make_board(
                program, setup.constants(), setup.start(), {},
                {false, false, false, false, 1'000'000, board::Colouring::CellsAndTurns}, meter);
        } catch (const Unproved&) {
            return {};
        } catch (const board::TooMuchWork&) {
            return {};
        } catch (const LengthError&) {
            return {};
        }
        Interpreter interpreter(program, setup.constants(), meter);
        std::vector<Position> open = {setup.start()};
        for (int round = 0; round < 25; ++round) {
            const Position position = open[(open.size() - 1) - pick(0, 12) % open.size()];
            const std::string where =
                fmt::format("{}\nat {}: ", game.rules, interpreter.show(position));
            const std::optional<board::Words> key = board->pack(position);
            if (!key || board->unpack(key->data()) != position) return where + "it is not packed";
            const std::optional<Offers> found = offers_by_board(*board, *key);
            Offers expected;
            const std::string error =
                error_of([&] { expected = offers_by_rules(interpreter, position); });
            ++(found ? compared_ : error.empty() ? false_alarms_ : faults_);
            if (!found) continue;
            if (!error.empty()) return fmt::format("{}no fault for {}", where, error);
            if (found != expected) return where + "the moves differ";
            for (const auto& [result, again, score, next] : expected) {
                if (result == Result::Continue) open.push_back(next);
            }
        }
        return {};
    }

    int compared_ = 0;
    int faults_ = 0;
    int false_alarms_ = 0;
};

TEST_F(BoardMoves, OfRandomGames) {
    const std::array makers = {random_placing_game, random_moving_game, random_heaps_game,
                               random_general_game, random_subset_game, random_colours_game};
    for_all(600, [&] { return compare(makers.at(pick(0, 5))()); });
    if (test_scale() < 1) return;
    EXPECT_GT(compared_, 6000);
    EXPECT_GT(faults_, 0);
    EXPECT_LT(false_alarms_, compared_ / 50);
}

// Other moves stir a few variables, and one move works something out from them.
TEST_F(BoardMoves, OfRandomCode) {
    struct Variable {
        char letter;
        std::string type;
        std::string start;
        std::string stir;
    };
    const std::vector<Variable> variables = {
        {'i', "int", "2", "xi = k - 1"},
        {'b', "bool", "true", "xb = k > 1"},
        {'s', "str", "'abba'", "xs[k % 3] = 'ab'[k // 2]"},
        {'S', "set", "{-2, 3}", "xS ^= {[0, 3, 1, 70][k]}"},
        {'l', "list", "[3, 1, 2]", "xl[k % 2] = k"},
        {'g', "list[list]", "[[2, 1], [], [5]]", "xg[1] = (xg[1] + [k % 2])[k // 2:][:2]"},
        {'w', "list[str]", "['b', 'ab']", "xw[k % 2] = 'ba'[:k]"},
        {'p', "list[set]", "[{1, 2}, {}]", "xp[k % 2] ^= {k // 2}"},
        {'B', "bag", "[2, 0, 2]", "xB = bag([k, 2, 0][k // 2:])"},
        {'P', "tuple[int, int]", "(1, 0)", "xP = (k % 2, k // 2)"},
        {'q', "list[tuple[int, int]]", "[(2, 1), (0, 3)]", "xq[0] = (k % 2, 1)"},
        {'t', "tuple[int, str, set, list]", "(3, 'ab', {1}, [4])",
         "xt = (k % 2, 'ab', {k // 2}, [4])"},
        {'T', "list[tuple[str, tuple[int, int]]]", "[('b', (1, 1))]",
         "xT[0] = ('ab'[k % 2], (1, 1))"},
    };
    for_all(400, [&] {
        RandomCode code(one_in(4));
        std::string rules;
        std::string stirs;
        for (const Variable& variable : variables) {
            rules +=
                fmt::format("state x{}: {} = {}\n", variable.letter, variable.type, variable.start);
            if (one_in(2)) stirs += fmt::format("move stir(k in 0..3): {}\n", variable.stir);
            code.declare(variable.letter, fmt::format("x{}", variable.letter));
        }
        rules += code.def(one_in(2));
        rules += code.link();
        const Variable& out = variables[pick(0, std::ssize(variables) - 1)];
        rules += fmt::format("state out: {} = {}\n{}move work:\n    let y = x{}\n", out.type,
                             out.start, stirs, out.letter);
        code.declare(out.letter, "y", true);
        rules += one_in(3) ? code.statements(2, 1) + "    out = y\n"
                           : fmt::format("    out = {}\n", code.expression(out.letter, pick(1, 3)));
        return compare({rules, {}, ""});
    });
    if (test_scale() < 1) return;
    EXPECT_GT(compared_, 5000);
    EXPECT_GT(faults_, 30);
    EXPECT_LT(false_alarms_, compared_ / 50);
}

}  // namespace
}  // namespace whowins::testing
