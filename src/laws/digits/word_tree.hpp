// Labelled words, and the automaton that they suggest: the prefixes that no suffix among them tells
// apart become one state.
#pragma once

#include "laws/digits/automata.hpp"

namespace whowins::laws {

// Leading zeros change nothing, and a word that was not added has the label 0.
class WordTree {
public:
    // It keeps the reference.
    WordTree(int letters, Meter& meter);

    void add(const std::vector<int>& word, int label);
    // From the words of up to so many letters. Nothing if they are too short to tell.
    std::optional<Dfa> merged(const std::vector<int>& slots, int length);

private:
    int& child(int node, int letter) {
        return next_[(static_cast<size_t>(node) * letters_) + letter];
    }
    bool are_alike(int a, int b, int length);

    int letters_;
    Meter& meter_;
    std::vector<int> next_;
    std::vector<int> labels_ = {0, 0};  // Node 0 is the root, and node 1 has no words.
};

}  // namespace whowins::laws
