#include "solve/engine/sum_game.hpp"

#include "base/text.hpp"
#include "solve/engine/turn_byte.hpp"
#include "solve/runtime/codec.hpp"

namespace whowins {

SumGame::SumGame(std::vector<Term> terms, Meter& meter) : terms_(std::move(terms)), meter_(meter) {
    for (const Term& term : terms_) partizan_ = partizan_ || term.partizan;
}

Key SumGame::take(size_t term, Key& rest) const {
    const char* in = rest.data();
    const u64 size = term + 1 == terms_.size() ? rest.size() : rt::take_word(in);
    rest.remove_prefix(in - rest.data() + size);
    return {in, size};
}

void SumGame::put(size_t term, Key key) {
    const Key bare = without_turn(key, terms_[term].partizan);
    if (term + 1 < terms_.size()) {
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
    for (size_t term = 0; term < terms_.size(); ++term) put(term, keys[term]);
    return {next_.begin(), next_.end()};
}

Result SumGame::expand(Key position, Visit visit) {
    const int turn = turn_of(position, partizan_);
    Key rest = without_turn(position, partizan_);
    bool go_on = true;
    for (size_t term = 0; term < terms_.size() && go_on; ++term) {
        const Key before = position.substr(0, position.size() - rest.size());
        const Key here = with_turn(take(term, rest), terms_[term].partizan, turn, term_key_);
        meter_.spend(static_cast<i64>(before.size() / 8) + 1);
        next_.resize(0);
        next_.append(before.data(), before.size());
        terms_[term].game->expand(here, [&](const KeyStep& step) {
            meter_.spend(static_cast<i64>(rest.size() / 8));
            next_.resize(before.size());
            if (partizan_) next_[0] = turn_byte(step.again ? turn : 1 - turn);
            put(term, key_of(step.parts[0]));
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
    for (size_t term = 0; term < terms_.size(); ++term) {
        const Key here = with_turn(take(term, rest), terms_[term].partizan, turn, term_key_);
        shown.push_back("(" + terms_[term].game->show(here) + ")");
    }
    return join(shown, " + ");
}

}  // namespace whowins
