#include "solve/misere/sum_sets.hpp"

#include <algorithm>
#include <numeric>

namespace whowins::solve::misere {

SumSets::SumSets(Meter& meter)
    : meter_(meter),
      ids_(meter),
      unions_(meter.budget()),
      shifts_(meter.budget()),
      never_both_{PairMap(meter.budget()), PairMap(meter.budget())} {
    nodes_.push_back({0, 0, 0, 0, true, false});
    nodes_.push_back({0, 0, 0, 0, false, true});
}

SumSet SumSets::make(std::vector<SumSet> sequence, u32 loop) {
    meter_.spend(8 + std::ssize(sequence));
    const size_t cycle = sequence.size() - loop;
    size_t period = 1;
    while (cycle % period != 0 ||
           !std::equal(sequence.begin() + loop + period, sequence.end(), sequence.begin() + loop))
        ++period;
    while (loop > 0 && sequence[loop - 1] == sequence[loop - 1 + period]) --loop;
    const auto length = static_cast<u32>(loop + period);
    sequence.resize(length);
    sequence.push_back(loop);
    const auto [record, is_new] = ids_.insert(
        {reinterpret_cast<const char*>(sequence.data()), sequence.size() * sizeof(SumSet)},
        static_cast<i64>(nodes_.size()));
    if (is_new) {
        const Node below = nodes_[sequence[0]];
        nodes_.push_back({static_cast<u32>(items_.size()), length, loop, below.level + 1,
                          length == 1 && below.is_empty, length == 1 && below.is_full});
        items_.append(sequence.data(), length);
    }
    return static_cast<SumSet>(ids_.value(record));
}

bool SumSets::has_empty_sum(SumSet set) const {
    while (level(set) > 0) set = at(set, 0);
    return set == kEmptySum;
}

std::pair<u32, u32> SumSets::side_by_side(SumSet a, SumSet b) const {
    const u32 loop = std::max(nodes_[a].loop, nodes_[b].loop);
    const u32 length =
        loop + std::lcm(nodes_[a].length - nodes_[a].loop, nodes_[b].length - nodes_[b].loop);
    if (length > kLongestSequence) throw NoRepeat();
    return {loop, length};
}

SumSet SumSets::unite(SumSet a, SumSet b) {
    if (a > b) std::swap(a, b);
    if (a == b || nodes_[a].is_full || nodes_[b].is_empty) return a;
    if (nodes_[b].is_full || nodes_[a].is_empty) return b;
    meter_.spend(2);
    if (const std::optional<u32> known = unions_.find(a, b)) return *known;
    const auto [loop, length] = side_by_side(a, b);
    std::vector<SumSet> sequence;
    sequence.reserve(length + 1);
    for (u32 count = 0; count < length; ++count)
        sequence.push_back(unite(at(a, count), at(b, count)));
    const SumSet both = make(std::move(sequence), loop);
    unions_.insert(a, b, both);
    return both;
}

// Whether no sum is in both sets or, unless `holds`, outside both.
bool SumSets::never_both(SumSet a, SumSet b, bool holds) {
    const auto is_never = [&](SumSet set) {
        return holds ? nodes_[set].is_empty : nodes_[set].is_full;
    };
    if (is_never(a) || is_never(b)) return true;
    if (a == b) return false;
    meter_.spend(2);
    PairMap& memo = never_both_[holds ? 1 : 0];
    if (const std::optional<u32> known = memo.find(a, b)) return *known != 0;
    const u32 length = side_by_side(a, b).second;
    u32 count = 0;
    while (count < length && never_both(at(a, count), at(b, count), holds)) ++count;
    memo.insert(a, b, count == length ? 1 : 0);
    return count == length;
}

SumSet SumSets::with_heap(SumSet set, u32 size) {
    const Node node = nodes_[set];
    if (node.is_empty || node.is_full) return set;
    meter_.spend(2);
    if (const std::optional<u32> known = shifts_.find(set, size)) return *known;
    std::vector<SumSet> sequence;
    sequence.reserve(node.length + 1);
    for (u32 count = 0; count < node.length; ++count)
        sequence.push_back(node.level == size ? at(set, count + 1)
                                              : with_heap(at(set, count), size));
    const SumSet shifted = make(std::move(sequence), node.loop);
    shifts_.insert(set, size, shifted);
    return shifted;
}

}  // namespace whowins::solve::misere
