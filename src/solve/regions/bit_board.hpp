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
            for (Cell& cell : links_.emplace_back(lower(link)).cells) {
                const int distance = std::abs(cell.offset);
                if (distance == 0) continue;
                cell.edge = std::ranges::find(distances_, distance) - distances_.begin();
                if (cell.edge == distances_.size()) distances_.push_back(distance);
            }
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
        for (const Bits plane : position) all |= plane;
        return all;
    }

    static Planes within(Planes position, Bits places) {
        for (Bits& plane : position) plane &= places;
        return position;
    }

    // Calls visit(next) for each move of the player.
    template <class Visit>
    void each_move(const Planes& position, int player, const Visit& visit) const {
        for (const Shape& move : moves_[player]) {
            for (Bits hubs = hubs_of(move, position); hubs != 0; hubs = without_lowest(hubs)) {
                const int offset = lowest_place(hubs) + move.lowest;
                const Bits kept = ~moved(move.written, offset);
                Planes next;
                for (int i = 0; i < kPlanes; ++i)
                    next[i] = (position[i] & kept) | moved(move.writes[i], offset);
                visit(next);
            }
        }
    }

    // Calls visit(places) for each region.
    template <class Visit>
    void each_region(const Planes& position, const Visit& visit) const {
        const Planes possible = makes_walls_ ? position : with_all_that_may_come(position);
        std::array<Bits, kMaxLinks> live;
        Bits read = 0;
        Bits changed = 0;
        for (size_t i = 0; i < links_.size(); ++i) {
            live[i] = hubs_of(links_[i], possible);
            for (const Cell& cell : links_[i].cells) {
                const Bits places = moved(live[i], cell.offset);
                if (cell.accepts != 0) read |= places;
                if (cell.writes != kUnchanged) changed |= places;
            }
        }
        Bits active = read & changed;
        // For each distance, the places that interact with the one so much higher.
        std::array<Bits, kMaxSpan> edges;
        for (size_t i = 0; i < distances_.size(); ++i) edges[i] = 0;
        for (size_t i = 0; i < links_.size(); ++i) {
            for (const Cell& cell : links_[i].cells) {
                if (cell.offset > 0) edges[cell.edge] |= live[i] & active >> cell.offset;
                if (cell.offset < 0) edges[cell.edge] |= live[i] >> -cell.offset & active;
            }
        }
        while (active != 0) {
            const Bits group = flood(active, edges.data());
            active &= ~group;
            Bits places = group;
            for (size_t i = 0; (read & ~changed) != 0 && i < links_.size(); ++i) {
                for (const Cell& cell : links_[i].cells) {
                    if (cell.accepts != 0) places |= moved(live[i] & group, cell.offset);
                }
            }
            visit(places);
        }
    }

    // Calls visit(places) with the cells of each move that these codes would allow.
    template <class Visit>
    void each_reach(const Planes& possible, const Visit& visit) const {
        for (const Shape& link : links_) {
            for (Bits hubs = hubs_of(link, possible); hubs != 0; hubs = without_lowest(hubs)) {
                Bits places = 0;
                for (const Cell& cell : link.cells)
                    places |= moved(Bits(1) << lowest_place(hubs), cell.offset);
                visit(places);
            }
        }
    }

private:
    struct Cell {
        int offset;
        u32 accepts;
        int writes;
        size_t edge = 0;  // In a link, the index of its distance from the hub.
    };

    struct Shape {
        Bits hubs;
        std::vector<Cell> cells;  // Those that are tested come first.
        // These are counted from the offset `lowest`.
        int lowest = 0;
        Bits written = 0;
        Planes writes = {};
    };

    static Shape lower(const Pattern& pattern) {
        Shape shape{bits_of(pattern.hubs), {}, pattern.action.touches.front().place};
        for (const auto& [offset, accepts, writes] : pattern.action.touches) {
            shape.cells.push_back({offset, accepts, writes});
            if (writes != kUnchanged) shape.written |= Bits(1) << (offset - shape.lowest);
            if (writes >= 0) shape.writes[writes] |= Bits(1) << (offset - shape.lowest);
        }
        std::ranges::stable_partition(shape.cells,
                                      [](const Cell& cell) { return cell.accepts != 0; });
        return shape;
    }

    static Bits hubs_of(const Shape& shape, const Planes& position) {
        Bits hubs = shape.hubs;
        for (const Cell& cell : shape.cells) {
            if (cell.accepts == 0) break;
            Bits accepted = 0;
            for (int i = 0; i < kPlanes; ++i)
                accepted |= kPlanes == 1 || (cell.accepts >> i & 1) != 0 ? position[i] : Bits(0);
            hubs &= moved(accepted, -cell.offset);
        }
        return hubs;
    }

    Planes with_all_that_may_come(Planes possible) const {
        for (Planes before = {}; before != possible;) {
            before = possible;
            for (const Shape& link : links_) {
                const Bits hubs = hubs_of(link, possible);
                for (const Cell& cell : link.cells) {
                    if (cell.writes >= 0) possible[cell.writes] |= moved(hubs, cell.offset);
                }
            }
        }
        return possible;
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
    std::vector<int> distances_;
};

}  // namespace whowins::solve::regions
