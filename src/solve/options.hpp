#pragma once

#include <array>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "native/module.hpp"
#include "search/tuning.hpp"

namespace whowins {

enum class Method : u8 { Auto, Backtrack, Memo, Table, Reference, Law };

// Each can be switched off, and no answer changes.
enum class Shortcut : u8 {
    Native,
    Subsets,
    Push,
    Dense,
    Rolling,
    Vectors,
    Divisors,
    Ranges,
    ListEnds,
    PrefixSums,
    FixedValues,
    Bounds,
    FixedState,
    Hoisting,
    Intervals,
    CanonicalForms,
    Search,
    AlphaBeta,
    TableCuts,
    LookAhead,
    Ordering,
    History,
    Boards,
    Symmetry,
    Parts,
    DeadCells,
    Heaps,
    SparseSpace,
    Periods,
    HeapLists,
    Laws
};

// In the order of Shortcut.
inline constexpr std::array<std::string_view, 31> kShortcutNames = {
    "native",      "subsets",    "push",      "dense",           "rolling",      "vectors",
    "divisors",    "ranges",     "list-ends", "prefix-sums",     "fixed-values", "bounds",
    "fixed-state", "hoisting",   "intervals", "canonical-forms", "search",       "alpha-beta",
    "table-cuts",  "look-ahead", "ordering",  "history",         "boards",       "symmetry",
    "parts",       "dead-cells", "heaps",     "sparse-space",    "periods",      "heap-lists",
    "laws"};

struct Options {
    Method method = Method::Auto;
    bool grundy = false;
    bool misere = false;
    std::set<Shortcut> without;
    // Go straight to kernels and native code, even where the interpreter would be done sooner.
    bool eager = false;
    // The file that keeps the table of a heap from run to run; empty for none.
    std::string checkpoint;
    // The widest vectors to use, in words: 1, 2, 4 or 8.
    int max_vector_words = 8;
    // Only its sizes count; tuning_for() sets the rest.
    Tuning tuning;
    Toolchain toolchain;
    // Hears at once what the user should know, such as that there is no compiler.
    std::function<void(const std::string&)> notify;

    bool uses(Shortcut shortcut) const {
        return method != Method::Reference && !without.contains(shortcut);
    }
    bool wants_search() const { return method == Method::Auto && uses(Shortcut::Search); }
    Tuning tuning_for(int threads) const {
        Tuning made = tuning;
        made.alpha_beta = uses(Shortcut::AlphaBeta);
        made.table_cuts = uses(Shortcut::TableCuts);
        made.look_ahead = uses(Shortcut::LookAhead);
        made.ordering = uses(Shortcut::Ordering);
        made.history = uses(Shortcut::History);
        made.threads = threads;
        return made;
    }
};

}  // namespace whowins
