// The lists of numbers that can be read off the free collections: the elements themselves, the
// fields of pairs, the lines of a grid, the letters of a str, the degrees and depths of a tree.
#pragma once

#include "laws/guess/table.hpp"

namespace whowins::laws {

struct Sources {
    std::vector<View> lists;
    std::vector<Column> measures;  // The few numbers that a law is likeliest to be about.
    std::vector<Column> others;
};

Sources sources_of(const Table& table);

}  // namespace whowins::laws
