#include "solve/values/form_store.hpp"

#include <algorithm>

namespace whowins::solve {
namespace {

constexpr size_t kFirstFormSlots = 32;
constexpr size_t kManyFormSlots = size_t{1} << 17;
constexpr size_t kMostBlockDoublings = 14;

u32 hash_of(const FormStore::Node& node, std::span<const Form> left, std::span<const Form> right) {
    u64 hash = left.size();
    const auto mix = [&](u64 word) {
        hash = (hash ^ word) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    };
    mix(node.stops[0].whole() ^ u64{node.nimber} << 32);
    mix(__builtin_bswap64(node.stops[0].fraction()));
    for (const Form option : left) mix(static_cast<u32>(option));
    for (const Form option : right) mix(static_cast<u32>(option));
    return static_cast<u32>(hash);
}

}  // namespace

std::pair<size_t, u32> FormStore::probe(const Slots& slots, const Node& wanted,
                                        std::span<const Form> left,
                                        std::span<const Form> right) const {
    const size_t mask = slots.size() - 1;
    for (size_t at = wanted.hash & mask;; at = (at + 1) & mask) {
        const u32 held = __atomic_load_n(&slots[at], __ATOMIC_ACQUIRE);
        if (held == 0) return {at, 0};
        const Node& node = (*this)[Form{held - 1}];
        if (node.hash == wanted.hash && node.stops[0] == wanted.stops[0] &&
            node.nimber == wanted.nimber && std::ranges::equal(node.options_of(0), left) &&
            std::ranges::equal(node.options_of(1), right))
            return {at, held};
    }
}

void FormStore::grow(Meter& meter) {
    const size_t count = tables_.empty() ? kFirstFormSlots : 4 * tables_.back().size();
    if (count >= kManyFormSlots) meter.budget().need_room(count * sizeof(u32));
    Slots larger(count);
    for (u32 id = 0; id < size_; ++id) {
        size_t at = (*this)[Form{id}].hash & (count - 1);
        while (larger[at] != 0) at = (at + 1) & (count - 1);
        larger[at] = id + 1;
    }
    slots_.store(&tables_.emplace_back(std::move(larger)), std::memory_order_release);
}

const Form* FormStore::keep(std::span<const Form> left, std::span<const Form> right) {
    const size_t count = left.size() + right.size();
    if (count == 0) return nullptr;
    if (blocks_.empty() || used_of_block_ + count > blocks_.back().size()) {
        blocks_.emplace_back(count + (size_t{64} << std::min(blocks_.size(), kMostBlockDoublings)));
        used_of_block_ = 0;
    }
    Form* const kept = &blocks_.back()[std::exchange(used_of_block_, used_of_block_ + count)];
    std::ranges::copy(right, std::ranges::copy(left, kept).out);
    return kept;
}

Form FormStore::intern(Node wanted, std::span<const Form> left, std::span<const Form> right,
                       Meter& meter) {
    wanted.hash = hash_of(wanted, left, right);
    if (const Slots* slots = slots_.load(std::memory_order_acquire)) {
        if (const u32 held = probe(*slots, wanted, left, right).second) return Form{held - 1};
    }
    const std::lock_guard lock(adding_);
    if (tables_.empty() || size_ >= tables_.back().size() / 2) grow(meter);
    const auto [at, held] = probe(tables_.back(), wanted, left, right);
    if (held != 0) return Form{held - 1};
    if (size_ == kMaxId) meter.budget().out_of_memory();
    const auto [segment, index] = place_of(size_);
    if (index == 0) segments_[segment].resize(size_t{1} << (segment + kFirstBits));
    wanted.options = keep(left, right);
    wanted.counts = {static_cast<u32>(left.size()), static_cast<u32>(right.size())};
    segments_[segment][index] = wanted;
    __atomic_store_n(&tables_.back()[at], ++size_, __ATOMIC_RELEASE);
    return Form{size_ - 1};
}

}  // namespace whowins::solve
