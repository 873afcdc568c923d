#pragma once

#include <memory>
#include <span>

#include "solve/engine/interpreted_game.hpp"
#include "solve/engine/whole_sum.hpp"
#include "solve/general/driver.hpp"

#include "solve/board/colours.hpp"
#include "solve/general/game_maker.hpp"
#include "solve/general/sorted_game.hpp"
#include "solve/plan/strategy.hpp"

namespace whowins::solve {

namespace board {
struct Board;
}
namespace regions {
class Regions;
}

// The engines that take any game, from the one that starts soonest to the one that goes furthest:
// the plain memo; sums of regions, if the position falls apart; the rules as a Board, if they can
// be written out; else the search over compiled rules. If play goes round, each stage uses
// retrograde analysis.
//
// Each stage ends after a count of moves, not a time, so the same one answers in every run. Within
// a stage, the interpreter gives way to native code if the work is long.
//
// `parts` is one position, except in a sum that has no Grundy values.
class Search final : public Solver {
public:
    // It keeps the references.
    Search(Job& job, const Constants& constants, Goal goal, const Demand& demand, Meter& meter);

    MethodUsed method() const override;
    std::optional<i64> value(Parts parts) override;
    std::optional<i64> known(Parts parts) override;
    std::optional<size_t> find_best(Parts parts) override;
    std::optional<i64> distance(Parts parts) override;

    void use_retrograde_analysis() { driver_.turn_to(Technique::Retrograde); }

private:
    enum class Stage : u8 {
        Plain,    // The method that was asked for, or else the memo.
        Opening,  // The memo, briefly.
        Regions,
        Board,
        Trial,  // The general search, briefly, before a longer try at a Board.
        General,
        Recheck,  // The memo, briefly, after an error that it may have no need to meet.
    };

    struct SumOfParts {
        SumOfParts(std::shared_ptr<ByteGame> game, const Program& program, Meter& meter)
            : parts(std::move(game)), whole(*parts, program, meter) {}

        std::shared_ptr<ByteGame> parts;
        WholeSum whole;
    };

    i64 run(Parts parts);
    void enter(Stage stage);
    void leave_opening(const Position& start);
    bool try_regions(const Position& start, i64 work);
    void try_board(const Position& start, i64 work, Stage if_too_much);
    std::shared_ptr<ByteGame> make_game(Meter& meter);
    std::shared_ptr<Engine> make_region_engine();
    std::shared_ptr<Engine> make_board_engine();
    std::shared_ptr<Engine> make_stage_engine(Technique technique);
    board::Colouring colouring() const;
    Tuning tuning() const;
    bool is_loopy() const { return driver_.technique() == Technique::Retrograde; }
    bool is_packed() const { return board_ || regions_; }
    bool is_general() const { return stage_ == Stage::Trial || stage_ == Stage::General; }
    bool sorts_keys() const { return is_general() && !interchangeable_.is_empty(); }
    void look_for_symmetries();
    void note_search(const Engine& engine);
    std::string key_for(Parts parts);

    Job& job_;
    const JobOptions& options_;
    const Constants& constants_;
    const Convention convention_;
    int threads_;
    i64 opening_moves_;
    bool is_watched_;  // By a Forecast. In a table, it is the starts that drift.
    Meter& meter_;
    GameMaker maker_;
    Stage stage_;
    i64 ration_ = kMaxInt;  // The moves that the stage has left.
    bool is_brief_ = false;

    std::optional<PlayError> error_;
    Interchangeable interchangeable_;
    std::shared_ptr<const board::Board> board_;
    std::shared_ptr<const regions::Regions> regions_;
    bool has_left_regions_ = false;
    std::unique_ptr<SumOfParts> sum_;
    Driver driver_;
};

}  // namespace whowins::solve
