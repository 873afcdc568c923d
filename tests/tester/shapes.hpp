// The one list of the shapes of random games. A seed picks its shape, and then all else.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "random/random_game.hpp"

namespace whowins::testing::tester {

struct Shape {
    std::string family;  // CI runs each as a test of its own.
    std::string name;
    int weight;                                     // Its share of the seeds.
    std::function<std::vector<RandomGame>()> make;  // One game, or those of a sum.
    // One game in so many gets each dear comparison; with 0, none does.
    struct Periods {
        u64 native = 400;
        u64 python = 16;
        u64 cpp = 400;
        u64 law = 0;
        int other_starts = 8;  // These are picked at random.
    } periods = {};
};

const std::vector<Shape>& shapes();

struct Deal {
    const Shape* shape;
    u64 ordinal;  // How many smaller seeds have that shape.
};

Deal deal(u64 seed);

}  // namespace whowins::testing::tester
