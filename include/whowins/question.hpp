// A game with its inputs, and all that can be asked about it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "whowins/answers.hpp"
#include "whowins/options.hpp"
#include "whowins/rules.hpp"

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
    // A sum of games: each move is made in one of them. It has no tables and no laws.
    explicit Question(const std::vector<Component>& sum, Options options = {}, Limits limits = {});
    Question(Question&& other) noexcept;
    Question& operator=(Question&& other) noexcept;
    ~Question();

    Answer solve(Wishes wishes = {});

    // `hear` gets each row in order, the last range running fastest, from one thread at a time.
    // If the call throws, the rows heard until then are right.
    TableSummary tabulate(const std::function<void(const TableRow&)>& hear);
    std::vector<TableRow> tabulate();

    // A law about the inputs that are left out. At the time limit, or after a minute if there is
    // none, these return what they have. Only the status Proved makes it a fact.
    Finding find_law();
    // `claim` is an expression that is true exactly at the losses or, with `grundy`, the value.
    Finding check_claim(const std::string& claim);

    // Also after a call has thrown.
    Statistics statistics() const;

    // For the other parts of whowins; Workings are not public.
    class Workings;
    Workings& workings() { return *workings_; }

private:
    std::unique_ptr<Workings> workings_;
};

}  // namespace whowins
#pragma GCC visibility pop
