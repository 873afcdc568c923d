// The user's program against the solver: all small inputs, then random ones, until they differ.
#pragma once

#include "os/runner.hpp"

#include "rules/eval/setup.hpp"
#include "tools/judge/template.hpp"
#include "tools/stress/domain.hpp"
#include "tools/stress/oracle.hpp"
#include "tools/stress/vocabulary.hpp"
#include "whowins/stress.hpp"
#include "whowins/text.hpp"

#include <unordered_set>

namespace whowins::tools::stress {

inline constexpr size_t kLongestLine = 20;

struct Failure {
    std::string inputs;  // As name=value words.
    std::string text;    // What the program read.
    ProgramRun run;
    std::optional<Vocabulary::Reading> reading;  // Of the output of a run that ended well.
    Verdict verdict;
    std::optional<Answer> line;  // Of at most kLongestLine moves.
    std::string first_found;     // The inputs before shrinking, if they were others.
    bool is_smallest = false;    // Every smaller input passed.
};

// Inputs that were left out, and the first of them.
struct Skipped {
    u64 count = 0;
    std::string example;
    std::string reason;
};

struct Tally {
    u64 small = 0;  // Inputs that passed, of each kind.
    u64 random = 0;
    bool is_everything = false;  // No input of the domain was left untried.
    bool is_cut_short = false;   // The runs were too slow for the usual count.
    bool saw_number = false;     // A score or a Grundy value was compared.
    Skipped too_large;
    Skipped faulty;  // The rules fail on them.
    double slowest_seconds = 0;
    std::string slowest_inputs;
    std::string largest_inputs;
    std::optional<Failure> failure;
};

class Stress {
public:
    // Throws InputError or LimitError. It keeps the references.
    Stress(Job& job, const Inputs& given, const StressPlan& plan);

    const InputSpace& domain() const { return domain_; }

    // The proved law that answered large inputs, in words; empty if none did.
    const std::string& law() const { return oracle_.law(); }

    // Throws LimitError or Cancelled, which leave the tally true; and InputError if no input could
    // be tried.
    void run();
    const Tally& tally() const { return tally_; }

private:
    enum class Outcome : u8 { Passed, Failed, Repeated, Refused, Faulty, TooLarge };

    std::vector<FixedInput> inputs_of(const std::vector<Value>& values) const;
    bool is_allowed(const std::vector<FixedInput>& inputs);
    std::string key_of(const std::vector<Value>& values) const;
    std::string text_of(const std::vector<Value>& values);
    Outcome attempt(const Pick& pick);
    bool is_past(double end);

    // These stop at the time `end` of the Budget.
    void try_small(u64 count, double end);
    void try_random(u64 count, double end);
    void shrink_failure();
    bool try_all_smaller(FunctionRef<bool()> may_go_on);
    [[noreturn]] void refuse_domain();

    const Program& rules_;
    const StressPlan& plan_;
    Budget& budget_;
    Meter meter_;
    const Inputs given_;
    const InputSpace domain_;
    std::optional<judge::Template> template_;
    const Vocabulary vocabulary_;
    Runner runner_;
    Oracle oracle_;

    Setup setup_;

    std::unordered_set<std::string> tried_;
    const Setting* broken_ = nullptr;  // The `require` line that refused the latest input, if any.
    std::optional<PlayError> first_error_;
    u128 largest_weight_ = 0;
    u64 runs_ = 0;
    bool was_heavy_ = false;  // The latest input, for the solver.
    Pick failing_;
    Tally tally_;
};

// Runs the test, and prints what came of it. Returns whether the program agreed with the solver.
bool run_and_report(Job& job, const Inputs& given, const StressPlan& plan, const Print& print);

}  // namespace whowins::tools::stress
