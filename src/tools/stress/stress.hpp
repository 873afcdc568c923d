// The user's program against the solver: all small inputs, then random ones, until they differ.
#pragma once

#include <unordered_set>

#include "os/runner.hpp"
#include "rules/samples/cases.hpp"
#include "rules/samples/domain.hpp"
#include "tools/stress/function_driver.hpp"
#include "tools/stress/marking.hpp"
#include "tools/stress/oracle.hpp"
#include "whowins/stress.hpp"
#include "whowins/text.hpp"

namespace whowins::tools::stress {

using namespace samples;

inline constexpr size_t kLongestLine = 20;

struct Failure {
    std::string inputs;  // As name=value words.
    std::string text;    // What the program read.
    ProgramRun run;
    Mark mark;                   // It has a reading only if the run ended well.
    size_t earlier_cases = 0;    // That the run needs, to fail.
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
    u64 chosen = 0;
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

    u64 passed() const { return small + chosen + random; }
};

class Stress {
public:
    // `words` are the name=value words. Throws InputError or LimitError. It keeps the references.
    Stress(Job& job, std::vector<std::string> words, const StressPlan& plan);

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
    Outcome prepare(const std::vector<Value>& values, Case& made);
    ProgramRun call_function(const std::vector<std::string>& arguments);
    std::optional<Failure> run_program(std::span<const Case> cases);
    Outcome attempt(const Pick& pick);
    bool is_past(double end);

    // These stop at the time `end` of the Budget.
    void try_small(u64 count, double end);
    std::vector<u64> exceptional_ranks();
    void try_chosen(u64 count, double end);
    void try_random(u64 count, double end);
    void shrink_failure();
    bool try_all_smaller(FunctionRef<bool()> may_go_on);
    [[noreturn]] void refuse_domain();
    void need_enough(u64 count) const;

    const Program& rules_;
    const StressPlan& plan_;
    Budget& budget_;
    Meter meter_;
    const std::vector<judge::Sweep> sweeps_;
    const Inputs written_;
    const judge::Format format_;
    const Inputs given_;  // Like the domain, it points into the format's rules.
    const InputSpace domain_;
    const Vocabulary vocabulary_;
    const std::unique_ptr<FunctionDriver> driver_;
    const std::unique_ptr<Runner> runner_;  // Null for a function.
    Oracle oracle_;
    Setup setup_;  // Of a case.
    Setup start_;  // Of one of its starts.

    // The cases that go before a new one, in a run of several. After a failure they stay the same.
    std::vector<Case> company_;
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
bool run_and_report(Job& job, const std::vector<std::string>& words, const StressPlan& plan,
                    const Print& print);

}  // namespace whowins::tools::stress
