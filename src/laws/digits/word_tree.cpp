#include "laws/digits/word_tree.hpp"

#include <algorithm>

namespace whowins::laws {
namespace {

constexpr size_t kMostGuessedStates = 400;
// A state has to be tested on suffixes of two letters, or of one out of this many.
constexpr int kManyLetters = 16;

}  // namespace

WordTree::WordTree(int letters, Meter& meter)
    : letters_(letters), meter_(meter), next_(2 * static_cast<size_t>(letters), 1) {
    next_[0] = 0;
}

void WordTree::add(const std::vector<int>& word, int label) {
    meter_.spend(letters_);
    int node = 0;
    for (const int letter : word) {
        if (child(node, letter) == 1) {
            child(node, letter) = static_cast<int>(labels_.size());
            labels_.push_back(0);
            next_.resize(next_.size() + letters_, 1);
        }
        node = child(node, letter);
    }
    labels_[node] = label;
}

std::optional<Dfa> WordTree::merged(const std::vector<int>& slots, int length) {
    Dfa made{slots, {}, {}};
    std::vector<std::pair<int, int>> states = {{0, 0}};  // A node, and its depth.
    for (size_t state = 0; state < states.size(); ++state) {
        const int node = states[state].first;
        const int depth = states[state].second;
        if (node != 1 && length - depth - 1 < (letters_ < kManyLetters ? 2 : 1)) return {};
        made.labels.push_back(labels_[node]);
        for (int letter = 0; letter < letters_; ++letter) {
            const int to = child(node, letter);
            const auto is_like = [&](const std::pair<int, int>& known) {
                return to == 1 ? known.first == 1 : are_alike(known.first, to, length - depth - 1);
            };
            const auto found = std::ranges::find_if(states, is_like);
            made.next.push_back(static_cast<int>(found - states.begin()));
            if (found == states.end()) states.emplace_back(to, depth + 1);
        }
        if (states.size() > kMostGuessedStates) return {};
    }
    return made;
}

bool WordTree::are_alike(int a, int b, int length) {
    meter_.spend();
    if (a == b || labels_[a] != labels_[b]) return a == b;
    for (int letter = 0; letter < letters_ && length > 0; ++letter) {
        if (!are_alike(child(a, letter), child(b, letter), length - 1)) return false;
    }
    return true;
}

}  // namespace whowins::laws
