// A game between a person and perfect play. It knows nothing of terminals, or of text.
#pragma once

#include <array>
#include <set>

#include "solve/answers/analyst.hpp"

namespace whowins::tools::play {

// Player 0 is the one who is to move at the start.
class Session {
public:
    struct Moment {
        Layout layout;
        int player = 0;  // To move; or the one who made a move that ended the game.
        Result result = Result::Continue;  // For that player.
        std::array<i128, 2> points{};
        bool ended_by_move = false;
        bool repeats = false;  // The game has been here before, with the same player to move.
    };

    // It keeps the reference.
    Session(Analyst& analyst, int person);

    const Moment& now() const { return history_.back(); }
    int person() const { return person_; }
    bool is_over() const { return now().result != Result::Continue; }
    // With best play from here on, and with the points so far.
    int outcome_for(int player);
    i128 margin_for(int player);

    // Needs for these two: the game is not over, and the option is one of this position.
    LegalMove best_option();
    void play(const LegalMove& option);

    // Takes the latest move back, whoever made it. False if there is none.
    bool take_back();
    // Goes back to before the person's latest move. False if there is none.
    bool undo();
    void restart();
    void swap_sides() { person_ = 1 - person_; }

private:
    bool circles_alone(const Moment& moment);
    void enter(Moment moment);

    Analyst& analyst_;
    int person_;
    std::vector<Moment> history_;
    std::set<std::pair<Layout, int>> passed_;
};

}  // namespace whowins::tools::play
