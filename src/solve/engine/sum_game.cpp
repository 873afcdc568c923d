#include "solve/engine/sum_game.hpp"

#include "base/text.hpp"
#include "solve/engine/turn_byte.hpp"
#include "solve/runtime/codec.hpp"

namespace whowins::solve {

SumGame::SumGame(std::vector<Member> members, Meter& meter)
    : members_(std::move(members)), meter_(meter) {
    for (const Member& member : members_) partizan_ = partizan_ || member.partizan;
}

Key SumGame::take(size_t member, Key& rest) const {
    const char* in = rest.data();
    const u64 size = member + 1 == members_.size() ? rest.size() : rt::take_word(in);
    rest.remove_prefix(in - rest.data() + size);
    return {in, size};
}

void SumGame::put(size_t member, Key key) {
    const Key bare = without_turn(key, members_[member].partizan);
    if (member + 1 < members_.size()) {
        next_.resize(next_.size() + rt::kMaxWordBytes);
        char* out = next_.end() - rt::kMaxWordBytes;
        rt::put_word(out, bare.size());
        next_.resize(out - next_.data());
    }
    next_.append(bare.data(), bare.size());
}

std::string SumGame::key_for(std::span<const std::string> keys, int turn) {
    next_.resize(0);
    if (partizan_) next_.push_back(turn_byte(turn));
    for (size_t member = 0; member < members_.size(); ++member) put(member, keys[member]);
    return {next_.begin(), next_.end()};
}

Result SumGame::expand(Key position, Visit visit) {
    const int turn = turn_of(position, partizan_);
    Key rest = without_turn(position, partizan_);
    bool go_on = true;
    for (size_t member = 0; member < members_.size() && go_on; ++member) {
        const Key before = position.substr(0, position.size() - rest.size());
        const Key here =
            with_turn(take(member, rest), members_[member].partizan, turn, member_key_);
        meter_.spend(static_cast<i64>(before.size() / 8) + 1);
        next_.resize(0);
        next_.append(before.data(), before.size());
        members_[member].game->expand(here, [&](const KeyStep& step) {
            meter_.spend(static_cast<i64>(rest.size() / 8));
            next_.resize(before.size());
            if (partizan_) next_[0] = turn_byte(step.again ? turn : 1 - turn);
            put(member, key_of(step.parts[0]));
            next_.append(rest.data(), rest.size());
            const rt::Bytes next{next_.data(), next_.size()};
            return go_on = visit({Result::Continue, step.again, step.score, &next, 1});
        });
    }
    return Result::Continue;
}

std::string SumGame::show(Key position) {
    const int turn = turn_of(position, partizan_);
    Key rest = without_turn(position, partizan_);
    std::vector<std::string> shown;
    for (size_t member = 0; member < members_.size(); ++member) {
        const Key here =
            with_turn(take(member, rest), members_[member].partizan, turn, member_key_);
        shown.push_back("(" + members_[member].game->show(here) + ")");
    }
    return join(shown, " + ");
}

}  // namespace whowins::solve
