#include "laws/digits/automata.hpp"

#include <algorithm>
#include <unordered_map>

#include "analysis/unproved.hpp"
#include "base/hash.hpp"

namespace whowins::laws {
namespace {

constexpr int kMostLetters = 4096;
constexpr size_t kMostSteps = size_t{1} << 24;
constexpr size_t kMostStates = 100'000;
constexpr i64 kLargestFactor = 1000;

[[noreturn]] void too_many_states() { throw Unproved{"an automaton would be too large"}; }

struct BytesHash {
    template <class Numbers>
    size_t operator()(const Numbers& numbers) const {
        return hash_bytes(
            {reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes()});
    }
};

// Two states, and the tracks whose latest digit is the highest there is.
using Triple = std::array<int, 3>;
constexpr Triple kDead = {-1, -1, -1};

std::vector<int> slots_of(const Tuple& tuple) {
    std::vector<int> slots;
    slots.reserve(tuple.size());
    for (const auto& [slot, number] : tuple) slots.push_back(slot);
    return slots;
}

}  // namespace

int Dfa::dead() const {
    const int width = letters();
    for (int state = 0; state < std::ssize(labels); ++state) {
        const auto row = std::span(next).subspan(static_cast<size_t>(state) * width, width);
        if (labels[state] == 0 && std::ranges::all_of(row, [&](int to) { return to == state; }))
            return state;
    }
    return -1;
}

int Automata::letters_for(size_t tracks) const {
    int letters = 1;
    for (size_t i = 0; i < tracks; ++i) {
        letters *= numeration_.radix();
        if (letters > kMostLetters) too_many_states();
    }
    return letters;
}

std::vector<int> Automata::digits_in(int letter, size_t tracks) const {
    std::vector<int> digits(tracks);
    for (size_t i = tracks; i-- > 0; letter /= numeration_.radix())
        digits[i] = letter % numeration_.radix();
    return digits;
}

std::vector<int> Automata::translation(const std::vector<int>& from,
                                       const std::vector<int>& to) const {
    std::vector<int> letters = {0};
    letters.reserve(letters_for(from.size()));
    for (size_t i = from.size(); i-- > 0;) {
        const auto found = std::ranges::find(to, from[i]);
        const int stride = found == to.end() ? 0 : letters_for(to.end() - found - 1);
        const size_t lower = letters.size();
        for (size_t at = 0; at < lower * (numeration_.radix() - 1); ++at)
            letters.push_back(letters[at] + stride);
    }
    return letters;
}

// `expand` is called with each key. It calls its second argument with the key after each letter,
// and returns the label.
template <class Key, class Hash, class Expand>
Dfa Automata::explore(const std::vector<int>& tracks, const Key& start,
                      const Expand& expand) const {
    Dfa made{tracks, {}, {}};
    const int letters = letters_for(tracks.size());
    std::unordered_map<Key, int, Hash> numbers = {{start, 0}};
    std::vector<const Key*> keys = {&numbers.begin()->first};
    for (size_t state = 0; state < keys.size(); ++state) {
        if (made.next.size() > kMostSteps || keys.size() > kMostStates) too_many_states();
        meter_.spend(letters);
        int latest = 0;
        made.labels.push_back(expand(*keys[state], [&](const Key& key) {
            if (key != *keys[latest]) {
                const auto [entry, is_new] = numbers.try_emplace(key, keys.size());
                if (is_new) keys.push_back(&entry->first);
                latest = entry->second;
            }
            made.next.push_back(latest);
        }));
    }
    return minimal(made);
}

// Moore's algorithm. The classes are numbered by their first states, so the start stays 0.
Dfa Automata::minimal(const Dfa& dfa) const {
    const size_t letters = dfa.letters();
    std::vector<int> classes = dfa.labels;
    std::vector<size_t> firsts;
    for (size_t before = kMostSteps; firsts.size() != before;) {
        before = firsts.size();
        firsts.clear();
        meter_.spend(std::ssize(dfa.next) / 8);
        std::unordered_map<std::vector<int>, int, BytesHash> numbers;
        std::vector<int> finer(classes.size());
        std::vector<int> row(letters + 1);
        for (size_t state = 0; state < classes.size(); ++state) {
            for (size_t letter = 0; letter < letters; ++letter)
                row[letter] = classes[dfa.next[state * letters + letter]];
            row.back() = classes[state];
            const auto [entry, is_new] = numbers.try_emplace(row, firsts.size());
            if (is_new) firsts.push_back(state);
            finer[state] = entry->second;
        }
        classes = std::move(finer);
    }
    Dfa made{dfa.tracks, {}, {}};
    for (const size_t state : firsts) {
        made.labels.push_back(dfa.labels[state]);
        for (size_t letter = 0; letter < letters; ++letter)
            made.next.push_back(classes[dfa.next[state * letters + letter]]);
    }
    return made;
}

Dfa Automata::product(const Dfa& a, const Dfa& b, bool needs_both,
                      FunctionRef<int(int, int)> label) const {
    std::vector<int> tracks;
    std::ranges::set_union(a.tracks, b.tracks, std::back_inserter(tracks));
    const std::vector<int> of_a = translation(tracks, a.tracks);
    const std::vector<int> of_b = translation(tracks, b.tracks);
    std::vector<int> highest(of_a.size());
    std::vector<int> not_low(of_a.size());
    for (int letter = 0; letter < std::ssize(of_a) && numeration_.b != 0; ++letter) {
        for (const int digit : digits_in(letter, tracks.size())) {
            highest[letter] = 2 * highest[letter] + (digit == numeration_.a ? 1 : 0);
            not_low[letter] = 2 * not_low[letter] + (digit >= numeration_.b ? 1 : 0);
        }
    }
    const int dead_a = needs_both ? a.dead() : -1;
    const int dead_b = needs_both ? b.dead() : -1;
    return explore<Triple, BytesHash>(tracks, {0, 0, 0}, [&](const Triple& key, const auto& go) {
        if (key == kDead) {
            for (size_t letter = 0; letter < of_a.size(); ++letter) go(kDead);
            return 0;
        }
        const int* const row_a = &a.next[static_cast<size_t>(key[0]) * a.letters()];
        const int* const row_b = &b.next[static_cast<size_t>(key[1]) * b.letters()];
        for (size_t letter = 0; letter < of_a.size(); ++letter) {
            const Triple after = {row_a[of_a[letter]], row_b[of_b[letter]], highest[letter]};
            go((key[2] & not_low[letter]) != 0 || after[0] == dead_a || after[1] == dead_b ? kDead
                                                                                           : after);
        }
        return label(a.labels[key[0]], b.labels[key[1]]);
    });
}

Dfa Automata::both(const Dfa& a, const Dfa& b) const {
    return product(a, b, true, [](int x, int y) { return x & y; });
}

Dfa Automata::combined(const Dfa& a, const Dfa& b, FunctionRef<int(int, int)> label) const {
    return product(a, b, false, label);
}

Dfa Automata::everything(const std::vector<int>& tracks) const {
    const Dfa all{tracks, std::vector<int>(letters_for(tracks.size())), {1}};
    return both(all, all);
}

Dfa Automata::only(const Tuple& tuple) const {
    const size_t places = numeration_.weights().size();
    std::vector<int> word(places);
    for (const auto& [slot, number] : tuple) {
        const std::vector<int> digits = numeration_.digits(number, places);
        for (size_t i = 0; i < places; ++i) word[i] = word[i] * numeration_.radix() + digits[i];
    }
    word.erase(word.begin(), std::ranges::find_if(word, [](int letter) { return letter != 0; }));
    const int length = static_cast<int>(word.size());
    return explore<int, std::hash<int>>(slots_of(tuple), 0, [&](int read, const auto& go) {
        for (int letter = 0; letter < letters_for(tuple.size()); ++letter)
            go(0 <= read && read < length && letter == word[read] ? read + 1
               : read == 0 && letter == 0                         ? 0
                                                                  : -1);
        return read == length ? 1 : 0;
    });
}

// With n digits to come, those that were read add up to p * U(n) + q * U(n - 1), where U are the
// weights and U(-1) is 1 / b. What is to come of each number is less than U(n). Such a sum obeys
// the recurrence of the weights, so if it has one sign for n = 0 and n = 1, it only grows from
// there.
Dfa Automata::linear(const Tuple& factors, i64 constant, bool is_equation) const {
    using Sum = std::array<i64, 2>;
    constexpr Sum kAbove = {kMaxInt, 0};
    constexpr Sum kBelow = {kMinInt, 0};
    std::vector<i64> addends = {0};
    i64 most = 0;
    i64 least = 0;
    if (constant < -i64{kMostStates} || constant > i64{kMostStates}) too_many_states();
    addends.reserve(letters_for(factors.size()));
    for (auto track = factors.rbegin(); track != factors.rend(); ++track) {
        const i64 factor = track->second;
        if (factor < -kLargestFactor || factor > kLargestFactor) too_many_states();
        (factor > 0 ? most : least) += factor;
        const size_t lower = addends.size();
        for (size_t at = 0; at < lower * (numeration_.radix() - 1); ++at)
            addends.push_back(addends[at] + factor);
    }
    const auto at_end = [&](i64 p, i64 q) {
        return numeration_.b == 0 ? p : p + q / numeration_.b;
    };
    const auto settled = [&](i64 p, i64 q) -> Sum {
        const i64 low = std::min(at_end(p + least, q), (p + least) * numeration_.radix() + q);
        const i64 high = std::max(at_end(p + most, q), (p + most) * numeration_.radix() + q);
        if (low >= 0 && low - least + constant > 0) return kAbove;
        return high <= 0 && high - most + constant < 0 ? kBelow : Sum{p, q};
    };
    const Dfa any_digits =
        explore<Sum, BytesHash>(slots_of(factors), {0, 0}, [&](const Sum& sum, const auto& go) {
            const bool is_settled = sum == kAbove || sum == kBelow;
            const auto [p, q] = sum;
            for (const i64 addend : addends)
                go(is_settled ? sum : settled(numeration_.a * p + q + addend, numeration_.b * p));
            if (is_settled) return sum == kBelow && !is_equation ? 1 : 0;
            const i64 total = at_end(p, q) + constant;
            return (is_equation ? total == 0 : total <= 0) ? 1 : 0;
        });
    return both(any_digits, any_digits);
}

Dfa Automata::bitwise(Op op, const std::vector<int>& slots) const {
    return renamed(explore<int, std::hash<int>>({0, 1, 2}, 1,
                                                [&](int holds, const auto& go) {
                                                    for (int letter = 0; letter < 8; ++letter) {
                                                        const int x = letter >> 2;
                                                        const int y = letter >> 1 & 1;
                                                        const int made = op == Op::BitXor   ? x ^ y
                                                                         : op == Op::BitAnd ? x & y
                                                                                            : x | y;
                                                        go(made == (letter & 1) ? holds : 0);
                                                    }
                                                    return holds;
                                                }),
                   slots);
}

Dfa Automata::for_some(int slot, const Dfa& set) const {
    std::vector<int> tracks = set.tracks;
    if (std::erase(tracks, slot) == 0) return set;
    const std::vector<int> wider = translation(tracks, set.tracks);
    const std::vector<int> own = translation({slot}, set.tracks);
    const int dead = set.dead();
    const size_t letters = set.letters();
    std::vector<int> after;
    const auto follow = [&](const std::vector<int>& states, int letter) {
        after.clear();
        for (const int state : states) {
            for (const int digit : own) {
                const int to = set.next[state * letters + letter + digit];
                if (to != dead) after.push_back(to);
            }
        }
        std::ranges::sort(after);
        after.erase(std::ranges::unique(after).begin(), after.end());
    };
    // The variable may have more digits than the others.
    std::vector<int> start = {0};
    for (follow(start, 0); after != start; follow(start, 0)) start = after;
    return explore<std::vector<int>, BytesHash>(
        tracks, start, [&](const std::vector<int>& states, const auto& go) {
            meter_.spend(std::ssize(states) * std::ssize(wider) / 4);
            for (const int letter : wider) {
                follow(states, letter);
                go(after);
            }
            return std::ranges::any_of(states, [&](int state) { return set.labels[state] != 0; })
                       ? 1
                       : 0;
        });
}

Dfa Automata::renamed(const Dfa& dfa, const std::vector<int>& slots) const {
    Dfa made{slots, {}, dfa.labels};
    std::ranges::sort(made.tracks);
    const std::vector<int> own = translation(made.tracks, slots);
    for (int state = 0; state < std::ssize(dfa.labels); ++state) {
        for (const int letter : own) made.next.push_back(dfa.step(state, letter));
    }
    return made;
}

std::optional<Tuple> Automata::member(const Dfa& set) const {
    std::vector<int> reached = {0};
    std::map<int, std::pair<int, int>> ways = {{0, {}}};  // The state before, and the letter.
    for (size_t at = 0; set.labels[reached[at]] == 0;) {
        for (int letter = 0; letter < set.letters(); ++letter) {
            const int to = set.step(reached[at], letter);
            if (ways.try_emplace(to, reached[at], letter).second) reached.push_back(to);
        }
        if (++at == reached.size()) return {};
    }
    const std::vector<i64> weights = numeration_.weights();
    Tuple tuple;
    for (const int slot : set.tracks) tuple[slot] = 0;
    size_t place = 0;
    for (int state = *std::ranges::find_if(reached, [&](int one) { return set.labels[one] != 0; });
         state != 0; state = ways[state].first) {
        if (place == weights.size()) return {};
        const std::vector<int> digits = digits_in(ways[state].second, set.tracks.size());
        for (size_t i = 0; i < digits.size(); ++i) {
            const i128 sum = tuple[set.tracks[i]] + i128{digits[i]} * weights[place];
            if (!fits_int(sum)) return {};
            tuple[set.tracks[i]] = static_cast<i64>(sum);
        }
        ++place;
    }
    return tuple;
}

}  // namespace whowins::laws
