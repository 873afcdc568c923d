// A PatternBoard in machine words. A position has a plane for each code: the places that have it.
//
// Two cells interact if a move that may yet become legal changes one, and reads or changes the
// other, and that one can still change and is still read. A region is a group of cells that
// interact, with the unchanging cells that its moves read. All else is wall, which stops the moves
// of the other regions.
#pragma once

#include <algorithm>
#include <array>

#include "solve/regions/bits.hpp"
#include "solve/regions/patterns.hpp"

namespace whowins::solve::regions {

// It has at most `kPlanes` planes.
template <class Bits, int kPlanes>
class BitBoard {
public:
    using Planes = std::array<Bits, kPlanes>;

    explicit BitBoard(const PatternBoard& board) : makes_walls_(board.makes_walls) {
        for (const Pattern& pattern : board.patterns)
            moves_[pattern.action.player].push_back(lower(pattern));
        for (const Pattern& link : board.links) {
            for (const Touch& touch : link.action.touches) {
                const int distance = std::abs(touch.place);
                if (distance == 0) continue;
                const size_t edge = std::ranges::find(distances_, distance) - distances_.begin();
                if (edge == distances_.size()) distances_.push_back(distance);
                spokes_.push_back({links_.size(), edge, touch.place, touch.accepts != 0,
                                   touch.writes != kUnchanged});
            }
            links_.push_back(lower(link));
        }
    }

    static Bits bits_of(const Places& places) {
        Bits bits = 0;
        for (int place = 0; place < static_cast<int>(8 * sizeof(Bits)); ++place)
            bits |= Bits(places[place] ? 1 : 0) << place;
        return bits;
    }

    static Bits occupied(const Planes& position) {
        Bits all = 0;
        unrolled<kPlanes>([&](int i) { all |= position[i]; });
        return all;
    }

    static Planes within(const Planes& position, Bits places) {
        Planes part;
        unrolled<kPlanes>([&](int i) { part[i] = position[i] & places; });
        return part;
    }

    // Calls visit(next) for each move of the player.
    template <class Visit>
    void each_move(const Planes& position, int player, const Visit& visit) const {
        for (const Shape& move : moves_[player]) {
            for (Bits hubs = hubs_of(move, position); hubs != 0; hubs = without_lowest(hubs)) {
                const int offset = lowest_place(hubs) + move.lowest;
                const Bits kept = ~moved(move.written, offset);
                Planes next;
                unrolled<kPlanes>(
                    [&](int i) { next[i] = (position[i] & kept) | moved(move.writes[i], offset); });
                visit(next);
            }
        }
    }

    int count_moves(const Planes& position, int player) const {
        int count = 0;
        for (const Shape& move : moves_[player]) count += count_places(hubs_of(move, position));
        return count;
    }

    // Calls visit(places) for each region.
    template <class Visit>
    void each_region(const Planes& position, const Visit& visit) const {
        std::array<Bits, kMaxLinks> live;
        Planes possible = within(position, ~Bits(0));
        for (Bits gained = 1; gained != 0;) {
            gained = 0;
            for (size_t i = 0; i < links_.size(); ++i) {
                live[i] = hubs_of(links_[i], possible);
                if (makes_walls_) continue;
                for (const auto& [offset, plane] : links_[i].gives) {
                    const Bits given = moved_within(live[i], offset);
                    gained |= given & ~possible[plane];
                    possible[plane] |= given;
                }
            }
        }
        Bits read = 0;
        for (size_t i = 0; i < links_.size(); ++i) read |= live[i];
        Bits changed = read;
        for (const Spoke& spoke : spokes_) {
            const Bits places = moved(live[spoke.link], spoke.offset);
            read |= spoke.is_read ? places : Bits(0);
            changed |= spoke.is_written ? places : Bits(0);
        }
        Bits active = read & changed;
        // For each distance, the places that interact with the one so much higher.
        std::array<Bits, kMaxSpan> edges;
        for (size_t i = 0; i < distances_.size(); ++i) edges[i] = 0;
        for (const Spoke& spoke : spokes_) {
            edges[spoke.edge] |= spoke.offset > 0 ? live[spoke.link] & active >> spoke.offset
                                                  : live[spoke.link] >> -spoke.offset & active;
        }
        while (active != 0) {
            const Bits group = flood(active, edges.data());
            active &= ~group;
            Bits places = group;
            for (size_t i = 0; (read & ~changed) != 0 && i < spokes_.size(); ++i) {
                const Spoke& spoke = spokes_[i];
                if (spoke.is_read) places |= moved_within(live[spoke.link] & group, spoke.offset);
            }
            visit(places);
        }
    }

    // Calls visit(places) with the cells of each move that these codes would allow.
    template <class Visit>
    void each_reach(const Planes& possible, const Visit& visit) const {
        for (const Shape& link : links_) {
            for (Bits hubs = hubs_of(link, possible); hubs != 0; hubs = without_lowest(hubs))
                visit(moved(link.touched, lowest_place(hubs) + link.lowest));
        }
    }

private:
    // A cell of a link other than its hub.
    struct Spoke {
        size_t link;
        size_t edge;  // The index of its distance from the hub.
        int offset;
        bool is_read;
        bool is_written;
    };

    struct Shape {
        Bits hubs;
        // By their offsets: the cells that have to be in one plane, those that may be in any of
        // several, and those that get into a plane.
        std::vector<std::pair<int, int>> needs = {};
        std::vector<std::pair<int, u32>> choices = {};
        std::vector<std::pair<int, int>> gives = {};
        // These are counted from the offset `lowest`.
        int lowest = 0;
        Bits touched = 0;
        Bits written = 0;
        Planes writes = {};
    };

    static Shape lower(const Pattern& pattern) {
        Shape shape{bits_of(pattern.hubs)};
        shape.lowest = pattern.action.touches.front().place;
        for (const auto& [offset, accepts, writes] : pattern.action.touches) {
            const Bits place = Bits(1) << (offset - shape.lowest);
            shape.touched |= place;
            if (std::has_single_bit(accepts)) {
                shape.needs.emplace_back(offset, std::countr_zero(accepts));
            } else if (accepts != 0) {
                shape.choices.emplace_back(offset, accepts);
            }
            if (writes != kUnchanged) shape.written |= place;
            if (writes < 0) continue;
            shape.writes[writes] |= place;
            shape.gives.emplace_back(offset, writes);
        }
        return shape;
    }

    static Bits hubs_of(const Shape& shape, const Planes& position) {
        Bits hubs = shape.hubs;
        for (const auto& [offset, plane] : shape.needs)
            hubs &= moved_within(position[kPlanes == 1 ? 0 : plane], -offset);
        for (const auto& [offset, accepts] : shape.choices) {
            Bits accepted = 0;
            for (int i = 0; i < kPlanes; ++i)
                accepted |= (accepts >> i & 1) != 0 ? position[i] : Bits(0);
            hubs &= moved_within(accepted, -offset);
        }
        return hubs;
    }

    // The places that edges join to the lowest one.
    Bits flood(Bits places, const Bits* edges) const {
        Bits group = places ^ without_lowest(places);
        for (Bits before = 0; group != before && group != places;) {
            before = group;
            for (size_t i = 0; i < distances_.size(); ++i) {
                // A carry runs up a whole row of neighbours at once.
                group |= distances_[i] == 1 ? ((group & edges[i]) + edges[i]) ^ edges[i]
                                            : (group & edges[i]) << distances_[i];
                group |= group >> distances_[i] & edges[i];
            }
        }
        return group;
    }

    bool makes_walls_;
    std::array<std::vector<Shape>, 2> moves_;
    std::vector<Shape> links_;
    std::vector<Spoke> spokes_;
    std::vector<int> distances_;
};

}  // namespace whowins::solve::regions
