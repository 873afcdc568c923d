// One game, or a sum of games, played by the interpreter. The referee knows what is legal and when
// play is over, and nothing of what is good.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "rules/eval/interpreter.hpp"

namespace whowins::verify {

// A game with its inputs set.
struct Table {
    const Program* program;
    const Constants* constants;
    const Position* start;
};

// The position of one game, or of one part of a game that has split.
struct Piece {
    size_t game = 0;
    Position position;
    std::string text;  // The game and the state, in full. It leaves the turn out.
};

// All that is in play.
struct Situation {
    std::vector<Piece> pieces;  // By game, and then by text.
    int turn = 0;               // Stays 0 unless a game is partizan.
};

// What a legal move does.
struct Played {
    size_t piece = 0;  // The one that it is made in.
    Result result = Result::Continue;
    bool again = false;
    i64 score = 0;
    Situation next;
};

// A visitor may call any member that has no visitor itself.
class Referee {
public:
    // It keeps the Meter, and all that the tables point to.
    Referee(std::span<const Table> tables, Meter& meter);

    const Situation& start() const { return start_; }
    const Program& program(size_t game) const { return walkers_[game].program(); }
    size_t games() const { return walkers_.size(); }
    bool is_partizan() const { return partizan_; }
    Meter& meter() const { return meter_; }

    Piece piece_of(size_t game, const Position& position);
    // Equal only for situations in which play goes on alike.
    std::string text(const Situation& situation) const;

    // For the player to move, by a `win if`, `lose if` or `draw if` line. In a sum there is none:
    // `lose if` only leaves that game without moves.
    Result ending(const Situation& situation);
    // The same, or else by having no move.
    Result result(const Situation& situation);

    Played play(const Situation& situation, size_t piece, const Step& step);

    // Visitors return false to stop, and then so does the call.
    bool each_step(const Piece& piece, Interpreter::Visit visit);
    using Visit = FunctionRef<bool(Played&)>;
    // Equal pieces have the same moves, so only the first of them is moved in.
    bool each_move(const Situation& situation, Visit visit);
    // The legal moves of that name in one piece. There are several only if the rules repeat a name.
    bool each_named(const Situation& situation, size_t piece, std::string_view name, Visit visit);
    // Of the move that is being visited.
    std::string move_name(const Piece& piece) { return walkers_[piece.game].move_name(); }

private:
    bool is_ended(const Piece& piece);
    bool is_dead(size_t game, const Position& position);

    Meter& meter_;
    // An interpreter takes one call at a time, so each game has two: one walks the moves, while
    // the other looks at what they leave.
    std::deque<Interpreter> walkers_;
    std::deque<Interpreter> lookers_;
    bool partizan_ = false;
    Situation start_;
};

// A move, as a certificate spells it: "take(3)", then " in 2" for the second piece if there are
// several, and " #2" for the second legal move of that name.
struct MoveText {
    std::string name;
    size_t piece = 0;
    size_t namesake = 0;

    static MoveText read(std::string_view text);
    std::string text(const Situation& situation) const;
};

}  // namespace whowins::verify
