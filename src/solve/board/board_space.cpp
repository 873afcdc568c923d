#include <climits>

#include "solve/board/board_engines.hpp"
#include "solve/board/player.hpp"
#include "solve/engine/interpreted_game.hpp"

namespace whowins::solve::board {
namespace {

// What counts for a move, in the position that it leaves: the opponent's replies and the wins still
// open to the opponent; the mover's own moves, and wins that lack only the move itself.
constexpr i64 kPerReply = -64;
constexpr i64 kPerLiveWin = -10;
constexpr i64 kPerOwnMove = 48;
constexpr i64 kPerThreat = 256;

template <u32 kWidth>
class BoardSpace final : public Space {
public:
    BoardSpace(BoardGame setting, Tuning tuning, Meter& meter)
        : setting_(std::move(setting)),
          board_(*setting_.board),
          convention_(board_.convention),
          looks_ahead_(tuning.look_ahead && convention_.goal != Goal::Grundy),
          orders_(tuning.ordering && convention_.goal != Goal::Grundy),
          meter_(meter),
          player_(board_) {}

    Estimate list(PackedKey position, MoveSink& sink) override {
        return with_vectors(setting_.vectors, [&] { return list_moves(position, sink); });
    }

    bool ranks_its_moves() const override { return true; }

    Glance glance(PackedKey position) override {
        const Board::Side& side = player_.side(position.words);
        return {value_at(side, player_.first_test(position.words, player_.scratch())), 0};
    }

    bool surely_ends() const override { return board_.surely_ends; }

    std::vector<u64> pack(Key position) override {
        std::vector<u64> key = setting_.pack(position);
        player_.normalise(key.data());
        return key;
    }
    std::string unpack(PackedKey position) override {
        return encode(setting_.program, board_.unpack(position.words), meter_);
    }
    std::string show(PackedKey position) override {
        return Interpreter(setting_.program, setting_.constants, meter_)
            .show(board_.unpack(position.words));
    }

private:
    Estimate list_moves(PackedKey position, MoveSink& sink) {
        typename Player<kWidth>::Key from;
        std::copy_n(position.words, player_.width(), from.begin());
        const Board::Side& side = player_.side(from.data());
        const u32 first = player_.first_test(from.data());

        if (const std::optional<i64> value = value_at(side, first)) {
            if (first >= side.first_win && first < side.end) sink.add_value(*value);
            return {*value, *value};
        }
        if (first < side.first_draw) throw BoardFault();
        Estimate estimate;
        if (looks_ahead_ && board_.wins_or_draws) {
            if (player_.count(side.live_wins, from.data()) == 0) estimate.high = 0;
            if (player_.count(other_side(side).live_wins, from.data()) == 0) estimate.low = 0;
            if (estimate.is_exact()) return estimate;
        }
        if (first < side.first_move) {
            sink.skips();
            sink.add_value(0);
        }
        meter_.spend(side.tests.words() + side.case_tests.words());
        player_.each_move(from.data(), [&](u32 index, u64* next) {
            return sink.skips() || add(side, index, next, sink);
        });
        return estimate;
    }

    const Board::Side& other_side(const Board::Side& side) const {
        return &side == &board_.sides.front() ? board_.sides.back() : board_.sides.front();
    }

    // By the first cube that holds, where no search is needed.
    std::optional<i64> value_at(const Board::Side& side, u32 first) const {
        if (first < side.first_draw) {
            if (side.results[first] == Result::Continue) return {};
            return convention_.value_of(side.results[first]);
        }
        if (first < side.first_loss) return {};
        return convention_.value_of(first < side.end ? Result::Loss : convention_.stuck);
    }

    bool add(const Board::Side& side, u32 index, u64* next, MoveSink& sink) {
        const Board::Move& move = side.moves[index];
        short rank = 0;
        if (looks_ahead_ || orders_) {
            const Board::Side& replier = player_.side(next);
            const u32 first = player_.first_test(next, player_.scratch());
            if (const std::optional<i64> value = value_at(replier, first); value && looks_ahead_) {
                const i64 worth = value_of_move(move.score, move.again, *value);
                sink.add_value(worth);
                return convention_.goal != Goal::Outcome || worth < 1;
            }
            if (orders_) rank = rank_of(move, replier, next);
        }
        player_.normalise(next);
        std::copy_n(next, player_.width(), sink.room_for(player_.width()));
        Option& option = sink.add(player_.width());
        option.score = move.score;
        option.again = move.again;
        option.rank = rank;
        option.id = 2 * index + (&side - board_.sides.data());
        return sink.wants_more();
    }

    // It assumes that the scratch row holds the tests of `next`.
    short rank_of(const Board::Move& move, const Board::Side& replier, const u64* next) {
        if (convention_.goal == Goal::Score) return rank_of_gain(move.score, move.again);
        const Board::Side& waiter = other_side(replier);
        i64 rank = 0;
        for (u32 i = 0; i < replier.tests.words(); ++i)
            rank += kPerReply * __builtin_popcountll(player_.scratch()[i]);
        if (board_.partizan && (!waiter.threats.empty() || !replier.threats.empty())) {
            rank += kPerThreat * player_.count(waiter.threats, next) +
                    kPerLiveWin * player_.count(replier.live_wins, next);
        } else if (board_.partizan) {
            rank += (convention_.stuck == Result::Win ? -kPerOwnMove : kPerOwnMove) *
                    player_.count(waiter.tests, next);
        }
        if (move.again) rank = -rank;
        return static_cast<short>(std::clamp<i64>(rank, SHRT_MIN, SHRT_MAX));
    }

    BoardGame setting_;
    const Board& board_;
    const Convention convention_;
    const bool looks_ahead_;
    const bool orders_;
    Meter& meter_;
    Player<kWidth> player_;
};

}  // namespace

std::vector<u64> BoardGame::pack(Key position) const {
    const std::optional<Words> key = board->pack(decode(program, position));
    if (!key) throw BoardFault();
    return {key->begin(), key->begin() + board->packing.width};
}

std::unique_ptr<Space> make_board_space(BoardGame setting, Tuning tuning, Meter& meter) {
    const u32 width = setting.board->packing.width;
    if (width == 1) return std::make_unique<BoardSpace<1>>(std::move(setting), tuning, meter);
    if (width == 2) return std::make_unique<BoardSpace<2>>(std::move(setting), tuning, meter);
    return std::make_unique<BoardSpace<0>>(std::move(setting), tuning, meter);
}

}  // namespace whowins::solve::board
