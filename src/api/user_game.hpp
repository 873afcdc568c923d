#pragma once

#include "base/budget.hpp"
#include "solve/engine/byte_game.hpp"
#include "solve/solver.hpp"
#include "whowins/detail/raw_solver.hpp"

namespace whowins {

using namespace tools;

// What is asked of a user's game. Throws InputError if the options do not suit it.
Convention convention_for(const detail::RawGame& game, const Options& options);

// A user's game, as the engines see it. No checker has read its moves, so each is held against
// the Convention as it is made, and one that does not suit them is a PlayError.
class UserGame final : public ByteGame {
public:
    // It keeps the references.
    UserGame(const detail::RawGame& game, Convention convention, Meter& meter)
        : game_(game), terms_(convention), meter_(meter) {}

    Result expand(Key position, Visit visit) override;
    std::string show(Key position) override { return game_.show(position); }

private:
    class Sink;

    // Empty if nothing is.
    std::string_view what_is_wrong(const detail::RawMove& move) const;
    [[noreturn]] void refuse(std::string_view cause, Key position) const;

    const detail::RawGame& game_;
    Convention terms_;
    Meter& meter_;
    std::vector<rt::Bytes> parts_;
};

}  // namespace whowins
