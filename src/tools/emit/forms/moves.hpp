// The endings and the moves of a position, as statements. What is done with each move is left to
// the form of the program.
#pragma once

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
};

void write_moves(Writer& writer, MoveListener& sink);

// The state variables, and `turn` in a partizan game.
std::vector<ExprPtr> position_variables(const Script& script);
std::vector<ExprPtr> start_position(const Script& script);
// The values of those after a move.
std::vector<ExprPtr> next_position(const Script& script, const Statement& split, const Part& part);
// Calls `visit` for each part; for one that is spread, inside its loop.
void each_part(Writer& writer, const Statement& split, FunctionRef<void(const Part&)> visit);
// Code for each of the values, as the state variables and `turn` hold them.
std::vector<std::string> position_texts(Writer& writer, const std::vector<ExprPtr>& values);

// What `look_up` gives for the start. In a sum of heaps it is called with each heap for the start,
// inside a loop that adds the values.
ExprPtr value_of_start(Writer& writer, FunctionRef<ExprPtr()> look_up);

// WIN, LOSS or DRAW.
const char* name_of(Result result);

}  // namespace whowins::tools::emit
