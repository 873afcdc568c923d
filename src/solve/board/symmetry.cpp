#include "solve/board/symmetry.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace whowins::solve::board {
namespace {

constexpr u64 kPrime = (u64{1} << 61) - 1;

u64 times(u64 a, u64 b) {
    const u128 product = static_cast<u128>(a) * b;
    return (static_cast<u64>(product >> 61) + (static_cast<u64>(product) & kPrime)) % kPrime;
}

u64 scrambled(u64 a, u64 b = 0) {
    u64 x = (a + 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 + b * 0xD6E8FEB86659FD93;
    x = (x ^ x >> 31) * 0x94D049BB133111EB;
    return x ^ x >> 29;
}

// A condition or a move, and what it stands for.
struct Clause {
    std::array<u32, 3> role;
    GroundMove move;

    auto operator<=>(const Clause&) const = default;
};

// Numbers that depend on a function alone, not on the order of the cells: its mean over all
// positions, modulo a prime, and for each cell how far fixing it moves that mean.
struct Fingerprint {
    u64 mean = 0;
    std::map<int, u64> influences;
};

Fingerprint fingerprint(Diagrams& d, Ref f) {
    const auto weights = [&](int cell, u64 seed) {
        std::vector<u64> made(d.arity(cell), 1);
        for (size_t code = 1; code < made.size(); ++code) {
            made[code] = scrambled(code, seed) % kPrime;
            made[0] = (made[0] + kPrime - made[code]) % kPrime;
        }
        return made;
    };
    const std::vector<Ref> nodes = d.nodes_of(f);
    std::unordered_map<Ref, u64> means;
    const auto mean_of = [&](Ref node, const std::vector<u64>& weight) {
        u64 sum = 0;
        for (int code = 0; code < std::ssize(weight); ++code)
            sum = (sum + times(weight[code], means[d.child(node, d.cell(node), code)])) % kPrime;
        return sum;
    };
    for (const Ref node : nodes) {
        d.allowance().spend(d.is_leaf(node) ? 6 : 20 + 4 * d.arity(d.cell(node)));
        const u64 mean =
            d.is_leaf(node) ? scrambled(node) % kPrime : mean_of(node, weights(d.cell(node), 1));
        means[node] = mean;
    }
    Fingerprint found{means[f], {}};
    std::unordered_map<Ref, u64> reached = {{f, 1}};
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        if (d.is_leaf(*node)) continue;
        const int cell = d.cell(*node);
        const u64 here = reached[*node];
        const u64 shift = mean_of(*node, weights(cell, 2)) + kPrime - means[*node];
        found.influences[cell] = (found.influences[cell] + times(here, shift % kPrime)) % kPrime;
        const std::vector<u64> weight = weights(cell, 1);
        for (int code = 0; code < d.arity(cell); ++code) {
            u64& there = reached[d.child(*node, cell, code)];
            there = (there + times(here, weight[code])) % kPrime;
        }
    }
    return found;
}

class Finder {
public:
    Finder(const Ground& ground, size_t most)
        : layout_(ground.layout),
          d_(*ground.diagrams),
          most_(most),
          class_of_(layout_.cells(), -1) {
        for (u32 turn = 0; turn < ground.sides.size(); ++turn) {
            const GroundSide& side = ground.sides[turn];
            const auto add = [&](u32 kind, u32 index, const std::vector<Ref>& conditions) {
                for (const Ref condition : conditions)
                    clauses_.insert(Clause{{turn, kind, index}, {condition, false, 0, {}}});
            };
            for (u32 i = 0; i < side.endings.size(); ++i) add(0, i, side.endings[i].conditions);
            add(1, 0, side.faults);
            add(2, 0, side.wins);
            add(3, 0, side.draws);
            add(4, 0, side.losses);
            for (const GroundMove& move : side.moves) clauses_.insert(Clause{{turn, 5, 0}, move});
        }
    }

    // What it has found stays in `found` if the allowance runs out.
    void run(Symmetries& found) {
        for (const Clause& clause : clauses_) add_edges(clause);
        Colours colours(layout_.cells());
        for (int cell = 0; cell < layout_.cells(); ++cell) {
            int first = 0;
            while (layout_.values(first) != layout_.values(cell)) ++first;
            colours[cell] = first;
        }
        refine(colours);
        find_classes(colours, found);
        find_permutations(colours, found);
    }

private:
    using Colours = std::vector<u64>;  // Of the cells.
    struct Edges {
        const Clause* clause;
        u64 colour;
        std::vector<std::pair<int, u64>> labels;  // By cell.
    };

    void add_edges(const Clause& clause) {
        const GroundMove& move = clause.move;
        const Fingerprint legal = fingerprint(d_, move.legal);
        std::map<int, u64> labels = legal.influences;
        for (const auto& [cell, value] : move.changes) {
            const Fingerprint change = fingerprint(d_, value);
            labels[cell] += scrambled(change.mean);
            for (const auto& [source, influence] : change.influences)
                labels[source] += scrambled(change.mean + (source == cell ? 1 : 0), influence);
        }
        u64 colour = scrambled(legal.mean + (move.again ? 1 : 0), move.score);
        for (const u32 part : clause.role) colour = scrambled(colour, part);
        edges_.push_back({&clause, colour, {labels.begin(), labels.end()}});
    }

    static size_t count_colours(Colours colours) {
        std::sort(colours.begin(), colours.end());
        return std::unique(colours.begin(), colours.end()) - colours.begin();
    }

    void refine(Colours& colours) {
        for (size_t count = count_colours(colours), before = 0; count > before;) {
            Colours next = colours;
            for (const Edges& edges : edges_) {
                d_.allowance().spend(1 + std::ssize(edges.labels));
                u64 colour = edges.colour;
                for (const auto& [cell, label] : edges.labels)
                    colour += scrambled(colours[cell], label);
                for (const auto& [cell, label] : edges.labels)
                    next[cell] += scrambled(colour, label);
            }
            colours = std::move(next);
            before = std::exchange(count, count_colours(colours));
        }
    }

    bool keeps_the_rules(const Permutation& to) {
        for (int cell = 0; cell < layout_.cells(); ++cell) {
            if (to[cell] != cell && layout_.values(cell) != layout_.values(to[cell])) return false;
        }
        std::unordered_map<Ref, Ref> memo;
        for (const Edges& edges : edges_) {
            d_.allowance().spend(1 + std::ssize(edges.labels) / 8);
            if (std::all_of(edges.labels.begin(), edges.labels.end(),
                            [&](const auto& edge) { return to[edge.first] == edge.first; })) {
                continue;
            }
            Clause image = *edges.clause;
            image.move.legal = d_.renamed(image.move.legal, to, memo);
            for (auto& [cell, value] : image.move.changes) {
                cell = to[cell];
                value = d_.renamed(value, to, memo);
            }
            std::sort(image.move.changes.begin(), image.move.changes.end());
            d_.allowance().spend(20);
            if (!clauses_.contains(image)) return false;
        }
        return true;
    }

    Permutation identity() const {
        Permutation same(layout_.cells());
        std::iota(same.begin(), same.end(), 0);
        return same;
    }

    void find_classes(const Colours& colours, Symmetries& found) {
        for (int first = 0; first < layout_.cells(); ++first) {
            if (class_of_[first] >= 0) continue;
            class_of_[first] = first;
            std::vector<int> alike = {first};
            for (int other = first + 1; other < layout_.cells(); ++other) {
                if (class_of_[other] >= 0 || colours[other] != colours[first]) continue;
                Permutation swap = identity();
                std::swap(swap[first], swap[other]);
                if (!keeps_the_rules(swap)) continue;
                class_of_[other] = first;
                alike.push_back(other);
            }
            if (alike.size() > 1) found.classes.push_back(std::move(alike));
        }
    }

    // Gives the cells of the class that begins at `first` colours of their own, and refines.
    Colours fixed(Colours colours, int first) {
        for (int cell = first, rank = 0; cell < layout_.cells(); ++cell) {
            if (class_of_[cell] == first) colours[cell] = scrambled(colours[cell], ++rank);
        }
        refine(colours);
        return colours;
    }

    std::vector<int> classes_coloured(const Colours& colours, u64 colour) const {
        std::vector<int> firsts;
        for (int cell = 0; cell < layout_.cells(); ++cell) {
            if (colours[cell] == colour && class_of_[cell] == cell) firsts.push_back(cell);
        }
        return firsts;
    }

    // A class that shares its colour with another; -1 if there is none.
    int open_class(const Colours& colours) const {
        d_.allowance().spend(layout_.cells() * layout_.cells() / 16);
        for (int cell = 0; cell < layout_.cells(); ++cell) {
            if (class_of_[cell] == cell && classes_coloured(colours, colours[cell]).size() > 1)
                return cell;
        }
        return -1;
    }

    // A symmetry that takes the colours of `from` to those of `to`.
    std::optional<Permutation> search(const Colours& from, const Colours& to) {
        const auto by_colour = [&](const Colours& colours) {
            Permutation order = identity();
            std::sort(order.begin(), order.end(), [&](int a, int b) {
                return std::pair(colours[a], a) < std::pair(colours[b], b);
            });
            return order;
        };
        const Permutation sources = by_colour(from);
        const Permutation targets = by_colour(to);
        Permutation map(sources.size());
        for (size_t i = 0; i < map.size(); ++i) {
            if (from[sources[i]] != to[targets[i]]) return {};
            map[sources[i]] = targets[i];
        }
        const int open = open_class(from);
        if (open < 0) return keeps_the_rules(map) ? std::optional(map) : std::nullopt;
        const Colours next = fixed(from, open);
        for (const int image : classes_coloured(to, from[open])) {
            if (std::optional<Permutation> found = search(next, fixed(to, image))) return found;
        }
        return {};
    }

    // First those that keep one more class in place, then one for each place that it can go to.
    // False once the group cannot grow.
    bool find_permutations(const Colours& colours, Symmetries& found) {
        const int open = open_class(colours);
        if (open < 0) return true;
        const Colours next = fixed(colours, open);
        if (!find_permutations(next, found)) return false;
        for (const int image : classes_coloured(colours, colours[open])) {
            if (image == open ||
                std::any_of(found.permutations.begin(), found.permutations.end(),
                            [&](const Permutation& known) { return known[open] == image; })) {
                continue;
            }
            const std::optional<Permutation> symmetry = search(next, fixed(colours, image));
            if (symmetry && !add_generator(*symmetry, found)) return false;
        }
        return true;
    }

    bool add_generator(const Permutation& generator, Symmetries& found) {
        generators_.push_back(generator);
        std::vector<Permutation> group = {identity()};
        std::set<Permutation> known = {group[0]};
        for (size_t done = 0; done < group.size(); ++done) {
            for (const Permutation& step : generators_) {
                d_.allowance().spend(20 + layout_.cells() / 4);
                Permutation product = group[done];
                for (int& cell : product) cell = step[cell];
                if (known.insert(product).second) group.push_back(std::move(product));
            }
            if (group.size() > most_) return false;
        }
        found.permutations.assign(group.begin() + 1, group.end());
        return true;
    }

    const CellLayout& layout_;
    Diagrams& d_;
    size_t most_;
    std::set<Clause> clauses_;
    std::vector<Edges> edges_;
    std::vector<int> class_of_;  // The first cell of each cell's class.
    std::vector<Permutation> generators_;
};

}  // namespace

Symmetries find_symmetries(const Ground& ground, size_t most) {
    Symmetries found;
    try {
        Finder(ground, most).run(found);
    } catch (const TooMuchWork&) {
        return found;
    }
    return found;
}

}  // namespace whowins::solve::board
