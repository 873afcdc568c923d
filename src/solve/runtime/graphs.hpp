// reachable and components, for compiled rules. Cells within 0..63 are flooded as the bits of a
// word, one step for each cell. Other sets are searched by their places in the list of the cells.
//
// Links offer `row`, the neighbours among such bits, and `each_neighbour`, their places.
#pragma once

#include "solve/runtime/sets.hpp"

namespace whowins::rt {

// A def of two cells. If it reads no state, `table` keeps what it said.
template <class Test>
struct Tested {
    LinkTable* table;
    Test test;

    WHOWINS_INLINE u64 row(Runtime& r, i64 from, u64 among) const {
        among &= ~(u64{1} << from);
        if (table == nullptr) return ask(r, from, among);
        LinkTable::Word& word = table->words[0][from];
        if (const u64 unknown = among & ~word.known; unknown != 0) {
            word.linked |= ask(r, from, unknown);
            word.known |= unknown;
        }
        return word.linked & among;
    }

    template <class Visit>
    void each_neighbour(Runtime& r, List all, i64 place, const Visit& visit) const {
        r.spend(all.size);
        for (i64 other = 0; other < all.size; ++other) {
            if (other != place && links(cells<i64>(all)[place], cells<i64>(all)[other]))
                visit(other);
        }
    }

private:
    u64 ask(Runtime& r, i64 from, u64 among) const {
        r.spend(__builtin_popcountll(among));
        u64 linked = 0;
        for (; among != 0; among &= among - 1)
            linked |= test(from, __builtin_ctzll(among)) ? among & -among : 0;
        return linked;
    }

    bool links(i64 from, i64 to) const {
        if (table == nullptr || static_cast<u64>(from | to) >= LinkTable::kCells)
            return test(from, to);
        LinkTable::Word& word = table->words[to / 64][from];
        const u64 bit = u64{1} << (to % 64);
        if ((word.known & bit) == 0) {
            word.linked |= test(from, to) ? bit : 0;
            word.known |= bit;
        }
        return (word.linked & bit) != 0;
    }
};

template <class Test>
WHOWINS_INLINE Tested<Test> tested(LinkTable* table, Test test) {
    return {table, test};
}

// A list with the neighbours of each cell. T is Set or List.
template <class T>
struct Listed {
    List lists;

    WHOWINS_INLINE u64 row(Runtime& r, i64 from, u64 among) const {
        if constexpr (__is_same(T, Set)) {
            return of(r, from).bits & among;
        } else {
            u64 linked = 0;
            each(r, of(r, from), [&](i64 cell) {
                linked |= static_cast<u64>(cell) < 64 ? u64{1} << cell : 0;
                return true;
            });
            return linked & among;
        }
    }

    template <class Visit>
    void each_neighbour(Runtime& r, List all, i64 place, const Visit& visit) const {
        each(r, of(r, cells<i64>(all)[place]), [&](i64 cell) {
            if (const i64 other = find_sorted(all, cell); other >= 0) visit(other);
            return true;
        });
    }

private:
    WHOWINS_INLINE auto of(Runtime& r, i64 cell) const {
        r.check(static_cast<u64>(cell) < static_cast<u64>(lists.size));
        if constexpr (__is_same(T, Set)) {
            return cells<Set>(lists)[cell];
        } else {
            return Cells<i64>{cells<List>(lists)[cell]};
        }
    }
};

// The bits of `open` that are reached from `reached`. `touched` gains their neighbours in `among`.
template <class Links>
WHOWINS_INLINE u64 flood(Runtime& r, u64 reached, u64 open, u64 among, u64& touched,
                         const Links& links) {
    for (u64 done = 0; done != reached;) {
        const i64 cell = __builtin_ctzll(reached & ~done);
        done |= u64{1} << cell;
        touched |= links.row(r, cell, among);
        reached |= touched & open;
    }
    r.spend(__builtin_popcountll(reached));
    return reached;
}

template <class Links>
Set reachable(Runtime& r, Set starts, Set among, const Links& links) {
    if (among.rest.size == 0) {
        u64 touched = 0;
        return {flood(r, starts.bits & among.bits, among.bits, among.bits, touched, links), {}};
    }
    const List all = list_of_numbers(r, among);
    i64* const seen = r.allocate<i64>(all.size);
    i64* const reached = r.allocate<i64>(all.size);
    i64 count = 0;
    for (i64 place = 0; place < all.size; ++place) {
        seen[place] = has(starts, cells<i64>(all)[place]) ? 1 : 0;
        if (seen[place] != 0) reached[count++] = place;
    }
    for (i64 i = 0; i < count; ++i) {
        links.each_neighbour(r, all, reached[i], [&](i64 place) {
            if (seen[place] == 0) reached[count++] = place;
            seen[place] = 1;
        });
        reached[i] = cells<i64>(all)[reached[i]];
    }
    return to_set(r, {reached, count});
}

// Union and find: each place points towards the least one of its component.
template <class Links>
List components_by_place(Runtime& r, List all, const Links& links) {
    i64* const parents = r.allocate<i64>(all.size);
    for (i64 place = 0; place < all.size; ++place) parents[place] = place;
    const auto root = [&](i64 place) {
        while (parents[place] != place) place = parents[place] = parents[parents[place]];
        return place;
    };
    for (i64 from = 0; from < all.size; ++from) {
        links.each_neighbour(r, all, from, [&](i64 to) {
            const i64 a = root(from);
            const i64 b = root(to);
            parents[a < b ? b : a] = a < b ? a : b;
        });
    }
    auto* const members = r.allocate<Builder<i64>>(all.size);
    Builder<Set> sets;
    for (i64 place = 0; place < all.size; ++place) {
        members[place] = {};
        members[root(place)].add(r, cells<i64>(all)[place]);
    }
    for (i64 place = 0; place < all.size; ++place) {
        if (parents[place] == place) sets.add(r, to_set(r, members[place].list()));
    }
    return sets.list();
}

template <class Links>
List components(Runtime& r, Set among, const Links& links) {
    if (among.rest.size > 0) return components_by_place(r, list_of_numbers(r, among), links);
    Set* const sets = r.allocate<Set>(__builtin_popcountll(among.bits));
    i64 count = 0;
    for (u64 open = among.bits; open != 0;) {
        u64 touched = 0;
        const u64 found = flood(r, open & -open, open, among.bits, touched, links);
        sets[count++] = {found, {}};
        // A link that goes one way only may lead back into earlier sets. The first takes them all.
        if ((touched & ~open) != 0) {
            touched |= found;
            Set* first = nullptr;
            i64 left = 0;
            for (i64 i = 0; i < count; ++i) {
                if ((sets[i].bits & touched) != 0 && first != nullptr) {
                    first->bits |= sets[i].bits;
                    continue;
                }
                if ((sets[i].bits & touched) != 0) first = sets + left;
                sets[left++] = sets[i];
            }
            count = left;
        }
        open &= ~found;
    }
    return {sets, count};
}

}  // namespace whowins::rt
