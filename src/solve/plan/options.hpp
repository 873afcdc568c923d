#pragma once

#include <algorithm>
#include <utility>

#include "solve/native/module.hpp"
#include "solve/search/tuning.hpp"
#include "whowins/options.hpp"

namespace whowins::solve {

// Options, and the sizes that only tests vary.
struct JobOptions : Options {
    // With no cache, and so with no native code.
    JobOptions() : Options{.toolchain = {}} {}
    explicit JobOptions(Options options) : Options(std::move(options)) {}
    // The widest vectors to use, in words: 1, 2, 4 or 8.
    int max_vector_words = 8;
    // A period is looked for even where the table is so small that it cannot pay.
    bool always_tries_period = false;
    // The game is one of a sum, so it is solved by Grundy values if it has them.
    bool is_summand = false;
    // Only its sizes count; tuning_for() sets the rest.
    Tuning tuning;

    bool uses(Shortcut shortcut) const {
        return method != Method::Reference && !without.contains(shortcut);
    }
    int vector_words() const {
        return uses(Shortcut::Vectors) ? std::min(max_vector_words, whowins::vector_words()) : 1;
    }
    bool wants_search() const { return method == Method::Auto && uses(Shortcut::Search); }
    Tuning tuning_for(int threads) const {
        Tuning made = tuning;
        made.alpha_beta = uses(Shortcut::AlphaBeta);
        made.table_cuts = uses(Shortcut::TableCuts);
        made.look_ahead = uses(Shortcut::LookAhead);
        made.ordering = uses(Shortcut::Ordering);
        made.history = uses(Shortcut::History);
        made.region_values = uses(Shortcut::RegionValues);
        made.null_windows = uses(Shortcut::NullWindows);
        made.threads = threads;
        return made;
    }
};

}  // namespace whowins::solve
