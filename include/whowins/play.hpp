// Games against perfect play.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whowins/question.hpp"

#pragma GCC visibility push(default)
namespace whowins {

// What is left of the games after these moves, such as "drop(3) drop(3)". A game that has split is
// there once for each part. Points that were scored on the way are not kept. Throws as a Question.
std::vector<Component> after_moves(const std::vector<Component>& games, std::string_view moves,
                                   const Limits& limits = {});

// A game, or a sum of games, played move by move. Player 0 is the one who is to move at the start.
// Each call may throw as those of a Question do. The Question has to outlive it.
class Match {
public:
    explicit Match(Question& question);
    Match(Match&& other) noexcept;
    Match& operator=(Match&& other) noexcept;
    ~Match();

    std::string position() const;
    int player() const;  // The one to move; or the one whose move has ended the game.
    bool is_over() const;
    // 1, 0 or -1 for that player, with best play from here on, and with the points so far.
    int outcome_for(int player);

    // The names of at most so many legal moves.
    std::vector<std::string> moves(std::size_t most = 1000);
    // Nothing if the game is over.
    std::optional<std::string> best_move();
    // Throws InputError unless the text names a legal move.
    void play(std::string_view move);
    // Takes the latest move back. False if there is none.
    bool undo();

private:
    struct Workings;
    std::unique_ptr<Workings> workings_;
};

// The conversation of `whowins play`, with a person as the player 0 or 1. It greets that person at
// once. A flat str or list is shown as a board of `columns` columns, unless that is 0.
class Dialogue {
public:
    Dialogue(Question& question, int person, std::size_t columns, Print print);
    Dialogue(Dialogue&& other) noexcept;
    Dialogue& operator=(Dialogue&& other) noexcept;
    ~Dialogue();

    // False once the person has left. A line that makes no sense gets a reply, not an error.
    bool hear(std::string_view line);

private:
    struct Workings;
    std::unique_ptr<Workings> workings_;
};

}  // namespace whowins
#pragma GCC visibility pop
