// The plain interpreter: what the rules mean.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "rules/eval/evaluator.hpp"

namespace whowins::rules {

// What a legal move does.
struct Step {
    Result result = Result::Continue;
    bool again = false;
    i64 score = 0;
    std::span<const Position> parts;  // One unless it splits; none if it ends the game.
};

// Whether a choice from this source is no real one, as those that unpacking makes.
inline bool has_one_value(const Expr& source) {
    return source.op == Op::ListOf && source.args.size() == 1;
}

// For one thread, and one call at a time. A PlayError from it names the position and the move.
class Interpreter {
public:
    // It keeps all three references.
    Interpreter(const Program& program, const Constants& constants, Meter& meter,
                bool prefix_sums = false)
        : evaluator_(program, constants, meter, prefix_sums) {}

    const Program& program() const { return evaluator_.program(); }
    Evaluator& evaluator() { return evaluator_; }

    // By the `win if`, `lose if` and `draw if` lines.
    Result ending(const Position& position);

    // Returns false to stop.
    using Visit = FunctionRef<bool(const Step&)>;
    // Visits the legal moves in the order of the rules. False if it was stopped.
    bool each_move(const Position& position, Visit visit);
    // Visits the move with this index and these values for its choices, if it is legal. It does not
    // walk ranges, so they may be of any length. Choices past those given are walked, as are those
    // with one value.
    bool one_move(const Position& position, size_t move, std::span<const Value> choices,
                  Visit visit);
    bool is_stuck(const Position& position) {
        return each_move(position, [](const Step&) { return false; });
    }
    // The move that is being visited, such as "pick(3)".
    std::string move_name() { return move_name(move_->choices.size()); }

    // The name of the move with this index and these values for all its choices.
    std::string name_of(size_t move, std::span<const Value> choices);
    // Such as "pool={2,3} need=4". Long values are cut short.
    std::string show(const Position& position);
    // Boards are shown as rows, such as "xo.|..x", until this says to show them as lists.
    void show_boards_as_rows(bool as_rows) { shows_rows_ = as_rows; }
    // See row_filter.hpp.
    void filter_rows(bool does) { filters_rows_ = does; }

private:
    enum class Flow : u8 { Next, Illegal, Done };

    bool each_of(std::span<const Move> moves, const Position& position, Visit visit);
    bool choose(size_t index, Visit visit);
    bool offers(const Expr& source, const Value& value);
    bool play(Visit visit);
    Flow run(std::span<const Statement> block);
    Flow run(const Statement& statement);

    void split(const Statement& statement);
    std::string move_name(size_t choices);

    Evaluator evaluator_;
    const Position* from_ = nullptr;
    const Move* move_ = nullptr;
    std::span<const Value> forced_;
    size_t chosen_ = 0;
    bool shows_rows_ = true;
    bool filters_rows_ = false;

    bool visiting_ = false;
    Position next_;
    std::vector<Position> parts_;
    Step step_;
};

}  // namespace whowins::rules
