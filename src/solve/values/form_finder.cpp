// A position with many unknown successors lists only a batch of them, and is expanded again once
// they are known, with a larger batch. So a deep path of wide positions holds few edges at a time.
#include "solve/values/form_finder.hpp"

#include "solve/engine/turn_byte.hpp"

namespace whowins::solve {
namespace {

constexpr i64 kUnknown = -1;
constexpr i64 kFormOnPath = -2;
constexpr u64 kFirstFormBatch = 128;

}  // namespace

std::optional<Form> FormFinder::find(Key position, u64 allowance) {
    const PositionTable::Record record =
        table_.insert(without_turn(position, true), kUnknown).first;
    try {
        if (table_.value(record) == kUnknown) enter(record);
        while (!path_.empty() && entered_ <= allowance) advance();
    } catch (LimitError& error) {
        if (!path_.empty())
            note_depth(error, game_, key_for(path_.back().record, 0), path_.size() - 1);
        throw;
    }
    if (path_.empty()) return static_cast<Form>(table_.value(record));
    for (const Frame& frame : path_) table_.set_value(frame.record, kUnknown);
    entered_ -= path_.size();
    path_.resize(0);
    edges_.resize(0);
    return {};
}

// Valid until the next call.
Key FormFinder::key_for(PositionTable::Record record, int player) {
    return with_turn(table_.key(record), true, player, key_);
}

void FormFinder::enter(PositionTable::Record record) {
    meter_.count_positions();
    ++entered_;
    table_.set_value(record, kFormOnPath);
    path_.push_back({record, edges_.size(), 0, 0, false});
    expand();
}

void FormFinder::expand() {
    Frame& frame = path_.back();
    u64 room = kFirstFormBatch << std::min<u64>(2 * frame.rounds++, 40);
    edges_.resize(frame.first);
    frame.next = frame.first;
    frame.has_all_edges = true;
    for (u32 player = 0; player < 2 && frame.has_all_edges; ++player) {
        game_.expand(key_for(frame.record, static_cast<int>(player)), [&](const KeyStep& step) {
            meter_.spend();
            if (step.count == 0) edges_.push_back({0, player, 0});
            for (i64 i = 0; i < step.count; ++i) {
                const PositionTable::Record record =
                    table_.insert(without_turn(key_of(step.parts[i]), true), kUnknown).first;
                edges_.push_back({record, player, i + 1 < step.count ? 1U : 0U});
                if (table_.value(record) < 0 && room-- == 0) return frame.has_all_edges = false;
            }
            return true;
        });
    }
}

void FormFinder::advance() {
    Frame& frame = path_.back();
    for (; frame.next < edges_.size(); ++frame.next) {
        meter_.spend();
        const PositionTable::Record record = edges_[frame.next].record;
        if (record == 0 || table_.value(record) >= 0) continue;
        if (table_.value(record) == kFormOnPath) throw cycle_from(record);
        enter(record);
        return;
    }
    if (!frame.has_all_edges) {
        expand();
        return;
    }
    table_.set_value(frame.record, static_cast<i64>(form_of(frame)));
    edges_.resize(frame.first);
    path_.pop_back();
}

Form FormFinder::form_of(const Frame& frame) {
    for (std::vector<Form>& side : options_) side.clear();
    Form sum{};
    for (u64 at = frame.first; at < edges_.size(); ++at) {
        const Edge edge = edges_[at];
        if (edge.record != 0) sum = forms_.add(sum, static_cast<Form>(table_.value(edge.record)));
        if (edge.more_parts == 0) options_[edge.player].push_back(std::exchange(sum, Form{}));
    }
    return forms_.make(options_[0], options_[1]);
}

CycleFound FormFinder::cycle_from(PositionTable::Record record) {
    CycleFound cycle;
    for (const Frame& frame : path_) {
        if (frame.record == record || !cycle.keys.empty())
            cycle.keys.emplace_back(key_for(frame.record, edges_[frame.next].player));
    }
    return cycle;
}

}  // namespace whowins::solve
