// What whowins and compiled rules know of each other.
//
// The headers of this folder are compiled twice: into whowins, and in front of the code that is
// generated from rules. They include no standard header, which keeps that compilation short.
#pragma once

#include "base/result.hpp"

namespace whowins::rt {

using i64 = __INT64_TYPE__;
using u64 = __UINT64_TYPE__;
using i128 = __int128;

// A position as bytes: `turn` if the game is partizan, then each state variable. See codec.hpp.
struct Bytes {
    const char* data;
    u64 size;
};

// What a legal move does. Its parts are Bytes for an engine, and States inside compiled rules.
template <class Part>
struct Step {
    Result result;
    bool again;
    i64 score;
    const Part* parts;
    i64 count;
};

class StepVisitor {
public:
    // False to stop. The bytes last until it returns.
    virtual bool visit(const Step<Bytes>& step) = 0;

protected:
    ~StepVisitor() = default;
};

// A list of i64, List or Set; a str is a list of code points. It owns nothing.
struct List {
    const void* data;
    i64 size;
};

// The members from 0 to 63 are bits, and the others a list in ascending order.
struct Set {
    u64 bits;
    List rest;
};

// What a def of two cells has said so far. Bit v % 64 of words[v / 64][u] is about u and v.
struct LinkTable {
    static constexpr u64 kCells = 512;
    struct Word {
        u64 known;
        u64 linked;
    };
    Word words[kCells / 64][kCells];  // NOLINT(modernize-avoid-c-arrays): no standard header.
};

// Scratch memory, handed out from `top` upwards.
struct Arena {
    char* top;
    char* end;
};

// `count` numbers from `first` on, `step` apart, or those of `numbers` if it is not null.
struct Walk {
    i64 first;
    i64 step;
    u64 count;
    const i64* numbers;
};

// The services of whowins. Those that do not return throw through the compiled rules, which own
// nothing that needs cleaning up. A result in memory lasts until the next call.
class Host {
public:
    // The rules raise an error, or build too long a list. The interpreter will say which and why.
    [[noreturn]] virtual void fail() = 0;
    // The arena is too small. The call will be made again with a larger one.
    [[noreturn]] virtual void overflow_arena(u64 bytes) = 0;
    // Checks the limits, and returns fresh fuel.
    virtual i64 refuel() = 0;

    // Each points to an i64, a List or a Set that lasts.
    virtual const void* constant(int slot) = 0;
    virtual const void* once(int slot) = 0;
    virtual List literal(int index) = 0;
    // It starts empty, and lasts.
    virtual LinkTable* link_table(int index) = 0;

    virtual i64 total(List numbers) = 0;
    virtual bool is_prime(i64 n) = 0;
    virtual List divisors(i64 n) = 0;
    virtual List primes(i64 n) = 0;
    // With a count of 0 and a step of 0 if the walk is all of first..last.
    virtual Walk divisor_walk(i64 first, i64 last, i64 x, i64 origin, i64 largest) = 0;
    virtual Walk multiple_walk(i64 first, i64 last, i64 x, i64 largest) = 0;
    virtual void sort(i64* numbers, i64 count) = 0;
    // `depth` is 1 for lists of numbers, 2 for lists of those, and so on.
    virtual void sort(List* lists, i64 count, int depth) = 0;

protected:
    ~Host() = default;
};

// One run of the sweep of sweep.hpp. Row r holds the positions where the number is
// edge + sign * r, one for each turn.
struct Sweep {
    enum class Status : unsigned char {
        Done,
        NotFalling,    // A move does not lead to an earlier row.
        RingTooShort,  // A move leads to a row that was overwritten.
        SeenTooShort,  // A Grundy value outgrew `seen`.
    };

    Result stuck;
    i64 edge;
    u64 height;  // With two numbers: how many values the first has, and the second.
    u64 width;
    u64 next;  // The next cell, counting all turns of all rows. It moves as the sweep goes.
    u64 end;
    u64 row_mask;  // Row r is kept at r & row_mask.
    void* cells;
    u64* seen;  // For each Grundy value, the `stamp` of the last cell that had it as an option.
    u64 seen_size;
    u64 stamp;
    Status status;
};

// A unit of compiled rules exports one of these, as `whowins_entry`.
using ExpandEntry = Result (*)(Host&, Arena, Bytes, StepVisitor&);
using SweepEntry = void (*)(Host&, Arena, Sweep&);

}  // namespace whowins::rt
