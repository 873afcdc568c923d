#include "solve/general/sorted_game.hpp"

#include <algorithm>

#include "solve/runtime/codec.hpp"

namespace whowins::solve {
namespace {

// The bytes of one value, as runtime/codec.hpp lays them out.
Key take_value(const char*& in, const Type& type) {
    const char* const begin = in;
    if (type == kSet) rt::take_word(in);
    const u64 first = rt::take_word(in);
    for (u64 i = 0; !type.is_number() && i < first; ++i)
        take_value(in, type.holds_numbers() ? kInt : type.element(static_cast<i64>(i)));
    return {begin, in};
}

class SortedGame final : public ByteGame {
public:
    SortedGame(std::shared_ptr<ByteGame> game, KeySorter sorter)
        : game_(std::move(game)), sorter_(std::move(sorter)) {}

    Result expand(Key position, Visit visit) override {
        return game_->expand(position, [&](KeyStep step) {
            keys_.resize(std::max<size_t>(keys_.size(), step.count));
            parts_.clear();
            for (const rt::Bytes part : parts_of(step)) {
                std::string& key = keys_[parts_.size()];
                sorter_.sort(key_of(part), key);
                parts_.push_back(bytes_of(key));
            }
            step.parts = parts_.data();
            return visit(step);
        });
    }

    std::string show(Key position) override { return game_->show(position); }

private:
    std::shared_ptr<ByteGame> game_;
    KeySorter sorter_;
    std::vector<std::string> keys_;
    std::vector<rt::Bytes> parts_;
};

}  // namespace

void KeySorter::sort(Key key, std::string& sorted) {
    const char* in = key.data();
    if (program_.partizan) take_value(in, kInt);
    sorted = key.substr(0, in - key.data());
    lists_sorted_ = key;
    variables_.clear();
    for (const Type& type : program_.state) {
        const Key bytes = take_value(in, type);
        variables_.push_back(Key(lists_sorted_).substr(bytes.data() - key.data(), bytes.size()));
    }

    for (const int slot : parts_.lists) {
        const Type element = program_.state[slot].element();
        in = key.data() + (variables_[slot].data() - lists_sorted_.data());
        pieces_.resize(rt::take_word(in));
        char* out = lists_sorted_.data() + (in - key.data());
        for (Key& piece : pieces_) piece = take_value(in, element);
        std::ranges::sort(pieces_);
        for (const Key piece : pieces_) out = std::ranges::copy(piece, out).out;
    }
    for (const std::vector<int>& group : parts_.groups) {
        pieces_.clear();
        for (const int slot : group) pieces_.push_back(variables_[slot]);
        std::ranges::sort(pieces_);
        for (size_t i = 0; i < group.size(); ++i) variables_[group[i]] = pieces_[i];
    }
    for (const Key variable : variables_) sorted += variable;
}

std::shared_ptr<ByteGame> with_sorted_keys(std::shared_ptr<ByteGame> game, KeySorter sorter) {
    return std::make_shared<SortedGame>(std::move(game), std::move(sorter));
}

}  // namespace whowins::solve
