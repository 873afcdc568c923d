// The moves that a depth-first search has yet to look at, packed as bytes. The moves of one
// position lie side by side, above those of the positions before it on the path.
#pragma once

#include "base/buffer.hpp"
#include "solve/engine/byte_game.hpp"
#include "solve/runtime/codec.hpp"

namespace whowins::solve {

class MoveStack {
public:
    // A move, or one part of a move that splits.
    struct Entry {
        Key next;  // Valid until the next push.
        i64 score = 0;
        bool again = false;
        bool more_parts = false;
        size_t end = 0;  // Where the following entry begins.
    };

    size_t size() const { return bytes_.size(); }
    void cut_to(size_t size) { bytes_.resize(size); }

    void push(Key next, i64 score, bool again, bool more_parts = false) {
        const size_t begin = bytes_.size();
        bytes_.resize(begin + 2 * rt::kMaxWordBytes);
        char* out = &bytes_[begin];
        rt::put_word(out, next.size() << 2 | (again ? 2 : 0) | (more_parts ? 1 : 0));
        rt::put_int(out, score);
        bytes_.resize(out - bytes_.data());
        bytes_.append(next.data(), next.size());
    }

    Entry at(size_t begin) const {
        const char* in = &bytes_[begin];
        const u64 head = rt::take_word(in);
        const i64 score = rt::take_int(in);
        const size_t size = head >> 2;
        return {{in, size}, score, (head & 2) != 0, (head & 1) != 0, in - bytes_.data() + size};
    }

private:
    Buffer<char> bytes_;
};

}  // namespace whowins::solve
