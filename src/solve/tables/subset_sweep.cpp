// One bit for each subset, set where the player to move fails, filled from the full set down.
//
// Taking an element that picks the vector leads to the same lane of a vector that is already done,
// so those moves cost one OR for all lanes. Taking one that picks the lane leads within the vector;
// those are settled by shifting and repeating until nothing changes, at most once for each such
// element. Time is O(n * 2^n / lanes).
//
// Blocks of vectors whose indices have equally many bits set do not depend on one another, and are
// shared among threads.
#include "solve/tables/subset_sweep.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "base/parallel.hpp"
#include "solve/tables/lanes.hpp"
#include "solve/tables/subset_masks.hpp"

namespace whowins::solve {
namespace {

constexpr int kBlockBits = 12;
constexpr size_t kCachedCodes = 1024;

// One thread's masks, by code.
class MaskCache {
public:
    explicit MaskCache(const SubsetLayout& layout) : layout_(layout), slots_(kCachedCodes) {}

    const SubsetMasks& masks(i64 code, bool hero_moves) {
        const u64 parity = hero_moves ? 1 : 0;
        const u64 key = 2 * static_cast<u64>(code) + parity;
        Slot& slot = slots_[(key ^ key >> 10) % kCachedCodes];
        if (slot.masks != nullptr && slot.key == key) return *slot.masks;
        slot.key = key;
        const std::optional<size_t> stretch = layout_.stretch_of(code);
        if (stretch && stretches_.size() < kCachedCodes) {
            const auto [entry, is_new] = stretches_.try_emplace(2 * *stretch + parity);
            if (is_new) layout_.make_masks(code, hero_moves, entry->second);
            slot.masks = &entry->second;
        } else {
            if (!slot.own) slot.own = std::make_unique<SubsetMasks>();
            layout_.make_masks(code, hero_moves, *slot.own);
            slot.masks = slot.own.get();
        }
        return *slot.masks;
    }

private:
    struct Slot {
        u64 key = 0;
        const SubsetMasks* masks = nullptr;
        std::unique_ptr<SubsetMasks> own;
    };

    const SubsetLayout& layout_;
    std::vector<Slot> slots_;
    std::map<size_t, SubsetMasks> stretches_;
};

template <int kWords>
struct VectorRules {
    using Vector = typename Lanes<kWords>::Vector;
    using Stored = typename Lanes<kWords>::Stored;
    static constexpr int kLaneBits = 6 + std::countr_zero(static_cast<unsigned>(kWords));

    // Marks the lanes from which taking the element kBit, or a later one that picks the lane, goes
    // on to a lane of `fails`.
    template <int kBit = 0>
    WHOWINS_VECTOR_INLINE static void mark_moves(const Vector& fails, const SubsetMasks& masks,
                                                 Vector& marked) {
        if constexpr (kBit < kLaneBits) {
            Vector next;
            if constexpr (kBit < 6) {
                next = fails >> (1 << kBit);
            } else {
                shuffle<1 << (kBit - 6)>(fails, next, std::make_index_sequence<kWords>());
            }
            marked |= next & view(masks.continues[kBit]).bits;
            mark_moves<kBit + 1>(fails, masks, marked);
        }
    }

    template <size_t kDistance, size_t... kIndex>
    WHOWINS_VECTOR_INLINE static void shuffle(const Vector& from, Vector& to,
                                              std::index_sequence<kIndex...> /*words*/) {
#ifdef __clang__
        to = __builtin_shufflevector(from, from, (kIndex | kDistance)...);
#else
        to = __builtin_shuffle(from, Vector{(kIndex | kDistance)...});  // g++ 11 has only this.
#endif
    }

    WHOWINS_VECTOR_INLINE static const Stored& view(const LaneMask& mask) {
        return *reinterpret_cast<const Stored*>(mask.data());
    }

    WHOWINS_VECTOR_INLINE static bool is_zero(const Vector& vector) {
        u64 any = 0;
        for (int word = 0; word < kWords; ++word) any |= vector[word];
        return any == 0;
    }

    WHOWINS_VECTOR_INLINE static void fill(Stored* table, u64 index, const SubsetMasks& masks) {
        Vector succeeds = view(masks.succeeds).bits;
        Vector legal = view(masks.legal).bits;
        const u64 plain = masks.plain & ~index;
        for (u64 bits = plain; bits != 0; bits &= bits - 1)
            succeeds |= table[index | (bits & -bits)].bits;
        for (const SubsetMasks::Mixed& move : masks.mixed) {
            if ((index & move.bit) != 0) continue;
            succeeds |= (table[index | move.bit].bits & view(move.continues).bits) |
                        view(move.succeeds).bits;
            legal |= view(move.legal).bits;
        }
        if (plain == 0) succeeds |= ~legal & view(masks.stuck_succeeds).bits;

        const Vector open = view(masks.playing).bits & ~succeeds;
        const Vector ended = view(masks.ended_badly).bits;
        Vector fails = ended | open;
        for (bool changed = !is_zero(open); changed;) {
            Vector marked{};
            mark_moves(fails, masks, marked);
            const Vector now = ended | (open & ~marked);
            changed = !is_zero(now ^ fails);
            fails = now;
        }
        table[index].bits = fails;
    }
};

struct BlockWork {
    u64* table;
    u64 first;
    i64 code;
    std::span<const i64> offsets;  // What each vector of a block adds to the code.
    std::optional<int> hero;       // Whose moves are even or odd; nothing if no draw can occur.
    const SubsetLayout& layout;
    MaskCache& cache;

    template <int kWords>
    WHOWINS_VECTOR_INLINE void run() {
        auto* vectors = reinterpret_cast<typename Lanes<kWords>::Stored*>(table);
        for (u64 at = offsets.size(); at-- > 0;) {
            if (!layout.is_reachable(code + offsets[at])) continue;
            const u64 index = first + at;
            const SubsetMasks& masks =
                cache.masks(code + offsets[at], hero == std::popcount(index) % 2);
            VectorRules<kWords>::fill(vectors, index, masks);
        }
    }
};

SubsetModel padded(SubsetModel model, int lane_bits) {
    if (std::ssize(model.elements) < lane_bits) model.elements.resize(lane_bits);
    return model;
}

class SubsetSweep final : public Solver {
public:
    SubsetSweep(SubsetModel model, Result stuck, int words, int threads, Meter& meter)
        : words_(words),
          threads_(threads),
          lane_bits_(6 + std::countr_zero(static_cast<unsigned>(words))),
          positions_(u64{1} << model.elements.size()),
          meter_(meter),
          model_(padded(std::move(model), lane_bits_)),
          layout_(model_, stuck, lane_bits_) {}

    MethodUsed method() const override { return {Technique::SubsetSweep}; }

    std::optional<i64> value(Parts parts) override {
        const Position& position = parts.front();
        const u64 taken = model_.taken(position);
        const int mover = std::popcount(taken) % 2;
        if (!layout_.can_draw()) return fails(0, taken) ? -1 : 1;
        if (!fails(mover, taken)) return 1;
        return fails(1 - mover, taken) ? -1 : 0;
    }

private:
    bool fails(int hero, u64 taken) {
        if (tables_[hero].empty()) sweep(hero);
        return (table(hero)[taken / 64] >> (taken % 64) & 1) != 0;
    }

    u64* table(int hero) { return aligned_to_vectors(tables_[hero].data()); }

    void sweep(int hero) {
        const u64 bytes = subset_table_bytes(model_);
        if (bytes >= u64{1} << 20) meter_.budget().need_room(bytes);
        tables_[hero].resize(bytes / sizeof(u64) + kMaxWords);
        const int vector_bits = static_cast<int>(model_.elements.size()) - lane_bits_;
        const int block_bits = std::min(vector_bits, kBlockBits);
        std::vector<i64> offsets = {0};
        for (int bit = 0; bit < block_bits; ++bit) {
            for (size_t i = 0; i < size_t{1} << bit; ++i)
                offsets.push_back(offsets[i] + model_.elements[lane_bits_ + bit].weight);
        }
        std::vector<std::vector<u32>> levels(vector_bits - block_bits + 1);
        for (u32 block = 0; block < u32{1} << (vector_bits - block_bits); ++block)
            levels[std::popcount(block)].push_back(block);

        std::vector<std::optional<MaskCache>> caches(threads_);
        for (; !levels.empty(); levels.pop_back()) {
            parallel_for(levels.back().size(), threads_, [&](u64 item, int worker) {
                const u32 block = levels.back()[item];
                i64 code = model_.start_code;
                for (u32 bits = block; bits != 0; bits &= bits - 1) {
                    code +=
                        model_.elements[lane_bits_ + block_bits + std::countr_zero(bits)].weight;
                }
                if (!caches[worker]) caches[worker].emplace(layout_);
                BlockWork work{table(hero),
                               u64{block} << block_bits,
                               code,
                               offsets,
                               layout_.can_draw() ? std::optional(hero) : std::nullopt,
                               layout_,
                               *caches[worker]};
                run_with_vectors(words_, work);
                meter_.budget().count_positions(std::min(offsets.size() << lane_bits_, positions_));
                if (worker == 0) meter_.check();
            });
        }
    }

    int words_;
    int threads_;
    int lane_bits_;
    u64 positions_;
    Meter& meter_;
    SubsetModel model_;
    SubsetLayout layout_;
    std::array<Buffer<u64>, 2> tables_;  // By hero.
};

}  // namespace

u64 subset_table_bytes(const SubsetModel& model) { return (u64{1} << model.elements.size()) / 8; }

std::unique_ptr<Solver> make_subset_sweep(SubsetModel model, Result stuck, int words, int threads,
                                          Meter& meter) {
    return std::make_unique<SubsetSweep>(std::move(model), stuck, words, threads, meter);
}

}  // namespace whowins::solve
