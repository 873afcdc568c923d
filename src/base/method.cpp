// The names of the methods, for scripts and for people.
#include <array>

#include "whowins/answers.hpp"

namespace whowins {
namespace {

struct Words {
    std::string_view name;
    std::string_view description;
};

// In the order of Technique.
constexpr std::array<Words, 25> kWords = {{
    {"subset-sweep", "a bit-parallel sweep over the subsets"},
    {"push-sieve", "a table of one number, with wins pushed forward from losses"},
    {"dense-table", "a table of one number"},
    {"rolling-table", "a rolling table of one number"},
    {"backtrack", "backtracking"},
    {"memo", "search with a memo"},
    {"table", "a bottom-up table of the reachable positions"},
    {"retrograde", "retrograde analysis, since positions can come back"},
    {"reference", "the plain interpreter and the plain solver"},
    {"interval-table", "a table of intervals"},
    {"canonical-forms", "the canonical forms of the parts"},
    {"sum", "the Grundy values of the games, added"},
    {"search", "search with a transposition table"},
    {"board-search", "search over positions packed as bits"},
    {"dense-table", "a table of one heap"},
    {"period", "the proved period of the values of one heap"},
    {"heap-list", "the Grundy values of the heaps, added"},
    {"heap-search", "search over sorted heaps"},
    {"dense-table", "a table of two numbers"},
    {"law", "a proved law"},
    {"parts", "the Grundy values of the independent parts, added"},
    {"program", "a program that was written for the game"},
    {"conjecture", "a conjecture, which is not proved and may be wrong"},
    {"quotient", "the misère quotient of the heaps"},
    {"region-search", "search over sums of regions"},
}};

}  // namespace

std::string_view MethodUsed::name() const { return kWords.at(static_cast<size_t>(technique)).name; }

std::string MethodUsed::description() const {
    return std::string(kWords.at(static_cast<size_t>(technique)).description) +
           (native ? ", in native code" : "");
}

}  // namespace whowins
