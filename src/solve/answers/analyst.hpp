// From values to moves: a best move, the value of every move, a game of best play.
#pragma once

#include <deque>
#include <span>

#include "rules/eval/interpreter.hpp"
#include "solve/general/sum_search.hpp"
#include "solve/plan/planner.hpp"

namespace whowins::solve {

// All that is on the table.
struct Layout {
    std::vector<Position> parts;  // In the order of their games.
    int turn = 0;                 // That of every partizan part; 0 if no game is partizan.

    auto operator<=>(const Layout&) const = default;
};

// A legal move, and what it does.
struct LegalMove {
    Result result = Result::Continue;
    bool again = false;
    i64 score = 0;
    Layout next;
    size_t game = 0;   // The one moved in.
    size_t part = 0;   // Its index in the layout before the move.
    std::string name;  // With " in " and the part, if the game has several.
};

// Answers questions about any position that play can reach from the start. It keeps the references.
class Analyst {
public:
    Analyst(std::span<const GameInPlay> games, std::unique_ptr<Solver> solver, Goal goal,
            Meter& meter);
    Analyst(const Analyst&) = delete;
    Analyst& operator=(const Analyst&) = delete;

    // The line is cut after `longest_line` moves.
    Answer answer(Wishes wishes, size_t longest_line = SIZE_MAX);

    const Layout& start() const { return start_; }
    size_t games() const { return games_.size(); }
    // As they are written.
    const Program& rules(size_t game) const { return games_[game].job->rules(); }
    Interpreter& interpreter(size_t game) { return interpreters_[game]; }
    bool is_scoring() const { return goal_ == Goal::Score; }
    std::string show(const Layout& layout);
    // See Interpreter::show_boards_as_rows().
    void show_boards_as_rows(bool as_rows);

    // For the player to move, and for the one who makes the move.
    Verdict verdict(const Layout& layout) {
        return verdict_of(solver_->value(layout.parts).value());
    }
    Verdict verdict(const LegalMove& option);
    // The result for the player to move by a `win if`, `lose if` or `draw if` line.
    Result ending(const Layout& layout);
    // The same, or else by being stuck.
    Result result(const Layout& layout);

    struct Listing {
        std::vector<LegalMove> options;
        bool has_more = false;  // Or may have: the walk for the next one was too long.
    };
    // At most `most` moves, after the first `skipped`. Of equal parts, only one is moved in.
    Listing options(const Layout& layout, size_t most, size_t skipped = 0);
    // The legal move that begins with the hint's choices and has this name. It walks no range that
    // the hint gives a value for.
    std::optional<LegalMove> option_named(const Layout& layout, const Hint& hint,
                                          const std::string& name);
    // The first move that keeps the value. Where distances are known, the quickest win or the
    // slowest loss. Nothing if the game is over.
    std::optional<LegalMove> best_option(const Layout& layout);
    // A best move as a person would choose it: it wins at once if it can, and in a lost position it
    // leaves no win in one if it need not. The look for such a move takes a bounded amount of work.
    std::optional<LegalMove> natural_option(const Layout& layout);
    // The position that the move leaves, without the parts in which neither player can move.
    Layout after(const LegalMove& option);

    // Moves that merely keep a win may go round a cycle. After this, best moves lead to the end.
    void need_progress();

private:
    using Visit = FunctionRef<bool(LegalMove&)>;

    Verdict verdict_of(i64 value) const {
        return make_verdict(value, goal_, games_[0].job->options().grundy);
    }
    std::unique_ptr<Solver> make_retrograde_solver();
    LegalMove option_of(const Step& step, const Layout& layout, size_t part);
    // These return false if they were stopped.
    bool each_option_by(const Hint& hint, const Layout& layout, Visit visit);
    bool each_option_in(size_t part, const Layout& layout, Visit visit);
    bool each_option(const Layout& layout, std::optional<size_t> only_part, Visit visit);

    void name_part(LegalMove& option, const Layout& layout);
    std::optional<i64> value_of(const LegalMove& option, bool only_if_known);
    void list_moves(Answer& answer);

    // These are in natural_play.cpp. `outcome` is 1 or -1, for the player to move or for the mover.

    bool surely_outlasts(const Layout& layout, i64 moves);
    bool comes_within(const Layout& layout, int outcome, i64 moves);
    bool comes_within(const LegalMove& option, int outcome, i64 moves);
    std::optional<LegalMove> first_option(const Layout& layout,
                                          FunctionRef<bool(const LegalMove&)> suits);
    i64 distance(const Layout& layout, int outcome);
    std::optional<i64> distance(const LegalMove& option, int outcome);
    std::optional<LegalMove> quickest_option(const Layout& layout, int outcome);
    // `glanced` counts the work of the looks along one line. They get shorter once that is large.
    std::optional<LegalMove> natural_option(const Layout& layout, u64& glanced);
    LegalMove after_glance(const Layout& layout, LegalMove best, int outcome, u64 work);
    bool play_line(Answer& answer, size_t longest);

    std::span<const GameInPlay> games_;
    std::unique_ptr<Solver> solver_;
    Goal goal_;
    Meter& meter_;
    Layout start_;
    std::deque<Interpreter> interpreters_;
    bool partizan_ = false;
    bool may_repeat_ = false;
    bool makes_progress_ = false;
    bool wants_distances_ = false;
    std::unique_ptr<Solver> distances_;  // For distances that a short look ahead does not find.
};

// Equal for layouts that differ only in the order of their parts.
Layout with_sorted_parts(Layout layout);

}  // namespace whowins::solve
