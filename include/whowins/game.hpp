// Games written in C++. docs/library.md explains the Game concept.
#pragma once

#include <concepts>
#include <cstring>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "whowins/detail/raw_solver.hpp"

namespace whowins {

// Equal values have equal bytes: ints, enums, and arrays and structs of them with no padding.
template <class T>
concept Plain = std::has_unique_object_representations_v<T> && std::default_initializable<T>;

// A std::vector or a std::string of those.
template <class T>
concept PlainSequence = Plain<typename T::value_type> && requires(T sequence) {
    sequence.resize(sequence.size());
    { sequence.data() } -> std::same_as<typename T::value_type*>;
};

// What a move does, besides leading to a position.
struct Effect {
    std::int64_t points = 0;  // For the mover, in a scoring game.
    bool again = false;       // The mover moves next too.
};

template <class G>
class Moves;

namespace detail {

template <class G>
concept HasPosition = requires { requires std::copyable<typename G::Position>; };

template <class G, class Position = typename G::Position>
concept HasCodec = requires(const G game, const Position position, std::string_view bytes) {
    { game.encode(position) } -> std::same_as<std::string>;
    { game.decode(bytes) } -> std::same_as<Position>;
};

template <class G>
concept HasBytes =
    HasCodec<G> || Plain<typename G::Position> || PlainSequence<typename G::Position>;

template <class G>
concept HasMoves = requires(const G game, const typename G::Position position, Moves<G>& moves) {
    { game.moves(position, moves) } -> std::same_as<void>;
};

template <class G>
concept HasEnding = requires(const G game, const typename G::Position position) {
    { game.ending(position) } -> std::same_as<Outcome>;
};

template <class G>
concept HasShow = requires(const G game, const typename G::Position position) {
    { game.show(position) } -> std::convertible_to<std::string>;
};

template <class Member, class Wanted>
concept Holds = std::same_as<std::remove_cvref_t<Member>, Wanted>;

// A member that may be left out must not be passed over because its type is slightly wrong.
// clang-format off
template <class G>
concept EndingIsSound =
    HasEnding<G> || !(requires { &G::ending; } ||
                      requires(G game, typename G::Position position) { game.ending(position); });
template <class G>
concept StuckIsSound =
    requires(const G game) { { game.stuck } -> Holds<Outcome>; } || !requires { &G::stuck; };
template <class G>
concept ScoringIsSound =
    requires(const G game) { { game.scoring } -> Holds<bool>; } || !requires { &G::scoring; };
template <class G>
concept SplitsIsSound =
    requires(const G game) { { game.splits } -> Holds<bool>; } || !requires { &G::splits; };
template <class G>
concept CodecIsSound = HasCodec<G> || !(requires { &G::encode; } || requires { &G::decode; });
// clang-format on

}  // namespace detail

template <class G>
concept Game = detail::HasPosition<G> && detail::CodecIsSound<G> && detail::HasBytes<G> &&
               detail::HasMoves<G> && detail::EndingIsSound<G> && detail::StuckIsSound<G> &&
               detail::ScoringIsSound<G> && detail::SplitsIsSound<G>;

namespace detail {

// True, or else a compile error that says what a Game needs.
template <class G>
consteval bool explain() {
    static_assert(HasPosition<G>, "whowins: a Game needs a type 'Position' that can be copied");
    if constexpr (HasPosition<G>) {
        static_assert(CodecIsSound<G>,
                      "whowins: write both 'std::string encode(const Position&) const' and "
                      "'Position decode(std::string_view) const', or neither");
        static_assert(!CodecIsSound<G> || HasBytes<G>,
                      "whowins: a Position is an int, an array or a struct of ints with no padding "
                      "between them, or a std::vector or a std::string of those; for any other, "
                      "give the Game 'encode' and 'decode'");
        static_assert(HasMoves<G>,
                      "whowins: a Game needs 'void moves(const Position&, "
                      "whowins::Moves<YourGame>&) const'");
        static_assert(
            EndingIsSound<G>,
            "whowins: 'ending' has to be 'whowins::Outcome ending(const Position&) const'");
        static_assert(StuckIsSound<G>, "whowins: 'stuck' has to be a whowins::Outcome");
        static_assert(ScoringIsSound<G>, "whowins: 'scoring' has to be a bool");
        static_assert(SplitsIsSound<G>, "whowins: 'splits' has to be a bool");
    }
    return true;
}

// A std::string, or a view of the position itself.
template <class G>
auto bytes_of(const G& game, const typename G::Position& position) {
    if constexpr (HasCodec<G>) {
        return game.encode(position);
    } else if constexpr (PlainSequence<typename G::Position>) {
        return std::string_view(reinterpret_cast<const char*>(position.data()),
                                position.size() * sizeof(*position.data()));
    } else {
        return std::string_view(reinterpret_cast<const char*>(&position), sizeof position);
    }
}

template <class G>
typename G::Position position_of(const G& game, std::string_view bytes) {
    if constexpr (HasCodec<G>) {
        return game.decode(bytes);
    } else {
        typename G::Position position;
        if constexpr (PlainSequence<typename G::Position>) {
            position.resize(bytes.size() / sizeof(*position.data()));
            bytes.copy(reinterpret_cast<char*>(position.data()), bytes.size());
        } else {
            std::memcpy(static_cast<void*>(&position), bytes.data(), sizeof position);
        }
        return position;
    }
}

}  // namespace detail

// Takes the moves of a position. Each call returns false once no more are wanted; a Game may then
// return, and if it goes on, its moves are ignored.
template <class G>
class Moves {
public:
    using Position = typename G::Position;

    Moves(const G& game, detail::RawSink& sink) : game_(game), sink_(sink) {}

    bool to(const Position& next, Effect effect = {}) {
        if (!wanted_) return false;
        const auto bytes = detail::bytes_of(game_, next);
        const std::string_view part = bytes;
        return wanted_ = sink_.take({Outcome::None, effect.points, effect.again, {&part, 1}});
    }
    // The game ends at once, like this for the mover.
    bool end(Outcome ending) { return wanted_ = wanted_ && sink_.take({ending, 0, false, {}}); }
    // The position falls into independent parts, or into none. Only for a Game that `splits`.
    bool split(std::span<const Position> parts) {
        if (!wanted_) return false;
        bytes_.clear();
        for (const Position& part : parts) bytes_.emplace_back(detail::bytes_of(game_, part));
        views_.assign(bytes_.begin(), bytes_.end());
        return wanted_ = sink_.take({Outcome::None, 0, false, views_});
    }
    bool split(std::initializer_list<Position> parts) {
        return split(std::span(parts.begin(), parts.size()));
    }

private:
    const G& game_;
    detail::RawSink& sink_;
    bool wanted_ = true;
    std::vector<std::string> bytes_;
    std::vector<std::string_view> views_;
};

}  // namespace whowins
