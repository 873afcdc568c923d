#pragma once

#include <memory>
#include <span>

#include "solve/engine/engine.hpp"
#include "solve/engine/interpreted_game.hpp"
#include "solve/engine/whole_sum.hpp"

#include "solve/plan/game_maker.hpp"
#include "solve/plan/kernel_plan.hpp"
#include "solve/plan/sorted_game.hpp"

namespace whowins {

class SearchEngine;
namespace board {
struct Board;
}

// The engines that take any game, from the one that starts soonest to the one that goes furthest:
// the plain memo; the rules as a Board, if they can be written out; else the search over compiled
// rules. If play goes round, each stage uses retrograde analysis.
//
// Each stage ends after a count of moves, not a time, so the same one answers in every run. Within
// a stage, the interpreter gives way to native code if the work is long.
//
// `parts` is one position, except in a sum that has no Grundy values.
class Search {
public:
    // It keeps the references.
    Search(Job& job, const Constants& constants, Goal goal, const Demand& demand, Meter& meter);

    i64 value(std::span<const Position> parts, Job::Outlook outlook);
    void find_best(std::span<const Position> parts);
    std::optional<i64> known(std::span<const Position> parts);
    i64 distance(std::span<const Position> parts);

    bool has_distances() const { return is_loopy_ || technique() == Technique::BottomUp; }
    void use_retrograde_analysis();
    // Frees what it has learnt.
    void forget();
    MethodUsed method() const;

private:
    enum class Stage : u8 {
        Plain,    // The method that was asked for, or else the memo.
        Opening,  // The memo, briefly.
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

    i64 run(std::span<const Position> parts, Job::Outlook outlook);
    i64 ask_engine(std::span<const Position> parts);
    void enter(Stage stage);
    void leave_opening(const Position& start);
    void try_board(const Position& start, i64 work, Stage if_too_much);
    void meet_cycle(const CycleFound& cycle);
    std::shared_ptr<ByteGame> make_game(Meter& meter);
    void make_board_engine();
    void make_engine();
    void use(std::unique_ptr<SearchEngine> engine);
    Technique technique() const;
    Tuning tuning() const;
    bool is_general() const { return stage_ == Stage::Trial || stage_ == Stage::General; }
    bool sorts_keys() const { return is_general() && !interchangeable_.is_empty(); }
    void look_for_symmetries();
    void note_search();
    std::vector<std::string> keys_of(std::span<const Position> parts) const;
    std::string key_for(std::span<const Position> parts);

    Job& job_;
    const JobOptions& options_;
    const Constants& constants_;
    const Terms terms_;
    int threads_;
    i64 opening_moves_;
    bool is_watched_;  // By a Forecast. In a table, it is the starts that drift.
    Meter& meter_;
    GameMaker maker_;
    Stage stage_;
    i64 ration_ = kMaxInt;  // The moves that the stage has left.
    bool is_brief_ = false;
    bool is_loopy_ = false;
    std::optional<PlayError> error_;
    Interchangeable interchangeable_;
    std::shared_ptr<const board::Board> board_;
    std::unique_ptr<SumOfParts> sum_;
    std::shared_ptr<ByteGame> game_;
    std::unique_ptr<Engine> engine_;
    SearchEngine* searching_ = nullptr;  // The engine, if it is one.
};

}  // namespace whowins
