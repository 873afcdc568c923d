// Positions that differ only in the places of interchangeable parts share one key.
#pragma once

#include <memory>

#include "analysis/shapes/interchangeable.hpp"
#include "solve/engine/byte_game.hpp"

namespace whowins::solve {

// Puts the interchangeable parts of a key in the order of their bytes. For one thread.
class KeySorter {
public:
    // It keeps the references.
    KeySorter(const Program& program, const Interchangeable& parts)
        : program_(program), parts_(parts) {}

    void sort(Key key, std::string& sorted);

private:
    const Program& program_;
    const Interchangeable& parts_;
    std::string lists_sorted_;
    std::vector<Key> variables_;
    std::vector<Key> pieces_;
};

// The game, with each position that a move leaves sorted.
std::shared_ptr<ByteGame> with_sorted_keys(std::shared_ptr<ByteGame> game, KeySorter sorter);

}  // namespace whowins::solve
