// Depth-first search with a memo, for play that is millions of moves long.
//
// The stack holds positions but no moves, each as its difference from the one below: three bytes
// for a counter. A position is expanded again whenever the search comes back to it, and then puts
// twice as many of its unknown successors on the stack as the time before.
//
// Outcomes take four bits. Sixteen positions whose keys differ only in their four lowest bits share
// one record of the table, so a game of one counter needs about two bytes for each position.
#include <algorithm>
#include <array>
#include <cstring>

#include "solve/engine/engine.hpp"
#include "solve/engine/position_table.hpp"
#include "whowins/errors.hpp"

namespace whowins::solve {
namespace {

// No value is this low.
constexpr i64 kBeingSolved = kMinInt;

// An entry, from its bottom up, holds what turns its key into the key below:
//
//   | the first n bytes of that key | rounds: 4 bits | n: 4 bits |
//   | all of that key | its length: 4 bytes | rounds: 4 bits | 15 |
class KeyStack {
public:
    static constexpr int kMostRounds = 15;

    bool is_empty() const { return bytes_.empty(); }
    const std::string& top() const { return top_; }
    // How often the top position has been expanded.
    int rounds() const { return bytes_[bytes_.size() - 1] >> 4; }
    void count_round() { bytes_.back() += rounds() < kMostRounds ? 16 : 0; }

    void push(Key key) {
        size_t differing = top_.size();
        while (key.size() == top_.size() && differing > 0 &&
               key[differing - 1] == top_[differing - 1])
            --differing;
        const bool is_whole = key.size() != top_.size() || differing >= kWhole;
        const auto size = static_cast<u32>(is_whole ? top_.size() : differing);
        bytes_.append(reinterpret_cast<const u8*>(top_.data()), size);
        if (is_whole) bytes_.append(reinterpret_cast<const u8*>(&size), sizeof size);
        bytes_.push_back(is_whole ? kWhole : size);
        top_ = key;
    }

    void pop() {
        u32 size = bytes_.back() & kWhole;
        bytes_.pop_back();
        if (size == kWhole) {
            take(&size, sizeof size);
            top_.resize(size);
        }
        take(top_.data(), size);
    }

private:
    static constexpr u8 kWhole = 15;

    void take(void* out, size_t size) {
        bytes_.resize(bytes_.size() - size);
        std::memcpy(out, bytes_.end(), size);
    }

    Buffer<u8> bytes_;
    std::string top_;
};

class PackedValues {
public:
    PackedValues(Goal goal, Meter& meter) : is_packed_(goal == Goal::Outcome), table_(meter) {}

    std::optional<i64> find(Key key) {
        const PositionTable::Record record = record_of(key, false);
        if (record == 0) return {};
        if (!is_packed_) return table_.value(record);
        const i64 code = table_.value(record) >> shift_of(key) & 15;
        if (code == 0) return {};
        return code == 1 ? kBeingSolved : code - 3;
    }

    void set(Key key, i64 value) {
        const PositionTable::Record record = record_of(key, true);
        if (is_packed_) {
            const u64 code = value == kBeingSolved ? 1 : value + 3;
            const u64 others = table_.value(record) & ~(u64{15} << shift_of(key));
            value = static_cast<i64>(others | code << shift_of(key));
        }
        table_.set_value(record, value);
    }

private:
    static int shift_of(Key key) { return key.empty() ? 0 : 4 * (key[0] & 15); }

    // Play mostly stays within two neighbouring pages, so those are looked up only once.
    PositionTable::Record record_of(Key key, bool adds) {
        if (!is_packed_ || key.empty())
            return adds ? table_.insert(key, 0).first : table_.find(key);
        const auto first = static_cast<char>(key[0] & ~15);
        auto& [page, record] = recent_[(key[0] & 16) / 16];
        bool is_recent = page.size() == key.size() && page[0] == first;
        for (size_t i = 1; is_recent && i < key.size(); ++i) is_recent = page[i] == key[i];
        if (!is_recent) {
            page = key;
            page[0] = first;
            record = table_.find(page);
        }
        if (record == 0 && adds) record = table_.insert(page, 0).first;
        return record;
    }

    bool is_packed_;
    PositionTable table_;
    std::array<std::pair<std::string, PositionTable::Record>, 2> recent_;
};

class DeepMemo final : public Engine {
public:
    DeepMemo(ByteGame& game, Convention convention, Meter& meter)
        : game_(game), convention_(convention), meter_(meter), values_(convention.goal, meter) {}

    i64 value(Key position) override {
        for (stack_.push(position); !stack_.is_empty(); meter_.spend()) {
            if (stack_.rounds() == 0 && values_.find(stack_.top())) {
                stack_.pop();
            } else {
                expand();
            }
        }
        return values_.find(position).value();
    }

    std::optional<i64> known(Key position) override { return values_.find(position); }

private:
    void expand() {
        if (stack_.rounds() == 0) {
            meter_.count_positions();
            values_.set(stack_.top(), kBeingSolved);
        }
        const size_t room = size_t{1} << stack_.rounds();
        stack_.count_round();
        unknown_.clear();
        options_.clear();
        std::optional<i64> best;
        const auto is_won = [&] { return convention_.goal == Goal::Outcome && best == 1; };
        const Result ending = game_.expand(stack_.top(), [&](const KeyStep& step) {
            meter_.spend();
            if (const std::optional<i64> value = value_of(step)) {
                best = std::max(best.value_or(*value), *value);
                if (convention_.goal == Goal::Grundy) options_.push_back(*value);
            }
            return !is_won() && unknown_.size() < room;
        });
        if (is_won() || unknown_.empty()) {
            if (convention_.goal == Goal::Grundy) best = least_excluded(options_);
            values_.set(stack_.top(),
                        best.value_or(convention_.value_of(
                            ending == Result::Continue ? convention_.stuck : ending)));
            return stack_.pop();
        }
        for (auto key = unknown_.rbegin(); key != unknown_.rend(); ++key) {
            if (values_.find(*key)) throw cycle_from(*key);
            stack_.push(*key);
        }
    }

    // For the mover; but a Grundy value is that of what the move leaves.
    std::optional<i64> value_of(const KeyStep& step) {
        if (step.result != Result::Continue) return convention_.value_of(step.result);
        const size_t before = unknown_.size();
        i64 next = 0;
        for (const rt::Bytes part : parts_of(step)) {
            const i64 value = values_.find(key_of(part)).value_or(kBeingSolved);
            if (value == kBeingSolved) unknown_.emplace_back(key_of(part));
            next ^= value;
        }
        if (unknown_.size() > before) return {};
        return convention_.goal == Goal::Grundy ? next
                                                : value_of_move(step.score, step.again, next);
    }

    CycleFound cycle_from(const std::string& first) {
        CycleFound cycle;
        for (; cycle.keys.empty() || cycle.keys.back() != first; stack_.pop()) {
            if (stack_.rounds() > 0) cycle.keys.push_back(stack_.top());
        }
        std::ranges::reverse(cycle.keys);
        return cycle;
    }

    ByteGame& game_;
    Convention convention_;
    Meter& meter_;
    PackedValues values_;
    KeyStack stack_;
    std::vector<std::string> unknown_;
    std::vector<i64> options_;
};

}  // namespace

std::unique_ptr<Engine> make_deep_memo(ByteGame& game, Convention convention, Meter& meter) {
    return std::make_unique<DeepMemo>(game, convention, meter);
}

}  // namespace whowins::solve
