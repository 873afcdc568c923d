// What whowins finds: values, moves, tables and laws.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace whowins {

// The value of a position for the player to move, or of a move for the player who makes it.
struct Verdict {
    int outcome = 0;  // 1, 0 or -1 for a win, a draw or a loss.
    std::optional<std::int64_t> score;
    std::optional<std::int64_t> grundy;  // For a move, of the position that it leaves.

    bool operator==(const Verdict&) const = default;
    // The Grundy value, or else the score, or else the outcome.
    std::int64_t number() const { return grundy.value_or(score.value_or(outcome)); }
    std::string_view outcome_name() const {
        return outcome > 0 ? "win" : outcome < 0 ? "loss" : "draw";
    }
};

// How a position ends for the player to move, or a move for the player who makes it.
enum class Outcome : std::uint8_t { None, Win, Loss, Draw };

// How a value was found.
enum class Technique : std::uint8_t {
    SubsetSweep,
    PushSieve,
    DenseTable,
    RollingTable,
    Backtrack,
    Memo,
    BottomUp,
    Retrograde,
    Reference,
    IntervalTable,
    CanonicalForms,
    Sum,
    Search,
    BoardSearch,
    HeapTable,
    Period,
    HeapList,
    HeapSearch,
    PairTable,
    Law,
    Parts,
    Program,
    Conjecture,
    Quotient,
    RegionSearch
};

struct MethodUsed {
    Technique technique = Technique::Memo;
    bool native = false;

    auto operator<=>(const MethodUsed&) const = default;
    // For scripts, such as "subset-sweep".
    std::string_view name() const;
    // For people.
    std::string description() const;
};

struct ValuedMove {
    std::string name;
    Verdict verdict;
    std::size_t game = 0;  // Here and below: in a sum, the index of the game that it is made in.
    std::optional<std::int64_t> distance = {};  // As in an Answer, with this move counted.
};

// "first" for 0, and "second" for 1.
constexpr const char* player_name(int turn) { return turn == 0 ? "first" : "second"; }

struct PlayedMove {
    int player = 0;  // 0 for the one who is to move at the start.
    std::string name;
    std::int64_t points = 0;
    std::string position;  // After it; empty if it ends the game.
    std::size_t game = 0;
};

struct Answer {
    std::vector<std::string> games;  // The names of those in a sum; empty for one game.
    std::string start;
    bool partizan = false;
    int turn = 0;
    Verdict verdict;
    MethodUsed method;
    bool is_over = false;  // By an ending, before any move.
    std::optional<std::string> move;
    std::size_t game = 0;
    std::vector<ValuedMove> moves;
    std::vector<PlayedMove> line;
    bool line_repeats = false;  // It stops at a position that it has passed before.
    // The proved law that answered, in words; empty if none did.
    std::string law;
    // If it was wished for, and the game is no draw: the moves of both players up to the end, with
    // the winner in a hurry and the loser stalling.
    std::optional<std::int64_t> distance;
    // False if a conjecture answered, which only Wishes::conjecture allows. Then `move` is empty.
    bool is_proved = true;
};

// The values that one input takes in a table.
struct TableAxis {
    std::string name;
    bool is_bool = false;
    std::uint64_t size = 0;
    std::function<std::int64_t(std::uint64_t)> at;
    std::int64_t step = 0;  // From each value to the next; 0 if they were listed one by one.

    // As the rules write the value with this index.
    std::string label(std::uint64_t index) const {
        return !is_bool ? std::to_string(at(index)) : at(index) != 0 ? "true" : "false";
    }
};

struct TableRow {
    std::uint64_t index = 0;
    std::vector<std::int64_t> inputs;  // Of each range, in the order given. A bool is 0 or 1.
    std::optional<Verdict> verdict;    // None if the inputs break a `require` line.
};

struct TableSummary {
    std::uint64_t rows = 0;
    std::uint64_t refused = 0;  // Rows whose inputs break a `require` line.
    std::set<MethodUsed> methods;
};

struct CertificateFile {
    std::string name;  // With no folder. Every `*.smt2` is unsatisfiable.
    std::string text;
};

// The proof of a law.
struct Certificate {
    std::string words;  // For people.
    std::vector<CertificateFile> files;
    std::string gist = {};  // Its main steps, a clause to a line; or empty.
};

enum class LawStatus : std::uint8_t { Proved, Conjecture, Refuted, None };

// "proved", "conjecture", "refuted" or "none".
constexpr std::string_view status_name(LawStatus status) {
    return status == LawStatus::Proved       ? "proved"
           : status == LawStatus::Conjecture ? "conjecture"
           : status == LawStatus::Refuted    ? "refuted"
                                             : "none";
}

// It reads the digits of some numbers in step, from the highest. A number's digits are found
// greedily from the weights. A letter is the digits of one place, read as a number in the radix.
struct Automaton {
    std::string numeration;
    std::vector<std::int64_t> weights;  // Ascending, as far as 64 bits go.
    std::int64_t radix = 2;
    std::vector<std::string> variables;
    // For each state, the state after each letter. It starts in state 0.
    std::vector<std::vector<std::int64_t>> next;
    // For each state that it may end in: the Grundy value, or else 1 at a loss and 0 at a win.
    std::vector<std::int64_t> values;
};

struct Finding {
    LawStatus status = LawStatus::None;
    // An expression of the rules language over the free inputs: true exactly at the losses or, if
    // Grundy values are asked for or the game has scores, the value. Empty where none can be
    // stated.
    std::string law;
    std::string statement;  // The same for people, in a sentence or two.
    std::string basis;      // In a sentence or two: why it is proved, or how far it was checked.
    // Of a periodic law, both least. The preperiod is the first index of the periodic part.
    std::optional<std::int64_t> period;
    std::optional<std::int64_t> preperiod;
    // Each index before that whose value breaks the period, and its value: a Grundy value, or
    // 1 for a win and 0 for a loss.
    std::vector<std::pair<std::int64_t, std::int64_t>> exceptions;
    // Names of inputs, and their values in the rules language.
    std::vector<std::pair<std::string, std::string>> counterexample;
    Certificate certificate;  // Empty unless it is proved.
    std::string draws;        // Like `law`, true exactly at the draws; empty if none is stated.
    std::optional<Automaton> automaton;  // The proved law, where no formula states it.
};

// What a table with an end shows of a law.
struct BoundedFinding {
    Finding finding = {};
    bool has_table = false;  // If not, the game is not of the kind that has such a table.
    // The last index of the table or, if the law is proved, of what the proof needs. Nothing if a
    // limit left no table, and so no finding.
    std::optional<std::int64_t> last = {};
    std::exception_ptr stop = {};  // The Error that ended the table early, if one did.
    // The `require` line that the given inputs break, whatever the free ones are.
    std::optional<int> broken_line = {};
};

struct Statistics {
    std::uint64_t positions = 0;
    double seconds = 0;
    std::vector<std::string> facts;          // Why this method, and what was missing for others.
    std::vector<std::string> fact_ids = {};  // One for each, for programs; see docs/shortcuts.md.
};

}  // namespace whowins
#pragma GCC visibility pop
