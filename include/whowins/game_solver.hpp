// Solves a game that is written in C++.
#pragma once

#include "whowins/game.hpp"

namespace whowins {

// A move, valued for the player who makes it; but a Grundy value is that of what it leaves.
template <class Position>
struct GameMove {
    std::size_t index = 0;  // Among the moves of the position, in the order that the Game gives.
    std::vector<Position> next;  // One position; none if it ends the game; any number of a split.
    Effect effect;
    Outcome ending = Outcome::None;
    Verdict verdict;
};

namespace detail {

template <class G>
class Adapter final : public RawGame {
public:
    explicit Adapter(G given) : game(std::move(given)) {
        if constexpr (requires { game.stuck; }) stuck = game.stuck;
        if constexpr (requires { game.scoring; }) scoring = game.scoring;
        if constexpr (requires { game.splits; }) splits = game.splits;
    }

    Outcome expand(std::string_view bytes, RawSink& sink) const override {
        if constexpr (Game<G>) {
            const typename G::Position position = position_of(game, bytes);
            if constexpr (HasEnding<G>) {
                if (const Outcome ending = game.ending(position); ending != Outcome::None)
                    return ending;
            }
            Moves<G> moves(game, sink);
            game.moves(position, moves);
        }
        return Outcome::None;
    }

    std::string show([[maybe_unused]] std::string_view bytes) const override {
        if constexpr (Game<G> && HasShow<G>) {
            return game.show(position_of(game, bytes));
        } else {
            return "a position (give the Game a 'show' to see it)";
        }
    }

    const G game;
};

// These two stand in for what a faulty Game lacks, so that the error of explain() stays alone.
struct Anything {
    Anything() = default;
    template <class T>
    Anything(const T& /*ignored*/) {}
};
template <class G>
struct PositionOf : std::type_identity<Anything> {};
template <HasPosition G>
struct PositionOf<G> : std::type_identity<typename G::Position> {};

}  // namespace detail

// It keeps what it has learnt from one call to the next, and the limits hold for all calls
// together. Each may throw InputError, LimitError, Cancelled, or what the Game throws; the solver
// can be asked again after that. One thread at a time may use it.
template <class G>
class GameSolver {
    static_assert(detail::explain<G>());

public:
    using Position = typename detail::PositionOf<G>::type;

    // Of the options, `method`, `grundy`, `misere` and `without` count.
    explicit GameSolver(G game, const Options& options = {}, Limits limits = {})
        : raw_(std::make_unique<detail::Adapter<G>>(std::move(game)), options, std::move(limits)) {}

    // For the player to move.
    Verdict value(const Position& position) { return raw_.value(bytes_of(position)); }

    // In a lost position too. None if the game is over.
    std::optional<GameMove<Position>> best_move(const Position& position) {
        const std::optional<detail::RawChoice> best = raw_.best_move(bytes_of(position));
        if (!best) return {};
        return choice_of(*best);
    }

    std::vector<GameMove<Position>> moves(const Position& position) {
        std::vector<GameMove<Position>> choices;
        for (const detail::RawChoice& move : raw_.moves(bytes_of(position)))
            choices.push_back(choice_of(move));
        return choices;
    }

    // What gave the latest value.
    MethodUsed method() const { return raw_.method(); }
    Statistics statistics() const { return raw_.statistics(); }

private:
    const G& game() const { return static_cast<const detail::Adapter<G>&>(raw_.game()).game; }

    auto bytes_of([[maybe_unused]] const Position& position) const {
        if constexpr (Game<G>) {
            return detail::bytes_of(game(), position);
        } else {
            return std::string_view();
        }
    }

    GameMove<Position> choice_of(const detail::RawChoice& raw) const {
        GameMove<Position> choice{raw.index, {}, {raw.points, raw.again}, raw.ending, raw.verdict};
        if constexpr (Game<G>) {
            for (const std::string& part : raw.parts)
                choice.next.push_back(detail::position_of(game(), part));
        }
        return choice;
    }

    detail::RawSolver raw_;
};

}  // namespace whowins
