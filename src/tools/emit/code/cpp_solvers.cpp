// The helpers that the forms of C++ programs rest on.
#include "tools/emit/code/library.hpp"

namespace whowins::tools::emit {

std::string_view cpp_solvers() {
    return R"code(
## NONE
constexpr long long NONE = LLONG_MIN;  // The best of no moves.
## nim_add
// The value of two parts together. It is -1 if one of them has a move that wins at once.
long long nim_add(long long a, long long b) { return a < 0 || b < 0 ? -1 : a ^ b; }
## Mex
// Finds the least number from 0 on that has not been added.
struct Mex {
    unsigned long long small = 0;
    vector<bool> large;
    void add(long long value) {
        if (value >= 0 && value < 64) small |= 1ULL << value;
        if (value >= 64 && size_t(value - 64) >= large.size()) large.resize(2 * value);
        if (value >= 64) large[value - 64] = true;
    }
    int least() const {
        if (~small != 0) return __builtin_ctzll(~small);
        return 64 + (find(large.begin(), large.end(), false) - large.begin());
    }
};
## SlidingMex
// A Mex for one position after another, which keeps the values of each range of moves as it slides.
struct SlidingMex {
    struct Range { deque<int> values; long long first = 0; bool is_used = false; };
    vector<Range> ranges;
    vector<int> times, added;
    set<int> gaps;  // The numbers below the size of `times` that occur 0 times.
    void count(int value, int by) {
        while (int(times.size()) <= value) gaps.insert(times.size()), times.push_back(0);
        if (value >= 0 && times[value] == 0) gaps.erase(value);
        if (value >= 0 && (times[value] += by) == 0) gaps.insert(value);
    }
    void add(int value) { count(added.emplace_back(value), 1); }
    template <class Worth>
    void slide(size_t which, long long low, long long high, Worth worth) {
        ranges.resize(max(ranges.size(), which + 1));
        auto& [values, first, is_used] = ranges[which];
        for (; !values.empty() && first < low; values.pop_front(), ++first) count(values.front(), -1);
        for (; !values.empty() && first + len(values) > high + 1; values.pop_back()) count(values.back(), -1);
        if (values.empty()) first = low;
        while (first > low) count(values.emplace_front(worth(--first)), 1);
        while (first + len(values) <= high) count(values.emplace_back(worth(first + len(values))), 1);
        is_used = true;
    }
    int least() {
        for (Range& range : ranges) {
            for (; !range.is_used && !range.values.empty(); range.values.pop_back()) count(range.values.back(), -1);
            range.is_used = false;
        }
        const int found = gaps.empty() ? times.size() : *gaps.begin();
        for (; !added.empty(); added.pop_back()) count(added.back(), -1);
        return found;
    }
};
## Window
// The greatest worth in a range, in O(1) on average while the range moves up (Way 1) or down (-1).
template <int Way>
struct Window {
    vector<pair<long long, long long>> tops;  // From `front` on, places whose worth falls.
    long long front = 0, begin = LLONG_MAX, end = 0;
    template <class Worth>
    long long best(long long low, long long high, Worth worth) {
        if (low > high) return NONE;
        if (Way < 0) tie(low, high) = pair(-high, -low);
        if (low < begin || high + 1 < end || low >= end) tops.clear(), front = 0, end = low;
        for (begin = low; end <= high; ++end) {
            const long long value = worth(Way * end);
            while (len(tops) > front && tops.back().second <= value) tops.pop_back();
            tops.emplace_back(end, value);
        }
        while (tops[front].first < low) ++front;
        if (2 * front > len(tops)) tops.erase(tops.begin(), tops.begin() + front), front = 0;
        return tops[front].second;
    }
};
## Watch
// Whether a range has a good place, in O(1) on average while it moves up (Way 1) or down (-1).
template <int Way>
struct Watch {
    long long begin = LLONG_MAX, end = 0, latest = 0;
    template <class Test>
    bool best(long long low, long long high, Test is_good) {
        if (Way < 0) tie(low, high) = pair(-high, -low);
        if (low > high) return false;
        if (low < begin || high + 1 < end || low > end) end = low, latest = low - 1;
        for (begin = low; end <= high; ++end) latest = is_good(Way * end) ? end : latest;
        return latest >= low;
    }
};
## best_picks
// Items are picked in turn, and `points[k][i]` is for item i when k + 1 are left. Gives the lead of
// the player to move for each set of items. Sixteen sets at a time differ only in the first four.
template <class Lead>
@!hosted vector<Lead> best_picks(const vector<vector<long long>>& points) {
@hosted vector<Lead> best_picks(const vector<vector<long long>>& points, Host& host) {
    const int n = points.size();
    vector<array<Lead, 16>> gains((n + 1) * (n + 4));
    for (int others = 0; others <= n; ++others)
        for (int i = 0; i < n; ++i)
            for (int low = 0; low < 16; ++low)
                gains[others * (n + 4) + i][low] = points[clamp(others + __builtin_popcount(low), 1, n) - 1][i];
    vector<Lead> leads(max(1LL << n, 16LL));
    for (long long high = 0; high < len(leads); high += 16) {
@hosted         host.spend(16);
        const auto* gain = &gains[__builtin_popcountll(high) * (n + 4)];
        array<Lead, 16> best;
        best.fill(numeric_limits<Lead>::min());
        for (long long rest = high; rest != 0; rest &= rest - 1) {
            const Lead *own = gain[__builtin_ctzll(rest)].data(), *next = &leads[high ^ (rest & -rest)];
            for (int low = 0; low < 16; ++low) best[low] = max<Lead>(best[low], own[low] - next[low]);
        }
        if (high == 0) best[0] = 0;
#pragma GCC unroll 16
        for (int low = 0; low < 16; ++low) {
#pragma GCC unroll 4
            for (int i = 0; i < 4; ++i)
                if (low >> i & 1) best[low] = max<Lead>(best[low], gain[i][low] - best[low ^ 1 << i]);
            leads[high + low] = best[low];
        }
    }
    return leads;
}
## Picks
// The leads, in the narrowest type that holds them.
struct Picks {
    vector<short> narrow;
    vector<long long> wide;
@!hosted     explicit Picks(const vector<vector<long long>>& points) {
@hosted     Picks(const vector<vector<long long>>& points, Host& host) {
        long long most = 0;
        for (const auto& row : points) most = checked_add(most, max(greatest_of(row), checked_sub(0, least_of(row))));
        if (points.size() > 32) give_up("there are over 32 items to pick");
@!hosted         if (most < 32768) narrow = best_picks<short>(points);
@!hosted         else wide = best_picks<long long>(points);
@hosted         host.need_room((most < 32768 ? 2.0 : 8.0) * (1LL << points.size()));
@hosted         if (most < 32768) narrow = best_picks<short>(points, host);
@hosted         else wide = best_picks<long long>(points, host);
    }
    long long operator[](long long left) const { return wide.empty() ? narrow[left] : wide[left]; }
};
## Forms
// Conway's values, in canonical form. An even one is a number, in units of 1 / ONE. An odd one
// stands for a game that is no number, by its place in `games`. Left has side 0.
struct Forms {
    using Options = array<vector<long long>, 2>;
    static constexpr long long ONE = 1LL << 33, FAR = 1LL << 62;
    vector<Options> games;
    map<Options, long long> known;
    map<pair<long long, long long>, long long> sums, order;

    Options options_of(long long g) const {
        if (g & 1) return games[g / 2];
        if (g % ONE != 0) return {{{g - (g & -g)}, {g + (g & -g)}}};
        return g > 0 ? Options{{{g - ONE}, {}}} : g < 0 ? Options{{{}, {g + ONE}}} : Options();
    }
    bool at_most(long long a, long long b) { return (a | b) & 1 ? game_at_most(a, b) : a <= b; }
    bool game_at_most(long long a, long long b) {
        if (const auto entry = order.find({a, b}); entry != order.end()) return entry->second;
        bool holds = true;
        const Options of_a = options_of(a), of_b = options_of(b);
        for (const long long left : of_a[0]) holds = holds && !at_most(b, left);
        for (const long long right : of_b[1]) holds = holds && !at_most(right, a);
        order[{a, b}] = holds;
        return holds;
    }
    bool is_worse(int side, long long a, long long b) { return side ? at_most(b, a) : at_most(a, b); }
    // Only the options that no other dominates are kept.
    void offer(Options& options, int side, long long g) {
        vector<long long>& kept = options[side];
        for (const long long other : kept)
            if (is_worse(side, g, other)) return;
        kept.erase(remove_if(kept.begin(), kept.end(), [&](long long other) { return is_worse(side, other, g); }), kept.end());
        kept.insert(upper_bound(kept.begin(), kept.end(), g), g);
    }
    long long add(long long a, long long b) { return (a | b) & 1 ? add_games(a, b) : checked_add(a, b); }
    long long add_games(long long a, long long b) {
        if (const auto entry = sums.find({a, b}); entry != sums.end()) return entry->second;
        Options options;
        for (const auto& [moved, other] : {pair(a, b), pair(b, a)}) {
            const Options own = moved & 1 ? options_of(moved) : Options();
            for (const int side : {0, 1})
                for (const long long g : own[side]) offer(options, side, add(g, other));
        }
        return sums[{a, b}] = made_of(options);
    }
    static long long simplest(long long low, long long high) {
        if (low < 0) return high > 0 ? 0 : -simplest(-high, -low);
        for (long long step = ONE; step > 1; step /= 2)
            if (low - low % step + step < high) return low - low % step + step;
        give_up("a value is too large or too fine a fraction");
    }
    // Reversible options are bypassed.
    long long made_of(Options options) {
        const long long low = options[0].empty() ? -FAR : options[0][0];
        const long long high = options[1].empty() ? FAR : options[1][0];
        if (len(options[0]) < 2 && len(options[1]) < 2 && !((low | high) & 1) && low < high)
            return simplest(low, high);
        const auto [entry, is_new] = known.try_emplace(options, 2 * games.size() + 1);
        if (!is_new) return entry->second;
        games.push_back(options);
        for (const int side : {0, 1})
            for (size_t i = 0; i < options[side].size(); ++i) {
                const Options replies = options_of(options[side][i]);
                for (const long long back : replies[1 - side]) {
                    if (!is_worse(side, back, entry->second)) continue;
                    options[side].erase(options[side].begin() + i);
                    const Options onward = options_of(back);
                    for (const long long g : onward[side]) offer(options, side, g);
                    return entry->second = made_of(options);
                }
            }
        return entry->second;
    }
    bool wins(long long g, int side) { return !is_worse(side, g, 0); }
};
## is_tuple
template <class T>
constexpr bool is_tuple = false;
template <class... Parts>
constexpr bool is_tuple<tuple<Parts...>> = true;
## hash_of
template <class T>
size_t hash_of(const T& value) {
    size_t hash = 0;
    const auto add = [&](const auto& part) { hash = (hash + 1) * 0x9E3779B97F4A7C15 + hash_of(part); };
    if constexpr (is_arithmetic_v<T>) hash = value;
    else if constexpr (is_tuple<T>) apply([&](const auto&... parts) { (add(parts), ...); }, value);
    else for (const typename T::value_type& part : value) add(part);
    return hash;
}
## Numbering
// Numbers the keys 0, 1, 2, ... as they first come. It is a hash table with chains.
template <class Key>
struct Numbering {
    vector<Key> keys;
    vector<int> first = vector<int>(211, -1), next;
    int find(const Key& key) const {
        int i = first[hash_of(key) % first.size()];
        while (i >= 0 && keys[i] != key) i = next[i];
        return i;
    }
    size_t operator()(const Key& key) {
        if (const int known = find(key); known >= 0) return known;
        keys.push_back(key);
        if (keys.size() > first.size()) {
            size_t size = 4 * first.size();
            while (gcd(size, 223092870) != 1) ++size;
            first.assign(size, -1);
            next.clear();
        }
        for (size_t i = next.size(); i < keys.size(); ++i)
            next.push_back(exchange(first[hash_of(keys[i]) % first.size()], i));
        return keys.size() - 1;
    }
};
## Index
// Gives the items that have a key, in order.
template <class Key, class Item>
struct Index {
    const vector<Item>& items;
    Numbering<Key> number = {};
    vector<pair<int, int>> ends = {}, links = {};  // The first and last link; a place and the next link.
    // A small number is its own place in `ends`. The other keys come after those.
    long long own_place(const Key& key) const {
        if constexpr (is_arithmetic_v<Key>) return 0 <= key && key < len(items) ? key : -1;
        return -1;
    }
    void add(const Key& key, int place) {
        const long long i = own_place(key) >= 0 ? own_place(key) : len(items) + number(key);
        if (links.empty()) links.reserve(len(items)), ends.reserve(len(items));
        while (len(ends) <= i) ends.emplace_back(-1, -1);
        if (ends[i].first < 0) ends[i] = {len(links), len(links)};
        else if (links[ends[i].second].first == place) return;
        else ends[i].second = links[ends[i].second].second = len(links);
        links.emplace_back(place, -1);
    }
    struct Cursor {
        const Index& index;
        int link;
        Cursor begin() const { return *this; }
        int end() const { return -1; }
        bool operator!=(int other) const { return link != other; }
        void operator++() { link = index.links[link].second; }
        const Item& operator*() const { return index.items[index.links[link].first]; }
    };
    Cursor operator[](const Key& key) const {
        long long i = own_place(key);
        if (const int other = i < 0 ? number.find(key) : -1; other >= 0) i = len(items) + other;
        return {*this, i < 0 || i >= len(ends) ? -1 : ends[i].first};
    }
};
## Part
using Part = tuple<$Part>;
## Position
using Position = tuple<$Position>;
## Memo
// Works out a recursion with a memo. Where that gets deep it is cut short, and is taken up again from
// its deepest position, so a game may be of any length.
template <class Value>
struct Memo {
    Value value;
    Numbering<Position> number = {};
    vector<long long> values = {};  // NONE while the position waits for others.
    vector<int> waiting = {};
    int depth = 0;  // It is -1 once the recursion has been cut short.

    template <class... State>
    long long operator()(const State&... state) {
        if (depth < 0) return 0;
        const size_t i = number(Position(state...));
        if (i < values.size() && values[i] == NONE) give_up("play comes back to a position");
        if (i < values.size()) return values[i];
        values.push_back(NONE);
        waiting.push_back(i);
        if (depth == 1000) depth = -1;
        return depth < 0 ? 0 : work_out(state...);
    }
    template <class... State>
    long long work_out(const State&... state) {
        ++depth;
        const long long found = value(*this, state...);
        if (depth < 0) return 0;
        --depth;
        values[waiting.back()] = found;
        waiting.pop_back();
        return found;
    }
    long long of(const Position& start) {
        for (apply(*this, start); depth = 0, !waiting.empty();)
            apply([&](const auto&... state) { work_out(state...); }, Position(number.keys[waiting.back()]));
        return values[number(start)];
    }
};
## Move ending
struct Move {
    Position next;
@again     bool again = false;  // Whether the same player moves next.
    optional<int> result = {};  // For the mover, if the game ends here.
};

@ends @!again Move ending(int result) { return {{}, result}; }
@ends @again Move ending(int result) { return {{}, false, result}; }
## Search
// Searches depth first, on a stack of its own. Once a position is settled, it tells those that wait
// for it. One that is never settled is a draw: neither player can force a win from there.
template <class Moves>
struct Search {
    struct Node {
        int result = DRAW;
        int open = 1;  // Its moves that may not lose, and 1 until all of them have been tried.
        int wait = -1;
    };
    struct Wait { int node, sign, next; };  // The sign turns a result into that of the node.
    Moves moves;
    Numbering<Position> number = {};
    vector<Node> nodes = {};
    vector<Wait> waits = {};
    vector<Move> untried = {};
    vector<pair<int, size_t>> stack = {};  // Nodes, and where their untried moves begin.
    vector<pair<int, int>> news = {};      // What one move of a node has turned out to be worth.

    int node_of(const Position& position) {
        const size_t node = number(position), first = untried.size();
        if (node < nodes.size()) return node;
        nodes.emplace_back();
        stack.emplace_back(node, first);
        apply([&](const auto&... state) { moves(untried, state...); }, position);
@stuck         if (untried.size() == first) untried.push_back(ending($Stuck));
        if (untried.size() > first && untried.back().result != WIN) reverse(untried.begin() + first, untried.end());
        return node;
    }
    void tell(int first, int first_worth) {
        for (news = {{first, first_worth}}; !news.empty();) {
            const auto [told, worth] = news.back();
            news.pop_back();
            Node& node = nodes[told];
            node.open -= worth == LOSS;
            if (node.result != DRAW || (worth != WIN && node.open > 0)) continue;
            node.result = worth;
            for (int i = node.wait; i >= 0; i = waits[i].next) news.emplace_back(waits[i].node, waits[i].sign * worth);
        }
    }
    int of(const Position& start) {
        const int root = node_of(start);
        while (!stack.empty() && nodes[root].result == DRAW) {
            const auto [node, first] = stack.back();
            if (nodes[node].result != DRAW || untried.size() == first) {
                untried.resize(first);
                stack.pop_back();
                tell(node, LOSS);
                continue;
            }
            const Move move = std::move(untried.back());
            untried.pop_back();
            ++nodes[node].open;
@!again             const int sign = -1, next = move.result ? -1 : node_of(move.next);
@again             const int sign = move.again ? 1 : -1, next = move.result ? -1 : node_of(move.next);
            if (next < 0 || nodes[next].result != DRAW) tell(node, next < 0 ? *move.result : sign * nodes[next].result);
            else waits.push_back({node, sign, exchange(nodes[next].wait, waits.size())});
        }
        return nodes[root].result;
    }
};
## in_any_part
// The moves of a whole game, from those of one part. A part with no move left is dropped.
template <class Splits>
auto in_any_part(Splits splits) {
@!partizan     return [splits](vector<Move>& found, const vector<Part>& parts) {
@partizan     return [splits](vector<Move>& found, const vector<Part>& parts, long long turn) {
@!partizan         const auto splits_of = [&](const Part& part) { return apply(splits, part); };
@partizan         const auto splits_of = [&](const Part& part, long long mover) {
@partizan             return apply(splits, tuple_cat(part, make_tuple(mover)));
@partizan         };
        for (size_t i = 0; i < parts.size(); ++i) {
            if (i > 0 && parts[i] == parts[i - 1]) continue;
@!partizan             for (const vector<Part>& pieces : splits_of(parts[i])) {
@partizan             for (const vector<Part>& pieces : splits_of(parts[i], turn)) {
                vector<Part> next = parts;
                next.erase(next.begin() + i);
                for (const Part& piece : pieces) {
@!partizan                     if (!splits_of(piece).empty()) next.push_back(piece);
@partizan                     if (splits_of(piece, 0).empty() && splits_of(piece, 1).empty()) continue;
@partizan                     next.push_back(piece);
                }
@!partizan                 found.push_back({Position(sorted(next))});
@partizan                 found.push_back({Position(sorted(next), 1 - turn)});
            }
        }
    };
}
## Step best_walk toggled
struct Step {
    Position next;
    long long added, points;  // The vertex that the trail gains; the points, or else the result.
    int sign;  // It turns the value of `next` into the mover's. It is 0 if the game ends.
};

// Adds the vertex (by 1), or takes the latest one back (by -1). Whether that has changed the set.
bool toggled(set<long long>& trail, vector<bool>& were_new, long long vertex, int by) {
    if (by > 0) were_new.push_back(trail.insert(vertex).second);
    const bool is_new = were_new.back();
    if (by < 0 && is_new) trail.erase(vertex);
    if (by < 0) were_new.pop_back();
    return is_new;
}

// Tries every walk, on a stack of its own. `visit` keeps the trail up with it.
template <class Steps, class Visit>
long long best_walk(const Position& start, Steps steps, Visit visit) {
    struct Frame { Step step; size_t first; long long best; };
    vector<Frame> stack;
    vector<Step> untried;
    const auto open = [&](const Step& step) {
        const size_t first = untried.size();
        apply([&](const auto&... state) { steps(untried, state...); }, step.next);
        stack.push_back({step, first, untried.size() == first ? $Stuck : NONE});
    };
    for (open({start, 0, 0, 0});;) {
        const auto [came_by, first, best] = stack.back();
        if (untried.size() > first && best != $Best) {
            const Step step = untried.back();
            untried.pop_back();
            if (step.sign != 0) visit(step.added, 1), open(step);
            else stack.back().best = max(best, step.points);
            continue;
        }
        untried.resize(first);
        stack.pop_back();
        if (stack.empty()) return best;
        visit(came_by.added, -1);
        stack.back().best = max(stack.back().best, checked_add(came_by.points, came_by.sign * best));
    }
}
## InOrder
// Numbers in ascending order, in blocks so that one is added or taken in about sqrt(n) steps.
struct InOrder {
    vector<vector<long long>> blocks = {{}};
    long long total = 0;
    void change(long long x, int by) {
        auto block = partition_point(blocks.begin(), blocks.end() - 1, [&](const auto& one) { return one.back() < x; });
        const auto place = lower_bound(block->begin(), block->end(), x);
        by > 0 ? block->insert(place, x) : block->erase(place);
        total += by;
        if (block->empty() && blocks.size() > 1) blocks.erase(block);
        else if (block->size() == 1024) {
            const vector<long long> half(block->begin() + 512, block->end());
            block->resize(512);
            blocks.insert(block + 1, half);
        }
    }
    long long size() const { return total; }
    long long operator[](long long i) const { return at(i); }
    long long at(long long i) const {
        for (size_t k = 0; i >= 0 && k < blocks.size(); i -= len(blocks[k++]))
            if (i < len(blocks[k])) return blocks[k][i];
        give_up("the rules raise an error: an index is out of range");
    }
    long long back() const { return at(total - 1); }
};
## Placements
// The Grundy value of a game in which moves only rule each other out. A position is the set of the
// moves that are left, and its parts are the groups that have no bearing on each other.
struct Placements {
    using Bits = vector<unsigned long long>;
    Bits all;
    vector<Bits> spared, linked;  // The moves that one leaves; those that it rules out, or that rule it out.
    map<Bits, int> known;
@hosted     Host& host;

    // `moves` visits the number of each legal move, and the position that it leaves.
    template <class Moves>
@!hosted     Placements(const Position& start, Moves moves) {
@hosted     Placements(const Position& start, Moves moves, Host& watcher) : host(watcher) {
        map<long long, size_t> places;
        vector<Position> after;
        moves([&](long long number, const Position& next) { places[number] = after.size(), after.push_back(next); }, get<0>(start));
        all.resize(after.size() / 64 + 1);
        spared = linked = vector<Bits>(after.size(), all);
        const auto add = [](Bits& bits, size_t i) { bits[i / 64] |= 1ULL << i % 64; };
        for (size_t i = 0; i < after.size(); ++i) {
            add(all, i);
            moves([&](long long number, const Position&) { add(spared[i], places.at(number)); }, get<0>(after[i]));
            if (spared[i][i / 64] >> i % 64 & 1) give_up("the program assumes that no move can be made twice");
            for (size_t j = 0; j < after.size(); ++j)
                if (!(spared[i][j / 64] >> j % 64 & 1)) add(linked[i], j), add(linked[j], i);
        }
    }
    int value(Bits left) {
        int sum = 0;
        for (size_t word = 0; word < left.size(); ++word)
            while (left[word] != 0) {
@hosted                 host.spend(64);
                Bits part(left.size());
                vector<int> members;
                const auto take = [&](size_t w, unsigned long long bits) {
                    for (part[w] |= bits, left[w] ^= bits; bits != 0; bits &= bits - 1) members.push_back(64 * w + __builtin_ctzll(bits));
                };
                take(word, left[word] & -left[word]);
                for (size_t i = 0; i < members.size(); ++i)
                    for (size_t w = word; w < left.size(); ++w) take(w, left[w] & linked[members[i]][w]);
                const auto [entry, is_new] = known.try_emplace(part);
                Mex options;
                for (size_t i = 0; is_new && i < members.size(); ++i) {
                    Bits rest = part;
                    for (size_t w = 0; w < rest.size(); ++w) rest[w] &= spared[members[i]][w];
                    options.add(value(rest));
                }
                sum ^= is_new ? entry->second = options.least() : entry->second;
            }
        return sum;
    }
    int value() { return value(all); }
};
## taken tuple_of is_flat
// A value that whowins holds, as one of this program.
template <class T>
T taken(Host& host, const void* value);

template <class T, size_t... I>
T tuple_of(const long long* numbers, index_sequence<I...>) { return T(numbers[I]...); }
template <class T, size_t... I>
T tuple_of(Host& host, const void* value, index_sequence<I...>) {
    const Host::View view = host.view(value);
    const auto part = [&](auto kind, size_t i) {
        using Field = decltype(kind);
        if constexpr (is_arithmetic_v<Field>) if (view.numbers != nullptr) return Field(view.numbers[i]);
        return taken<Field>(host, host.item(value, i));
    };
    return T(part(tuple_element_t<I, T>(), I)...);
}

template <class T>
constexpr bool is_flat = false;
template <class... Parts>
constexpr bool is_flat<tuple<Parts...>> = (is_arithmetic_v<Parts> && ...);

template <class T>
T taken(Host& host, const void* value) {
    if constexpr (is_arithmetic_v<T>) {
        return host.number(value);
    } else if constexpr (is_tuple<T>) {
        return tuple_of<T>(host, value, make_index_sequence<tuple_size_v<T>>());
    } else {
        using Item = typename T::value_type;
        const Host::View view = host.view(value);
        if constexpr (is_arithmetic_v<Item>) {
            if (view.letters != nullptr) return T(view.letters, view.letters + view.size);
            return T(view.numbers, view.numbers + view.size);
        } else {
            T items;
            items.reserve(view.size);
            for (long long i = 0; i < view.size; ++i) {
                if constexpr (is_flat<Item>) {
                    if (view.width > 0) {
                        items.push_back(tuple_of<Item>(view.numbers + i * view.width, make_index_sequence<tuple_size_v<Item>>()));
                        continue;
                    }
                }
                items.push_back(taken<Item>(host, host.item(value, i)));
            }
            return items;
        }
    }
}
)code";
}

}  // namespace whowins::tools::emit
