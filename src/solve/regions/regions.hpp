// A game in normal play, seen as sums of regions that no longer interact. A region has a key that
// it shares with its shifts and its mirror images, and with those of its negative.
#pragma once

#include <array>
#include <memory>

#include "analysis/unproved.hpp"
#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "rules/eval/position.hpp"
#include "rules/lang/program.hpp"
#include "solve/board/colours.hpp"
#include "solve/search/packed_key.hpp"

namespace whowins::solve::regions {

// The usual allowance for finding regions: about half a second.
inline constexpr i64 kWorkOnRegions = 50'000'000;

// Thrown where play is very long or goes round, or a form passes a limit. Search may still answer.
struct RegionsFail {};

// One region of a sum.
struct Piece {
    u32 cells;
    // 1 if it is the game of its key, and -1 if it is the negative of that. 0 if it is both.
    int sign;
};

// A stack of sums. The sum with the index i has the pieces from ends[i] up to ends[i + 1].
struct Sums {
    explicit Sums(u32 key_words) : width(key_words) {}

    size_t size() const { return ends.size() - 1; }
    PackedKey key(size_t piece) const { return {&keys[piece * width], width}; }
    // Room for the key of one more piece of the sum that is being made.
    u64* add(Piece piece) {
        pieces.push_back(piece);
        keys.resize(keys.size() + width);
        return keys.end() - width;
    }
    void end_sum() { ends.push_back(static_cast<u32>(pieces.size())); }
    void cut_to(size_t count) {
        ends.resize(count + 1);
        pieces.resize(ends.back());
        keys.resize(pieces.size() * width);
    }

    u32 width;
    Buffer<u32> ends{1};
    Buffer<Piece> pieces;
    Buffer<u64> keys;
};

class Regions {
public:
    virtual ~Regions() = default;

    // Of a key, in words.
    virtual u32 width() const = 0;
    // Adds the regions of a position as one sum. False if the position is not one of this board.
    virtual bool split(const Position& position, Sums& sums, Meter& meter) const = 0;
    // Adds a sum for each move of the player, who is 0 in an impartial game. The key may lie in
    // `sums`.
    virtual void add_moves(const u64* key, int player, Sums& sums, Meter& meter) const = 0;

    // Of Left and of Right.
    virtual std::array<int, 2> count_moves(const u64* key) const = 0;
    // Where splitting is dear, add_moves() leaves it to this, for keys that turn out to be new.
    // False if the key is one region as it stands; otherwise it adds the regions as one sum.
    virtual bool split_further(const u64* /*key*/, Sums& /*sums*/) const { return false; }

    // Whether the players have different moves. If the rules have no turn, Left is to move.
    bool partizan = false;
    // Whether it is proved that no position comes back.
    bool surely_ends = false;
    // Whether the rules are the same all over the board, so that any region can be shifted.
    bool is_uniform = false;
    // Whether several threads may use it, or copies of it that agree on their keys.
    bool is_shared = true;
    std::vector<Fact> facts;
};

// Whether the players take turns until one is stuck, and loses.
bool is_plain_normal_play(const Program& program);

// Whether each move ends with a walk over a graph, which regions may make needless.
bool ends_moves_with_walk(const Program& program);

// For all that play can reach from the start. `work` is the allowance for the analysis. Throws
// Unproved.
std::shared_ptr<const Regions> find_regions(const Program& program, const Constants& constants,
                                            const Position& start, bool symmetry,
                                            board::Colouring colouring, i64 work, Meter& meter);

}  // namespace whowins::solve::regions
