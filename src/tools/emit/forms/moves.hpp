// The endings and the moves of a position, as statements. What is done with each move is left to
// the form of the program.
#pragma once

#include <span>
#include "analysis/moves/steps.hpp"
#include "tools/emit/code/writer.hpp"

namespace whowins::tools::emit {

class MoveListener {
public:
    virtual ~MoveListener() = default;

    // The position is over, with this result. The code must return.
    virtual void end(Result result) = 0;
    // Comes between the endings and the moves.
    virtual void begin_moves() = 0;
    // A move ends the game. For a win, the code must return.
    virtual void finish(Result result) = 0;
    // A move leads on, as this Split says.
    virtual void go_on(const Statement& split) = 0;
    // It may write the rest of a move by itself, once the choices are made and the guard has held.
    virtual bool takes_over(const Move& /*move*/) const { return false; }
    virtual void write_rest(std::span<const Statement> /*rest*/) {}
};

void write_moves(Writer& writer, MoveListener& sink);
// Without the endings.
void write_moves(Writer& writer, MoveListener& sink, const std::vector<Move>& moves);

// The values of Script::variables() after a move.
std::vector<ExprPtr> next_position(const Script& script, const Statement& split, const Part& part);
// Calls `visit` for each part; for one that is spread, inside its loop.
void each_part(Writer& writer, const Statement& split, FunctionRef<void(const Part&)> visit);
// Code for each of the values, as the state variables and `turn` hold them.
std::vector<std::string> position_texts(Writer& writer, const std::vector<ExprPtr>& values);

// Code for a position that has these values.
std::string position_of(const Writer& writer, const std::vector<std::string>& values,
                        const char* type = "Position");
// Sets what the helpers take a position to be.
void declare_position(Writer& writer, const std::vector<ExprPtr>& variables,
                      const char* word = "$Position");
// In a program that whowins runs itself, counts a position and lets whowins stop the program.
void count_position(Writer& writer);

// WIN, LOSS or DRAW.
const char* name_of(Result result);

}  // namespace whowins::tools::emit
