#pragma once

#include "base/integers.hpp"

namespace whowins::solve {

// Which techniques a search may use.
struct Tuning {
    bool alpha_beta = true;
    bool null_windows = true;
    bool table_cuts = true;
    bool look_ahead = true;
    bool ordering = true;
    bool history = true;
    bool region_values = true;

    int threads = 1;
    u64 table_bytes = ~u64{0};
    // How many positions one thread visits before the others join it.
    u64 positions_alone = 20'000;
    // How many positions of a scoring game are searched in full, unless play surely ends, so that a
    // cycle among them is reported even where it does not change the value.
    u64 positions_in_full = 500'000;
    // No region with more cells is replaced by its canonical form.
    u32 small_cells = 256;
    // A search whose path grows longer than this throws TooDeep.
    u64 longest_path = ~u64{0};
};

struct TooDeep {};

}  // namespace whowins::solve
