#include "solve/regions/fill_diagrams.hpp"

#include <algorithm>
#include <bit>

namespace whowins::solve::regions {
namespace {

constexpr size_t kLeastCached = size_t{1} << 14;
constexpr size_t kManyFillSlots = size_t{1} << 17;

size_t mixed(u64 a, u64 b) { return (a * 0x9E3779B97F4A7C15 + b) * 0xD6E8FEB86659FD93 >> 32; }

}  // namespace

FillDiagrams::FillDiagrams(Meter& meter) : meter_(meter), nodes_(2), slots_(64) {
    nodes_[kNoCells].holds_if_open = true;
}

void FillDiagrams::size_cache() {
    cache_ = Buffer<Cached>(std::max(std::bit_ceil(4 * nodes_.size()), kLeastCached));
}

FillDiagrams::Slot& FillDiagrams::slot_for(Buffer<Slot>& slots, const Children& children) {
    for (size_t at = mixed(u64{children[1]} << 32 | children[2], children[0]);; ++at) {
        Slot& slot = slots[at & (slots.size() - 1)];
        if (slot.node == kNever ||
            (slot.children[0] == children[0] && slot.children[1] == children[1] &&
             slot.children[2] == children[2]))
            return slot;
    }
}

FillDiagrams::Node FillDiagrams::make(const Children& children) {
    const Node any = std::max({children[0], children[1], children[2]});
    if (any == kNever) return kNever;
    meter_.spend(2);
    if (nodes_.size() > slots_.size() / 8 * 5) {
        if (slots_.size() >= kManyFillSlots)
            meter_.budget().need_room(2 * slots_.size() * sizeof(Slot));
        Buffer<Slot> larger(2 * slots_.size());
        for (const Slot& slot : slots_) {
            if (slot.node != kNever) slot_for(larger, slot.children) = slot;
        }
        slots_ = std::move(larger);
    }
    Slot& slot = slot_for(slots_, children);
    if (slot.node != kNever) return slot.node;
    if (nodes_.size() == UINT32_MAX) meter_.budget().out_of_memory();
    Entry entry{children, static_cast<u8>(cells(any) + 1), holds_if_open(children[kOpen])};
    for (const int player : {0, 1}) {
        entry.moves[player] =
            moves(children[kOpen], player) << 1 | (holds_if_open(children[1 + player]) ? 1 : 0);
    }
    for (int fill = 0; fill < kFills; ++fill) {
        entry.takes |=
            nodes_[children[fill]].takes << 1 | (fill != kOpen && children[fill] != kNever ? 1 : 0);
    }
    nodes_.push_back(entry);
    slot = {children, static_cast<Node>(nodes_.size() - 1)};
    return slot.node;
}

template <class Change>
FillDiagrams::Node FillDiagrams::by_children(Node node, u32 operation, const Change& change) {
    Cached& cached = cache_[mixed(node, operation) & (cache_.size() - 1)];
    if (cached.node == node && cached.operation == operation) return cached.result;
    Children children = nodes_[node].children;
    for (Node& child : children) child = change(child);
    cached = {node, operation, make(children)};
    return cached.result;
}

FillDiagrams::Node FillDiagrams::fixed(Node node, u32 depth, int fill) {
    if (node == kNever || depth == 0) return nodes_[node].children[fill];
    return by_children(node, kFills * depth + fill,
                       [&](Node child) { return fixed(child, depth - 1, fill); });
}

FillDiagrams::Node FillDiagrams::negated(Node node) {
    if (node <= kNoCells) return node;
    if (nodes_[node].negative != kNever) return nodes_[node].negative;
    const Children children = nodes_[node].children;
    const Node negative = make({negated(children[0]), negated(children[2]), negated(children[1])});
    nodes_[negative].negative = node;
    return nodes_[node].negative = negative;
}

void FillDiagrams::each_region(Node node, FunctionRef<void(Node)> visit) {
    for (u32 depth = cells(node); depth-- > 0;) {
        if ((nodes_[node].takes >> depth & 1) == 0) node = fixed(node, depth, kOpen);
    }
    while (node > kNoCells) {
        const Node rest = after_first_cut(node);
        const Node head = rest == kNoCells ? node : first_cells(node, cells(node) - cells(rest));
        if ((moves(head, 0) | moves(head, 1)) != 0) visit(head);
        node = rest;
    }
}

// It assumes that a cut comes after so many cells.
FillDiagrams::Node FillDiagrams::first_cells(Node node, u32 count) {
    if (node == kNever || count == 0) return node == kNever ? kNever : kNoCells;
    return by_children(node, ~count, [&](Node child) { return first_cells(child, count - 1); });
}

// The first node below this one that every way down goes through.
FillDiagrams::Node FillDiagrams::after_first_cut(Node node) {
    if (nodes_[node].after_first_cut != kNever) return nodes_[node].after_first_cut;
    Node common = kNever;
    for (Node other : Children(nodes_[node].children)) {
        if (common == kNever) common = other;
        while (other != kNever && other != common) {
            Node& higher = cells(other) > cells(common) ? other : common;
            higher = after_first_cut(higher);
        }
    }
    return nodes_[node].after_first_cut = common;
}

}  // namespace whowins::solve::regions
