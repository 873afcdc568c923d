// Where canonical forms are kept. Each is stored once, so equal games have equal ids. A number plus
// a nimber is stored as just those two.
//
// Threads share a store. Nothing in it ever moves or changes, so only adding a form takes a lock.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <deque>
#include <mutex>
#include <span>

#include "base/budget.hpp"
#include "base/buffer.hpp"
#include "solve/values/dyadic.hpp"

namespace whowins::solve {

// Names a form in one store. Form{} is the game 0 in all of them.
enum class Form : u32 {};

class FormStore {
public:
    static constexpr u32 kMaxId = (u32{1} << 31) - 1;

    // The number that play stops at when Left, or Right, begins.
    using Stops = std::array<Dyadic, 2>;

    struct Node {
        Stops stops;
        const Form* options = nullptr;  // Left's before Right's, each in the order of their ids.
        std::array<u32, 2> counts = {};
        u32 nimber = 0;  // The largest in it.
        u32 depth = 0;   // 0 if it is a number plus a nimber.
        u32 hash = 0;

        std::span<const Form> options_of(int player) const {
            return {options + (player == 0 ? 0 : counts[0]), counts[player]};
        }
    };

    explicit FormStore(Meter& meter) { intern({}, {}, {}, meter); }

    __attribute__((always_inline)) const Node& operator[](Form form) const {
        const auto [segment, index] = place_of(static_cast<u32>(form));
        return segments_[segment][index];
    }

    // The form with these stops, nimber, depth and options.
    Form intern(Node wanted, std::span<const Form> left, std::span<const Form> right, Meter& meter);

private:
    static constexpr int kFirstBits = 4;

    // Each slot is an id + 1, or 0.
    using Slots = Buffer<u32>;

    // Each segment is twice as long as the one before.
    static std::pair<int, u32> place_of(u32 id) {
        const u32 shifted = id + (u32{1} << kFirstBits);
        const int top = 31 - std::countl_zero(shifted);
        return {top - kFirstBits, shifted ^ u32{1} << top};
    }

    // The index of the slot that holds the form or would hold it, and what that slot holds.
    std::pair<size_t, u32> probe(const Slots& slots, const Node& wanted, std::span<const Form> left,
                                 std::span<const Form> right) const;
    void grow(Meter& meter);
    const Form* keep(std::span<const Form> left, std::span<const Form> right);

    std::array<Buffer<Node>, 32 - kFirstBits> segments_;
    std::atomic<Slots*> slots_ = nullptr;  // The last of `tables_`.

    alignas(64) std::mutex adding_;
    u32 size_ = 0;
    std::deque<Slots> tables_;  // A reader may still be in an earlier one.
    std::deque<Buffer<Form>> blocks_;
    size_t used_of_block_ = 0;
};

}  // namespace whowins::solve
