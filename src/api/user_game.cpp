#include "api/user_game.hpp"

namespace whowins {

Convention convention_for(const detail::RawGame& game, const Options& options) {
    if (options.method == Method::Law) {
        throw InputError("a game that is written in C++ has no laws",
                         "write it in the rules language, or choose another method");
    }
    if (game.stuck == Outcome::None)
        throw InputError("'stuck' is Outcome::None", "make it a loss, a win or a draw");
    const bool needs_grundy = options.grundy || game.splits;
    if (game.scoring) {
        if (needs_grundy || options.misere || game.stuck == Outcome::Win)
            throw InputError("a scoring game has no Grundy values, no splits and no misère play");
        return {Goal::Score, Result::Draw};
    }
    const Result stuck = options.misere ? Result::Win : result_of(game.stuck);
    if (needs_grundy && stuck != Result::Loss) {
        throw InputError("Grundy values, and a game that splits, need a stuck player to lose",
                         "let a Position hold all the parts, and ask for the outcome alone");
    }
    return {needs_grundy ? Goal::Grundy : Goal::Outcome, stuck};
}

class UserGame::Sink final : public detail::RawSink {
public:
    Sink(UserGame& owner, Key position, Visit visit)
        : owner_(owner), position_(position), visit_(visit) {}

    bool take(const detail::RawMove& move) override {
        owner_.meter_.spend();
        if (const std::string_view cause = owner_.what_is_wrong(move); !cause.empty())
            owner_.refuse(cause, position_);
        std::vector<rt::Bytes>& parts = owner_.parts_;
        parts.resize(move.parts.size());
        for (size_t i = 0; i < parts.size(); ++i) parts[i] = bytes_of(move.parts[i]);
        return visit_(
            {result_of(move.ending), move.again, move.points, parts.data(), std::ssize(parts)});
    }

private:
    UserGame& owner_;
    Key position_;
    Visit visit_;
};

Result UserGame::expand(Key position, Visit visit) {
    Sink sink(*this, position, visit);
    const Result ending = result_of(game_.expand(position, sink));
    if (terms_.goal != Goal::Outcome && ending != Result::Continue && ending != terms_.stuck) {
        refuse(terms_.goal == Goal::Score
                   ? "the points decide a scoring game, so its only ending is Outcome::Draw"
                   : "the only ending of a game with Grundy values is Outcome::Loss",
               position);
    }
    return ending;
}

std::string_view UserGame::what_is_wrong(const detail::RawMove& move) const {
    if (move.points != 0 && terms_.goal != Goal::Score)
        return "a move has points, but the Game does not say 'scoring = true'";
    if (move.ending != Outcome::None) {
        return terms_.goal == Goal::Outcome
                   ? ""
                   : "a move ends the game at once, which scores and Grundy values rule out";
    }
    if (move.parts.size() != 1 && !game_.splits)
        return "a move leads to no position or to several, but the Game does not say 'splits = "
               "true'";
    if (move.again && terms_.goal == Goal::Grundy)
        return "a move is followed by another of the same player, which Grundy values rule out";
    return "";
}

void UserGame::refuse(std::string_view cause, Key position) const {
    PlayError error{std::string(cause)};
    error.add_note("at " + game_.show(position));
    throw PlayError(error);
}

}  // namespace whowins
