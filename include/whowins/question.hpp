// A game with its inputs, and all that can be asked about it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "whowins/answers.hpp"
#include "whowins/certificates.hpp"
#include "whowins/options.hpp"
#include "whowins/programs.hpp"
#include "whowins/rules.hpp"
#include "whowins/stress.hpp"
#include "whowins/text.hpp"

#pragma GCC visibility push(default)
namespace whowins {

// One game of a sum.
struct Component {
    Rules rules;
    std::vector<std::string> inputs;
};

// Inputs are the words of the command line: "n=10**18", "coins=[1,2,4]", "n=0..200" for a table,
// or "coins=@FILE", which reads that file.
//
// The limits hold for all its calls together. Each call, and each constructor, may throw
// InputError, LimitError or Cancelled. One thread at a time may use a Question; any number of
// Questions may be at work at once.
class Question {
public:
    explicit Question(const Rules& rules, std::vector<std::string> inputs = {},
                      Options options = {}, Limits limits = {});
    // A sum of games: each move is made in one of them. It has no tables, laws or programs.
    explicit Question(std::vector<Component> sum, Options options = {}, Limits limits = {});
    Question(Question&& other) noexcept;
    Question& operator=(Question&& other) noexcept;
    ~Question();

    Answer solve(Wishes wishes = {});

    // Answers a judge's input file, or standard input for "-", as the program of emit() would.
    void answer_cases(const std::string& path, const JudgeFormat& format, const Print& print);

    // `hear` gets each row in order, the last range running fastest, from one thread at a time.
    // If the call throws, the rows heard until then are right.
    TableSummary tabulate(const std::function<void(const TableRow&)>& hear);
    std::vector<TableRow> tabulate();
    // The ranges of that table, in the order given.
    std::vector<TableAxis> axes();

    // The canonical form in normal play; `wishes.moves` adds that of each move of both players.
    Valuation value(Wishes wishes = {});
    // As tabulate(), with the canonical form of each row.
    TableSummary tabulate_values(const std::function<void(const ValueRow&)>& hear);
    // The misère quotient of a game of one heap, up to the heap that is given, or else until it is
    // closed. At a limit it returns what it has, which is then partial.
    Quotient quotient();

    // A law about the inputs that are left out. At the time limit, or after a minute if there is
    // none, these return what they have. Only the status Proved makes it a fact.
    Finding find_law();
    // `claim` is an expression that is true exactly at the losses or, with `grundy`, the value.
    Finding check_claim(const std::string& claim);

    // For surveys, whose rows must not depend on a clock: the period of a heap game, by a table
    // that ends at `bound`.
    BoundedFinding find_period_within(std::int64_t bound);
    // Hunts for a formula in half of the time that is left. If `wants_table` then says so, the one
    // free int gets a table up to `bound`, which tests a conjecture or else may show a period.
    BoundedFinding find_law_within(std::int64_t bound,
                                   const std::function<bool(const Finding&)>& wants_table);

    // A program that reads the inputs that are left out.
    Emitted emit(const EmitWishes& wishes = {});
    // Runs a program against the solver on the inputs that are left out or have ranges, and prints
    // what comes of it. True if they agreed. For a command, the process must have no other thread
    // yet.
    bool stress(const StressPlan& plan, const Print& print);

    // Why the answer that solve() gave is right.
    Explanation explain(const Answer& answer, const ExplanationLimits& limits = {},
                        bool boards_as_lists = false);
    // A proof of it that the checker has accepted, with at most so many positions.
    Certified certify(const Answer& answer, std::uint64_t positions = kUsualCertificateSize);

    // For a program that does other things between the calls of a Question or its Match. The time
    // that passes and the memory that the process takes between these two count against no limit.
    void pause();
    void resume();

    // Also after a call has thrown.
    Statistics statistics() const;

private:
    friend struct detail::Access;
    struct Workings;
    std::unique_ptr<Workings> workings_;
};

}  // namespace whowins
#pragma GCC visibility pop
