#include "tools/emit/code/library.hpp"

namespace whowins::tools::emit {

std::string_view cpp_helpers() {
    return R"code(
## WIN DRAW LOSS
// Results, always for the player to move.
constexpr int WIN = 1, DRAW = 0, LOSS = -1;
## give_up
[[noreturn]] void give_up(const char* reason) {
    cerr << reason << '\n';
    exit(3);
}
## narrowed
template <class To, class From>
To narrowed(From n) {
    if (From(To(n)) != n || (To(n) < To()) != (n < From())) give_up("a number does not fit its type");
    return To(n);
}
## checked_add
long long checked_add(long long a, long long b) {
    const long long sum = 0ULL + a + b;
    if (((a ^ sum) & (b ^ sum)) < 0 || sum == LLONG_MIN) give_up("a number needs over 64 bits");
    return sum;
}
## checked_sub
long long checked_sub(long long a, long long b) {
    const long long rest = 0ULL + a - b;
    if (((a ^ b) & (a ^ rest)) < 0 || rest == LLONG_MIN) give_up("a number needs over 64 bits");
    return rest;
}
## checked_abs
long long checked_abs(long long n) { return n < 0 ? checked_sub(0, n) : n; }
## checked_mul
long long checked_mul(long long a, long long b) {
    const long long product = 1ULL * a * b;
    if (fabs(1.0 * a * b - product) > 1e18) give_up("a number needs over 64 bits");
    return product;
}
## checked_shift
long long checked_shift(long long n, long long bits) {
    return bits > 62 ? checked_mul(checked_mul(n, 1LL << 62), 4) : checked_mul(n, 1LL << bits);
}
## not_negative
$Int not_negative($Int n) {
    if (n < 0) give_up("the rules raise an error: a number is negative");
    return n;
}
## not_zero
$Int not_zero($Int n) {
    if (n == 0) give_up("the rules raise an error: a divisor or a step is zero");
    return n;
}
## read_int
// Several times quicker than `cin >>`.
long long read_int() {
    auto& in = *cin.rdbuf();
    int c = in.sbumpc();
    while (c >= 0 && c <= ' ') c = in.sbumpc();
    const bool negative = c == '-';
    if (negative || c == '+') c = in.sbumpc();
    bool is_int = c > ' ';
    unsigned long long size = 0;
    for (; c > ' '; c = in.sbumpc()) {
        is_int &= c >= '0' && c <= '9' && size <= LLONG_MAX / 10;
        size = size * 10 + (c - '0');
    }
    if (!is_int || size > 0ULL + LLONG_MAX + negative) give_up("the input lacks a 64-bit int");
    return negative ? 0 - size : size;
}
## read_up_to
long long read_up_to(long long most) {
    const long long n = read_int();
    if (n < 0 || n > most) give_up("a length or a bool of the input is out of range");
    return n;
}
## read_end
void read_end() {
    if (char extra; cin >> extra) give_up("the input goes on after its last value");
}
## from_utf8
u32string from_utf8(const string& bytes) {
    u32string text;
    for (const unsigned char byte : bytes) {
        if (byte >> 6 == 2 && !text.empty()) text.back() = text.back() << 6 | (byte & 63);
        else text += byte & (byte < 0x80 ? 127 : byte < 0xE0 ? 31 : byte < 0xF0 ? 15 : 7);
    }
    return text;
}
## read_word
// Two quotes stand for the empty word.
$Str read_word() {
    string word;
    if (!(cin >> word)) give_up("the input lacks a word");
@!unicode     for (const unsigned char byte : word) {
@!unicode         if (byte > 127) give_up("this program reads only ASCII text");
@!unicode     }
@!unicode     return word == "\"\"" ? "" : word;
@unicode     return from_utf8(word == "\"\"" ? "" : word);
}
## converted
template <class To, class From>
To converted(const From& from) {
    if constexpr (is_arithmetic_v<To>) {
        return is_unsigned_v<From> && sizeof(From) == 8 ? narrowed<To>(from) : To(from);
    } else if constexpr (is_arithmetic_v<From>) {
        return To(1, from);
@unicode     } else if constexpr (is_same_v<To, u32string> && is_same_v<From, string>) {
@unicode         return from_utf8(from);
    } else {
        To to;
        for (const auto& item : from) to.insert(to.end(), converted<typename To::value_type>(item));
        return to;
    }
}
## floor_div
// Rounds down, where `/` rounds towards zero.
$Int floor_div($Int a, $Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0)); }
## floor_mod
// Has the sign of b, where `%` has the sign of a.
$Int floor_mod($Int a, $Int b) {
    const $Int rest = b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}
## magnitude
$Int magnitude($Int n) { return n < 0 ? -n : n; }
## common_divisor
$Int common_divisor($Int a, $Int b) { return b == 0 ? magnitude(a) : common_divisor(b, a % b); }
## int_pow
$Int int_pow($Int base, $Int exponent) {
    if (exponent <= 0) return 1;
    const $Int half = int_pow(base, exponent / 2);
@wide     return half * half * (exponent % 2 == 1 ? base : 1);
@!wide     return checked_mul(checked_mul(half, half), exponent % 2 == 1 ? base : 1);
}
## isqrt
$Int isqrt($Int n) {
@!wide     long long root = sqrt(n);
@!wide     while (root > 0 && root > n / root) --root;
@!wide     while (root + 1 <= n / (root + 1)) ++root;
@wide     $Int root = n;
@wide     for ($Int next = n - n / 2; next < root; next = (root + n / root) / 2) root = next;
    return root;
}
## count_ones
@!wide long long count_ones(long long n) { return bitset<64>(n < 0 ? 0ULL - n : n).count(); }
@wide long long count_ones($Int n) { return n == 0 ? 0 : (n % 2 != 0) + count_ones(n / 2); }
## bit_length
long long bit_length($Int n) { return n == 0 ? 0 : 1 + bit_length(n / 2); }
## is_prime
bool is_prime(long long n) {
    for (long long d = 2; d <= n / d; ++d) {
        if (n % d == 0) return false;
    }
    return n >= 2;
}
## divisors_of
vector<long long> divisors_of(long long n) {
    if (n < 1) give_up("the rules raise an error: divisors of a number below 1");
    vector<long long> found;
    for (long long d = 1; d <= n / d; ++d) {
        if (n % d == 0) found.push_back(d);
    }
    for (long long i = found.size(); i-- > 0;) {
        if (n / found[i] != found[i]) found.push_back(n / found[i]);
    }
    return found;
}
## divisors_between
vector<long long> divisors_between(long long n, long long first, long long last) {
    vector<long long> found;
    for (const long long d : divisors_of(n)) {
        if (first <= d && d <= last) found.push_back(d);
    }
    return found;
}
## primes_up_to
vector<long long> primes_up_to(long long n) {
    vector<long long> found;
    vector<bool> is_composite(max(n + 1, 0LL));
    for (long long p = 2; p <= n; ++p) {
        if (is_composite[p]) continue;
        found.push_back(p);
        for (long long m = p * p; m <= n; m += p) is_composite[m] = true;
    }
    return found;
}
## digits_of
vector<long long> digits_of(long long n) {
    vector<long long> found;
    for (const char digit : to_string(n)) found.push_back(digit - '0');
    return found;
}
## len
template <class Items>
long long len(const Items& items) { return items.size(); }
## item_at
// A negative index counts from the end.
template <class Items>
decltype(auto) item_at(Items&& items, long long i) { return items.at(i < 0 ? i + len(items) : i); }
## sized
template <class Items>
Items sized(Items items, long long size) {
    if (len(items) != size) give_up("the rules raise an error: a value has the wrong length");
    return items;
}
## range_length
// Python's len(range(first, end, step)).
long long range_length(long long first, long long end, long long step) {
    const unsigned long long from = first, to = end, by = step;
    if (step > 0 ? end <= first : end >= first) return 0;
    return (step > 0 ? (to - from - 1) / by : (from - to - 1) / -by) + 1;
}
## in_range
// Python's x in range(first, end, step).
bool in_range(long long x, long long first, long long end, long long step) {
    const unsigned long long from = first, to = x, by = step;
    if (step > 0) return first <= x && x < end && (to - from) % by == 0;
    return end < x && x <= first && (from - to) % -by == 0;
}
## range_list
// From first to last, both included.
vector<long long> range_list(long long first, long long last, long long step = 1) {
    vector<long long> found;
    for (long long x = first; step > 0 ? x <= last : x >= last; x = checked_add(x, step))
        found.push_back(x);
    return found;
}
## sliced
// Python's items[from:to].
template <class Items>
Items sliced(const Items& items, long long from, long long to) {
    const long long n = len(items);
    from = clamp(from < 0 ? from + n : from, 0LL, n);
    to = clamp(to < 0 ? to + n : to, from, n);
    return Items(items.begin() + from, items.begin() + to);
}
## strided
// Python's items[from:to:step].
template <class Items>
Items strided(const Items& items, optional<long long> from, optional<long long> to, long long step) {
    const long long n = len(items), low = step > 0 ? 0 : -1, high = n + low;
    const auto place = [&](long long i) { return clamp(i < 0 ? i + n : i, low, high); };
    const long long first = from ? place(*from) : step > 0 ? low : high;
    const long long stop = to ? place(*to) : step > 0 ? high : low;
    Items found;
    for (long long i = first; step > 0 ? i < stop : i > stop; i += step) found.push_back(items[i]);
    return found;
}
## joined
template <class Items>
Items joined(Items items, const Items& more) {
    items.insert(items.end(), more.begin(), more.end());
    return items;
}
## repeated
template <class Items>
Items repeated(const Items& items, long long times) {
    Items found;
    while (!items.empty() && times-- > 0) found.insert(found.end(), items.begin(), items.end());
    return found;
}
## sorted
template <class Items>
Items sorted(Items items) {
    sort(items.begin(), items.end());
    return items;
}
## reversed
template <class Items>
Items reversed(const Items& items) { return Items(items.rbegin(), items.rend()); }
## to_list
template <class Items>
vector<long long> to_list(const Items& items) { return {items.begin(), items.end()}; }
## to_set
template <class Items>
set<long long> to_set(const Items& items) { return set<long long>(items.begin(), items.end()); }
## letters_of
vector<$Str> letters_of(const $Str& text) {
    vector<$Str> found;
    for (const auto letter : text) found.emplace_back(1, letter);
    return found;
}
## sum_of
template <class Items>
@wide $Int sum_of(const Items& items) { return accumulate(items.begin(), items.end(), $Int()); }
@!wide long long sum_of(const Items& items) {
@!wide     return accumulate(items.begin(), items.end(), 0LL, checked_add);
@!wide }
## prefix_sums
// Element i is the sum of the first i items.
template <class Items>
vector<long long> prefix_sums(const Items& items) {
    vector<long long> sums(items.size() + 1);
    for (size_t i = 0; i < items.size(); ++i) sums[i + 1] = checked_add(sums[i], items[i]);
    return sums;
}
## count_of
template <class Items, class Item>
long long count_of(const Items& items, const Item& item) {
    return count(items.begin(), items.end(), item);
}
## has_item
template <class Items, class Item>
bool has_item(const Items& items, const Item& item) {
    return find(items.begin(), items.end(), item) != items.end();
}
## is_subset
bool is_subset(const set<long long>& a, const set<long long>& b) {
    return includes(b.begin(), b.end(), a.begin(), a.end());
}
## is_proper_subset
bool is_proper_subset(const set<long long>& a, const set<long long>& b) {
    return a.size() < b.size() && is_subset(a, b);
}
## union_of
template <class Sorted>
Sorted union_of(const Sorted& a, const Sorted& b) {
    Sorted found;
    set_union(a.begin(), a.end(), b.begin(), b.end(), inserter(found, found.end()));
    return found;
}
## intersection_of
template <class Sorted>
Sorted intersection_of(const Sorted& a, const Sorted& b) {
    Sorted found;
    set_intersection(a.begin(), a.end(), b.begin(), b.end(), inserter(found, found.end()));
    return found;
}
## difference_of
template <class Sorted>
Sorted difference_of(const Sorted& a, const Sorted& b) {
    Sorted found;
    set_difference(a.begin(), a.end(), b.begin(), b.end(), inserter(found, found.end()));
    return found;
}
## either_of
// What is in one of the two, and not in the other.
template <class Sorted>
Sorted either_of(const Sorted& a, const Sorted& b) {
    Sorted found;
    set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), inserter(found, found.end()));
    return found;
}
## subsets_of
// Those with `least` to `most` items, the smaller ones first. Those of a bag are all different.
template <class Items>
vector<Items> subsets_of(const Items& items, long long least, long long most, bool is_bag = false) {
    const vector<typename Items::value_type> all(items.begin(), items.end());
    vector<typename Items::value_type> picked;
    vector<Items> found;
    const auto pick = [&](const auto& self, long long from, long long more) -> void {
        if (more == 0) found.emplace_back(picked.begin(), picked.end());
        for (long long i = from; more > 0 && i + more <= len(all); ++i) {
            if (is_bag && i > from && all[i] == all[i - 1]) continue;
            picked.push_back(all[i]);
            self(self, i + 1, more - 1);
            picked.pop_back();
        }
    };
    for (long long size = least; size <= min(most, len(all)); ++size) pick(pick, 0, size);
    return found;
}
## reachable
template <class Touch>
set<long long> reachable(const set<long long>& starts, const set<long long>& cells, Touch touch) {
    set<long long> found = intersection_of(starts, cells);
    for (vector<long long> stack = to_list(found); !stack.empty();) {
        const long long from = stack.back();
        stack.pop_back();
        for (const long long to : cells) {
            if (found.count(to) != 0 || !touch(from, to)) continue;
            found.insert(to);
            stack.push_back(to);
        }
    }
    return found;
}
## components
template <class Touch>
vector<set<long long>> components(set<long long> cells, Touch touch) {
    const auto either_way = [&](long long a, long long b) { return touch(a, b) || touch(b, a); };
    vector<set<long long>> found;
    while (!cells.empty()) {
        found.push_back(reachable({*cells.begin()}, cells, either_way));
        cells = difference_of(cells, found.back());
    }
    return found;
}
## mex
// The least number from 0 on that is not among the values.
int mex(const vector<int>& values) {
    vector<char> is_there(values.size() + 1);
    for (const size_t value : values) is_there[min(value, values.size())] = value < values.size();
    return find(is_there.begin(), is_there.end(), false) - is_there.begin();
}
)code";
}

std::string_view cpp_solvers() {
    return R"code(
## Part
using Part = tuple<$Part>;
## Position
using Position = tuple<$Position>;
## Move ending
struct Move {
    Position next;
@again     bool again = false;  // Whether the same player moves next.
    optional<int> result = {};  // For the mover, if the game ends here.
};

@ends @!again Move ending(int result) { return {{}, result}; }
@ends @again Move ending(int result) { return {{}, false, result}; }
## outcome_of
// Searches depth first, on a stack of its own. Once a position is settled, it tells those that wait
// for it. One that is never settled is a draw: neither player can force a win from there.
template <class Moves>
int outcome_of(const Position& start, Moves moves) {
    struct Node {
        int result = DRAW;
        int open = 1;  // Its moves that may not lose, and 1 until all of them have been tried.
        vector<pair<Node*, int>> waiting;  // With the sign that turns its result into theirs.
    };
    struct Frame {
        Node* node;
        vector<Move> moves;
        size_t tried;
    };
    vector<pair<Node*, int>> news;  // What one move of a position has turned out to be worth.
    map<Position, Node> nodes;
    Node& root = nodes[start];
    vector<Frame> stack = {{&root, apply(moves, start), 0}};
    while (!stack.empty() && root.result == DRAW) {
        Frame& frame = stack.back();
        Node* const node = frame.node;
        if (node->result != DRAW || frame.tried == frame.moves.size()) {
@!stuck             news.emplace_back(node, LOSS);
@stuck             news.emplace_back(node, frame.moves.empty() ? $Stuck : LOSS);
            stack.pop_back();
        } else if (const Move& move = frame.moves[frame.tried++]; move.result) {
            ++node->open;
            news.emplace_back(node, *move.result);
        } else {
            ++node->open;
@!again             const int sign = -1;
@again             const int sign = move.again ? 1 : -1;
            const auto [entry, is_new] = nodes.try_emplace(move.next);
            Node& next = entry->second;
            if (next.result != DRAW) news.emplace_back(node, sign * next.result);
            else next.waiting.emplace_back(node, sign);
            if (is_new) stack.push_back({&next, apply(moves, entry->first), 0});
        }
        while (!news.empty()) {
            const auto [told, worth] = news.back();
            news.pop_back();
            if (worth == LOSS) --told->open;
            if (told->result != DRAW || (worth != WIN && told->open > 0)) continue;
            told->result = worth;
            for (const auto& [other, sign] : told->waiting) news.emplace_back(other, sign * worth);
            told->waiting = {};
        }
    }
    return root.result;
}
## in_any_part
// The moves of a whole game, from those of one part. A part with no move left is dropped.
template <class Splits>
auto in_any_part(Splits splits) {
@!partizan     return [splits](const vector<Part>& parts) {
@partizan     return [splits](const vector<Part>& parts, long long turn) {
@!partizan         const auto splits_of = [&](const Part& part) { return apply(splits, part); };
@partizan         const auto splits_of = [&](const Part& part, long long mover) {
@partizan             return apply(splits, tuple_cat(part, make_tuple(mover)));
@partizan         };
        vector<Move> found;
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
        return found;
    };
}
## memoized
// Works out a recursion with a memo, on a stack of its own. A position that needs values that are
// not known yet puts their positions on the stack, and is worked out again after them.
template <class Value>
long long memoized(const Position& start, Value value) {
    map<Position, optional<long long>> memo;  // Empty while the position waits for others.
    vector<Position> stack = {start};
    const auto known = [&](const auto&... state) -> long long {
        const auto entry = memo.find(Position(state...));
        if (entry != memo.end() && !entry->second) give_up("play comes back to a position");
        if (entry != memo.end()) return *entry->second;
        stack.emplace_back(state...);
        return 0;
    };
    while (!stack.empty()) {
        const size_t height = stack.size();
        auto& [position, result] = *memo.try_emplace(stack.back()).first;
        if (!result) {
            const long long found = apply(value, tuple_cat(tie(known), position));
            if (stack.size() > height) continue;
            result = found;
        }
        stack.pop_back();
    }
    return *memo[start];
}
)code";
}

}  // namespace whowins::tools::emit
