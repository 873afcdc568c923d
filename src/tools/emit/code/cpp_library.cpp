#include "tools/emit/code/library.hpp"

namespace whowins::tools::emit {

std::string_view cpp_helpers() {
    return R"code(
## WIN DRAW LOSS
// Results, always for the player to move.
constexpr int WIN = 1, DRAW = 0, LOSS = -1;
## give_up
[[noreturn]] void give_up(const char* reason) {
@hosted     throw reason;
@!hosted     cerr << reason << '\n';
@!hosted     exit(3);
}
## narrowed
template <class To, class From>
To narrowed(From n) {
    if (From(To(n)) != n || (To(n) < To()) != (n < From())) give_up("a number does not fit its type");
    return To(n);
}
## checked_add
long long checked_add(long long a, long long b) {
    if (__builtin_add_overflow(a, b, &a) || a == LLONG_MIN) give_up("a number needs over 64 bits");
    return a;
}
## checked_sub
long long checked_sub(long long a, long long b) {
    if (__builtin_sub_overflow(a, b, &a) || a == LLONG_MIN) give_up("a number needs over 64 bits");
    return a;
}
## checked_abs
long long checked_abs(long long n) { return n < 0 ? checked_sub(0, n) : n; }
## checked_mul
long long checked_mul(long long a, long long b) {
    if (__builtin_mul_overflow(a, b, &a)) give_up("a number needs over 64 bits");
    return a;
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
@!quick long long read_int() {
@!quick     if (long long n; cin >> n) return n;
@!quick     give_up("the input lacks a 64-bit int");
@!quick }
@quick // Several times quicker than `cin >>`.
@quick long long read_int() {
@quick     char word[32], *end = word;
@quick     for (int c; end < word + 32 && (c = cin.rdbuf()->sbumpc()) >= 0 && (c > ' ' || end == word);)
@quick         if (c > ' ') *end++ = c;
@quick     long long n = 0;
@quick     const auto [stop, error] = from_chars(word + (end > word + 1 && *word == '+'), end, n);
@quick     if (stop != end || error != errc() || end == word + 32) give_up("the input lacks a 64-bit int");
@quick     return n;
@quick }
## read_bool
bool read_bool() {
    if (const long long n = read_int(); n == 0 || n == 1) return n;
    give_up("a bool of the input is not 0 or 1");
}
## as_length
long long as_length(long long n) {
    if (n < 0 || n > 1 << 28) give_up("a length is out of range");
    return n;
}
## has_more
bool has_more() { return (cin >> ws).peek() != EOF; }
## from_utf8
u32string from_utf8(const string& bytes) {
    u32string text;
    for (const unsigned char byte : bytes) {
        if (byte >> 6 == 2 && !text.empty()) text.back() = text.back() << 6 | (byte & 63);
        else text += byte & (byte < 0x80 ? 127 : byte < 0xE0 ? 31 : byte < 0xF0 ? 15 : 7);
    }
    return text;
}
## to_utf8
string to_utf8(const u32string& text) {
    string bytes;
    for (const char32_t c : text) {
        const int more = (c > 0x7F) + (c > 0x7FF) + (c > 0xFFFF);
        bytes += char(more == 0 ? c : 0xFF80 >> more | c >> 6 * more);
        for (int k = more - 1; k >= 0; --k) bytes += char(0x80 | (c >> 6 * k & 63));
    }
    return bytes;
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
    $Int power = 1;
    for (; exponent > 0; exponent /= 2) {
@wide         if (exponent % 2 == 1) power *= base;
@wide         if (exponent > 1) base *= base;
@!wide         if (exponent % 2 == 1) power = checked_mul(power, base);
@!wide         if (exponent > 1) base = checked_mul(base, base);
    }
    return power;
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
@!large bool is_prime(long long n) {
@!large     for (long long d = 2; d <= n / d; ++d) {
@!large         if (n % d == 0) return false;
@!large     }
@!large     return n >= 2;
@!large }
@large // The test of Miller and Rabin. These bases are enough for 64 bits.
@large bool is_prime(long long n) {
@large     for (const long long base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
@large         if (n < base * base || n % base == 0) return n >= 2 && (n == base || n % base != 0);
@large     }
@large     for (const long long base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
@large         long long odd = (n - 1) >> __builtin_ctzll(n - 1), x = 1;
@large         for (long long rest = odd, square = base; rest > 0; rest /= 2) {
@large             if (rest % 2 == 1) x = (__int128)x * square % n;
@large             square = (__int128)square * square % n;
@large         }
@large         if (x == 1) continue;
@large         for (; x != n - 1 && odd < (n - 1) / 2; odd *= 2) x = (__int128)x * x % n;
@large         if (x != n - 1) return false;
@large     }
@large     return true;
@large }
## prime_factor
// Of a number above 1, by trial and then by Pollard's rho.
long long prime_factor(long long n) {
    for (long long d = 2; d < 1000; ++d) {
        if (d * d > n || n % d == 0) return n % d == 0 ? d : n;
    }
    for (long long step = 1; !is_prime(n); ++step) {
        const auto after = [&](long long x) -> long long { return ((__int128)x * x + step) % n; };
        long long slow = 2, fast = after(slow);
        while (gcd(slow - fast, n) == 1) slow = after(slow), fast = after(after(fast));
        n = gcd(slow - fast, n);
    }
    return n;
}
## divisors_of
vector<long long> divisors_of(long long n) {
    if (n < 1) give_up("the rules raise an error: divisors of a number below 1");
    vector<long long> found = {1};
@!large     for (long long p = 2; n > 1; p = p * p < n ? p + 1 : n) {
@large     while (n > 1) {
@large         const long long p = prime_factor(n);
        for (size_t i = 0, count = found.size(); n % p == 0; n /= p)
            for (const size_t end = i + count; i < end; ++i) found.push_back(found[i] * p);
    }
    sort(found.begin(), found.end());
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
    const string text = to_string(n);
    vector<long long> found(text.begin(), text.end());
    for (long long& digit : found) digit -= '0';
    return found;
}
## one_or_minus_one
// Compilers make a branch of `?:`, which is slow on data without a pattern.
int one_or_minus_one(bool holds) { return holds - !holds; }
## len
template <class Items>
long long len(const Items& items) { return items.size(); }
## item_at
// A negative index counts from the end.
template <class Items>
decltype(auto) item_at(Items&& items, long long i) { return items.at(i < 0 ? i + len(items) : i); }
## letter_of
$Str letter_of(long long code) {
    if (code < 0 || code > (sizeof($Str::value_type) > 1 ? 0x10FFFF : 127)) give_up("no letter has this code");
    return $Str(1, code);
}
## parse_int
long long parse_int(const $Str& letters) {
    const string text(letters.begin(), letters.end());
    long long n = 0;
    const auto [stop, error] = from_chars(text.data(), text.data() + text.size(), n);
    if (error != errc() || stop != text.data() + text.size()) give_up("the rules raise an error: a str is no int");
    return n;
}
## show_int
$Str show_int(long long n) {
    const string text = to_string(n);
    return $Str(text.begin(), text.end());
}
## sized
template <class Items>
Items sized(Items items, long long size) {
    if (len(items) != size) give_up("the rules raise an error: a value has the wrong length");
    return items;
}
## code_of
long long code_of(const $Str& letter) { return sized(letter, 1)[0]; }
## replaced
template <class Items, class Item>
Items replaced(Items items, long long i, const Item& item) {
    item_at(items, i) = item;
    return items;
}
## least_of
template <class Items>
long long least_of(const Items& items) {
    if (items.empty()) give_up("the rules raise an error: the min of nothing");
    return *min_element(items.begin(), items.end());
}
## greatest_of
template <class Items>
long long greatest_of(const Items& items) {
    if (items.empty()) give_up("the rules raise an error: the max of nothing");
    return *max_element(items.begin(), items.end());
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
        found.push_back(x), as_length(found.size());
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
## spread
template <class Neighbours>
set<long long> spread(const set<long long>& starts, const set<long long>& cells, Neighbours next) {
    set<long long> found = intersection_of(starts, cells);
    for (vector<long long> stack = to_list(found); !stack.empty();) {
        const long long from = stack.back();
        stack.pop_back();
        for (const long long to : next(from)) {
            if (cells.count(to) != 0 && found.insert(to).second) stack.push_back(to);
        }
    }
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
)code";
}

}  // namespace whowins::tools::emit
