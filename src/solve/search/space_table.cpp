#include "solve/search/space_table.hpp"

#include <cstring>

namespace whowins::solve {
namespace {

Key bytes_in(PackedKey key) {
    return {reinterpret_cast<const char*>(key.words), key.width * sizeof(u64)};
}

Result result_of(i64 outcome) {
    return outcome > 0 ? Result::Win : outcome < 0 ? Result::Loss : Result::Draw;
}

class SpaceGame final : public ByteGame, private MoveSink {
public:
    explicit SpaceGame(Space& space) : MoveSink(nullptr), space_(space) {}

    Result expand(Key position, Visit visit) override {
        options_.resize(0);
        used_ = 0;
        begin_round(0);
        const Estimate estimate = space_.list(words_of(position), *this);
        if (estimate.is_exact() && !best_) return result_of(estimate.low);
        if (best_ && !visit({result_of(*best_), false, 0, nullptr, 0})) return Result::Continue;
        for (const Option& option : options_) {
            const rt::Bytes next = bytes_of(bytes_in(MoveSink::key_of(option)));
            if (!visit({Result::Continue, option.again != 0, 0, &next, 1})) break;
        }
        return Result::Continue;
    }

    std::string show(Key position) override { return space_.show(words_of(position)); }

private:
    bool sift() override { return true; }

    PackedKey words_of(Key position) {
        from_.resize(position.size() / sizeof(u64));
        std::memcpy(from_.data(), position.data(), position.size());
        return key_in(from_);
    }

    Space& space_;
    std::vector<u64> from_;
};

class SpaceTable final : public Engine {
public:
    SpaceTable(std::unique_ptr<Space> space, Convention convention, Meter& meter)
        : space_(std::move(space)),
          game_(*space_),
          table_(make_bottom_up(game_, convention, meter)) {}

    i64 value(Key position) override { return table_->value(key_for(position)); }
    // The table stops at a win, so it may lack the position at the end of that move.
    std::optional<i64> known(Key position) override {
        const std::vector<u64> key = space_->pack(position);
        if (space_->glance(key_in(key)).value) return table_->value(bytes_in(key_in(key)));
        return table_->known(bytes_in(key_in(key)));
    }
    i64 distance(Key position) override { return table_->distance(key_for(position)); }

private:
    std::string key_for(Key position) {
        return std::string(bytes_in(key_in(space_->pack(position))));
    }

    std::unique_ptr<Space> space_;
    SpaceGame game_;
    std::unique_ptr<Engine> table_;
};

}  // namespace

std::unique_ptr<Engine> make_space_table(std::unique_ptr<Space> space, Convention convention,
                                         Meter& meter) {
    return std::make_unique<SpaceTable>(std::move(space), convention, meter);
}

}  // namespace whowins::solve
