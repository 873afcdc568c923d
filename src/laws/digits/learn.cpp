// The table is filled by a sieve: the positions are visited in the order of the measure, and each
// member of the level strikes out those that move to it, which the automaton of the moves lists.
#include "laws/digits/learn.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/unproved.hpp"
#include "laws/digits/word_tree.hpp"
#include "laws/proof/tape.hpp"

namespace whowins::laws {
namespace {

constexpr i64 kWidestMeasure = 1 << 22;
// Moves may leave the table, and then its outer part is wrong.
constexpr int kMostDigitsDoubted = 2;

class Sieve {
public:
    Sieve(const Automata& automata, const std::vector<int>& slots, size_t digits)
        : automata_(automata),
          slots_(slots),
          weights_(automata.numeration().weights()),
          side_(weights_.at(digits)) {
        weights_.resize(digits);
        for (size_t i = 0; i < slots.size(); ++i) strides_.push_back(strides_.back() * side_);
        marks_.resize(strides_.back());
        for (i64 number = 0; number < side_; ++number)
            digits_.push_back(automata.numeration().digits(number, digits));
    }

    // The members, as words.
    std::vector<std::vector<int>> run(const Dfa& candidates,
                                      const std::vector<std::pair<std::vector<int>, Dfa>>& moves,
                                      const TermList& measure) {
        Walk all = walk_of(candidates, std::vector<int>(slots_.size(), -1));
        mark(all, 0, true);
        std::vector<Walk> walks;
        walks.reserve(moves.size());
        for (const auto& [after, move] : moves) walks.push_back(walk_of(move, after));
        std::vector<std::vector<int>> words;
        for (const u32 index : in_order(measure)) {
            if (!marks_[index]) continue;
            std::vector<int>& word = words.emplace_back(weights_.size());
            for (size_t i = 0; i < slots_.size(); ++i) {
                for (size_t at = 0; at < word.size(); ++at)
                    word[at] = word[at] * automata_.numeration().radix() +
                               digits_[number_in(index, i)][at];
            }
            for (Walk& walk : walks) mark(walk, index, false);
        }
        return words;
    }

private:
    // The positions that a set has together with one given position.
    struct Walk {
        const Dfa* set;
        int dead;
        std::vector<int> given_strides;  // In a letter, for each number of the given position.
        std::vector<bool> is_kept;       // Whether the two positions share that number.
        std::vector<std::pair<int, i64>>
            others;                   // Each letter of the other tracks, and its step in the table.
        std::vector<int> given = {};  // The letters of the given position.
        std::vector<u32> barren =
            {};  // For each place and state, the latest turn in which it led nowhere.
        u32 turn = 0;
    };

    i64 number_in(i64 index, size_t variable) const { return index / strides_[variable] % side_; }

    Walk walk_of(const Dfa& set, const std::vector<int>& after) const {
        const auto stride_of = [&](int slot) {
            const auto found = std::ranges::find(set.tracks, slot);
            return found == set.tracks.end() ? 0
                                             : automata_.letters_for(set.tracks.end() - found - 1);
        };
        Walk walk{&set, set.dead(), {}, {}, {{0, 0}}};
        for (size_t i = 0; i < slots_.size(); ++i) {
            walk.given_strides.push_back(stride_of(after[i]));
            walk.is_kept.push_back(after[i] == slots_[i]);
            const size_t more =
                walk.is_kept[i] ? 0 : walk.others.size() * (automata_.numeration().radix() - 1);
            for (size_t at = 0; at < more; ++at)
                walk.others.emplace_back(walk.others[at].first + stride_of(slots_[i]),
                                         walk.others[at].second + strides_[i]);
        }
        walk.barren.resize(set.labels.size() * weights_.size());
        return walk;
    }

    void mark(Walk& walk, i64 given, bool value) {
        walk.given.assign(weights_.size(), 0);
        ++walk.turn;
        i64 kept = 0;
        for (size_t i = 0; i < slots_.size(); ++i) {
            const i64 number = number_in(given, i);
            for (size_t at = 0; at < weights_.size(); ++at)
                walk.given[at] += digits_[number][at] * walk.given_strides[i];
            if (walk.is_kept[i]) kept += number * strides_[i];
        }
        mark_from(walk, 0, 0, kept, value);
    }

    bool mark_from(Walk& walk, size_t at, int state, i64 index, bool value) {
        const Dfa& set = *walk.set;
        u32& barren = walk.barren[state * weights_.size() + at];
        if (barren == walk.turn) return false;
        automata_.meter().spend();
        const int* const row =
            &set.next[(static_cast<size_t>(state) * set.letters()) + walk.given[at]];
        const i64 weight = weights_[weights_.size() - 1 - at];
        bool has_any = false;
        for (const auto& [letter, step] : walk.others) {
            const int to = row[letter];
            if (to == walk.dead) continue;
            if (at + 1 < weights_.size()) {
                has_any = mark_from(walk, at + 1, to, index + step * weight, value) || has_any;
            } else if (set.labels[to] != 0) {
                marks_[index + step] = value;
                has_any = true;
            }
        }
        if (!has_any) barren = walk.turn;
        return has_any;
    }

    // By a counting sort for each term of the measure, from the last.
    std::vector<u32> in_order(const TermList& measure) const {
        std::vector<u32> order;
        for (u32 index = 0; index < marks_.size(); ++index) {
            if (marks_[index]) order.push_back(index);
        }
        Valuation point(slots_.back() + 1);
        std::vector<i64> ranks(order.size());
        for (auto term = measure.rbegin(); term != measure.rend() && !order.empty(); ++term) {
            Tape tape(*term, automata_.meter());
            for (size_t at = 0; at < order.size(); ++at) {
                for (size_t i = 0; i < slots_.size(); ++i)
                    point[slots_[i]] = number_in(order[at], i);
                ranks[at] = std::max(tape.run(point), -kWidestMeasure);
            }
            const auto [least, most] = std::ranges::minmax(ranks);
            if (most > kWidestMeasure) throw Unproved{"the measure is too large for a table"};
            std::vector<u32> firsts(most - least + 2);
            for (const i64 rank : ranks) ++firsts[rank - least + 1];
            std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
            std::vector<u32> sorted(order.size());
            for (size_t at = 0; at < order.size(); ++at)
                sorted[firsts[ranks[at] - least]++] = order[at];
            order = std::move(sorted);
        }
        return order;
    }

    const Automata& automata_;
    const std::vector<int>& slots_;
    std::vector<i64> weights_;
    i64 side_;
    std::vector<i64> strides_ = {1};
    std::vector<std::vector<int>> digits_;  // Of each number below the side.
    std::vector<bool> marks_;
};

// Whether those are all the words of that length that the set has.
bool has_just(const Dfa& set, const std::vector<std::vector<int>>& words, size_t length) {
    std::vector<i64> accepted(set.labels.begin(), set.labels.end());  // From each state.
    for (size_t read = 0; read < length; ++read) {
        std::vector<i64> longer(accepted.size());
        for (size_t step = 0; step < set.next.size(); ++step)
            longer[step / set.letters()] += accepted[set.next[step]];
        accepted = std::move(longer);
    }
    const auto accepts = [&](const std::vector<int>& word) {
        int state = 0;
        for (const int letter : word) state = set.step(state, letter);
        return set.labels[state] != 0;
    };
    return std::ssize(words) == accepted[0] && std::ranges::all_of(words, accepts);
}

}  // namespace

std::vector<LevelGuess> guess_level(const LinearGame& game, i64 level, const TermList& measure,
                                    size_t digits, Decider& decider) {
    const Automata& automata = decider.automata();
    const Dfa candidates = decider.set_of(game.candidates(level));
    std::vector<std::pair<std::vector<int>, Dfa>> moves;
    moves.reserve(game.moves().size());
    for (const auto& [after, move] : game.moves())
        moves.emplace_back(after,
                           automata.both(decider.set_of(move), decider.set_of(game.domain())));
    const std::vector<std::vector<int>> words =
        Sieve(automata, game.slots(), digits).run(candidates, moves, measure);
    WordTree tree(candidates.letters(), automata.meter());
    for (const std::vector<int>& word : words) tree.add(word, 1);

    std::vector<LevelGuess> guesses;
    for (int doubted = 0; doubted <= kMostDigitsDoubted; ++doubted) {
        const std::optional<Dfa> merged =
            tree.merged(game.slots(), static_cast<int>(digits) - doubted);
        if (!merged) continue;
        const Dfa set = automata.both(*merged, candidates);
        guesses.push_back({set, has_just(set, words, digits)});
    }
    return guesses;
}

}  // namespace whowins::laws
