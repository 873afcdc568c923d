#include "solve/search/game_space.hpp"

#include <cstring>

namespace whowins::solve {
namespace {

// A glance counts no more replies than this.
constexpr short kMostReplies = 128;
constexpr int kMostChangedBytes = 10;
constexpr int kPerKeptByte = 50;

u32 width_for(size_t bytes) { return key_width(bytes / 8 + 1); }

// The last word is put together in a register, since it is read again at once.
void write_key(Key bytes, u64* words, u32 width) {
    static_assert(std::endian::native == std::endian::little);
    const size_t whole = bytes.size() / 8;
    for (size_t i = 0; i < whole; ++i) std::memcpy(words + i, bytes.data() + 8 * i, 8);
    u64 last = 1;
    for (size_t i = bytes.size(); i > 8 * whole; --i)
        last = last << 8 | static_cast<u8>(bytes[i - 1]);
    words[whole] = last;
    if (whole + 1 < width) std::fill(words + whole + 1, words + width, 0);
}

Key unpadded(PackedKey key) {
    const char* bytes = reinterpret_cast<const char*>(key.words);
    size_t size = key.width;
    while (key.words[size - 1] == 0) --size;
    for (size = 8 * size - 1; bytes[size] == 0;) --size;
    return {bytes, size};
}

class GameSpace final : public Space {
public:
    GameSpace(std::shared_ptr<ByteGame> game, Convention convention, Meter& meter)
        : game_(std::move(game)), convention_(convention), meter_(meter) {}

    Estimate list(PackedKey position, MoveSink& sink) override {
        from_.assign(position.words, position.words + position.width);
        const Result ending = game_->expand(unpadded(key_in(from_)), [&](const KeyStep& step) {
            if (sink.skips()) return true;
            if (step.count == 0) sink.add_value(convention_.value_of(step.result));
            for (i64 i = 0; i < step.count; ++i) {
                const Key next = key_of(step.parts[i]);
                const u32 width = width_for(next.size());
                u64* const words = sink.room_for(width);
                write_key(next, words, width);
                meter_.spend(width);
                Option& option = sink.add(width);
                option.score = step.score;
                option.again = step.again;
                option.continues = i > 0;
                if (convention_.goal != Goal::Grundy) option.id = id_of({words, width});
                if (convention_.goal == Goal::Score) option.rank = rank_of(step, {words, width});
            }
            return step.result != Result::Win && sink.wants_more();
        });
        if (ending == Result::Continue) return {};
        return {convention_.value_of(ending), convention_.value_of(ending)};
    }

    bool ranks_its_moves() const override { return false; }

    Glance glance(PackedKey position) override {
        short replies = 0;
        bool wins = false;
        bool loses = false;
        const Result ending = game_->expand(unpadded(position), [&](const KeyStep& step) {
            wins = step.result == Result::Win;
            loses = loses || step.result == Result::Loss;
            return !wins && (step.result == Result::Loss || ++replies < kMostReplies);
        });
        if (ending != Result::Continue) return {convention_.value_of(ending)};
        if (wins) return {1};
        if (replies == 0) return {loses ? -1 : convention_.value_of(convention_.stuck)};
        return {{}, static_cast<short>(-64 * replies)};
    }

    bool surely_ends() const override { return false; }

    std::vector<u64> pack(Key position) override {
        std::vector<u64> words(width_for(position.size()));
        write_key(position, words.data(), words.size());
        return words;
    }
    std::string unpack(PackedKey position) override { return std::string(unpadded(position)); }
    std::string show(PackedKey position) override { return game_->show(unpadded(position)); }

private:
    // Of two moves that play again, the one that changes less is likelier to leave the other open.
    short rank_of(const KeyStep& step, PackedKey next) const {
        const short rank = rank_of_gain(step.score, step.again);
        if (!step.again) return rank;
        int changed = 0;
        for (size_t i = 0; i < std::min<size_t>(next.width, from_.size()); ++i) {
            for (u64 left = next.words[i] ^ from_[i]; left != 0; left >>= 8)
                changed += (left & 255) != 0;
        }
        return static_cast<short>(rank + kPerKeptByte * std::max(kMostChangedBytes - changed, 0));
    }

    // Moves that change the same bits are taken for the same move.
    unsigned short id_of(PackedKey next) const {
        u64 hash = 0;
        for (size_t i = 0; i < std::min<size_t>(next.width, from_.size()); ++i)
            hash = (hash ^ hash >> 29 ^ next.words[i] ^ from_[i]) * 0x9E3779B97F4A7C15;
        return hash >> 48;
    }

    std::shared_ptr<ByteGame> game_;
    Convention convention_;
    Meter& meter_;
    std::vector<u64> from_;
};

}  // namespace

std::unique_ptr<Space> make_game_space(std::shared_ptr<ByteGame> game, Convention convention,
                                       Meter& meter) {
    return std::make_unique<GameSpace>(std::move(game), convention, meter);
}

}  // namespace whowins::solve
