// What is asked of a game, and by which means it may be answered.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace whowins {

enum class Method : std::uint8_t { Auto, Backtrack, Memo, Table, Reference, Law };

// Each can be switched off, and no answer changes.
enum class Shortcut : std::uint8_t {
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
    Laws,
    Forecast,
    Programs,
    Windows,
    Rows,
    Indexes,
    Trails,
    Placements,
    Counts,
    Unpacking,
    Derived,
    Regions,
    Quotients,
    RegionValues,
    Threats,
    Colours,
    NullWindows
};

// In the order of Shortcut.
inline constexpr std::array<std::string_view, 47> kShortcutNames = {
    "native",      "subsets",       "push",      "dense",           "rolling",      "vectors",
    "divisors",    "ranges",        "list-ends", "prefix-sums",     "fixed-values", "bounds",
    "fixed-state", "hoisting",      "intervals", "canonical-forms", "search",       "alpha-beta",
    "table-cuts",  "look-ahead",    "ordering",  "history",         "boards",       "symmetry",
    "parts",       "dead-cells",    "heaps",     "sparse-space",    "periods",      "heap-lists",
    "laws",        "forecast",      "programs",  "windows",         "rows",         "indexes",
    "trails",      "placements",    "counts",    "unpacking",       "derived",      "regions",
    "quotients",   "region-values", "threats",   "colours",         "null-windows"};

// What compiles rules to native code, and where the results are kept.
struct Toolchain {
    std::string compiler;  // A program's name or path. If empty, the first of c++, g++ and clang++.
    std::string cache;     // A folder. If empty, nothing is compiled.

    // From WHOWINS_CXX, and from WHOWINS_CACHE, XDG_CACHE_HOME or HOME.
    static Toolchain from_environment();
};

// Each but the last two is the option of the command line that has its name.
struct Options {
    Method method = Method::Auto;
    bool grundy = false;
    bool misere = false;
    std::set<Shortcut> without = {};
    // Go straight to kernels and native code, even where the interpreter would be done sooner.
    bool eager = false;
    // The file that keeps the table of a heap from run to run; empty for none.
    std::string checkpoint = {};
    Toolchain toolchain = Toolchain::from_environment();
    // Hears at once what the user should know, such as that there is no compiler.
    std::function<void(const std::string&)> notify = {};
};

// What an Answer holds beyond the value and a best move.
struct Wishes {
    bool moves = false;            // The value of every move.
    bool line = false;             // A whole game of best play.
    bool boards_as_lists = false;  // Not as rows, which are for people.
    // How long the game lasts. Best moves are then the quickest wins and the slowest losses.
    bool distance = false;
    // Where no exact answer comes in a few seconds, a law that is not proved may give one.
    bool conjecture = false;
};

}  // namespace whowins
#pragma GCC visibility pop
