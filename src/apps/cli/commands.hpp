#pragma once

#include "apps/cli/console.hpp"
#include "apps/cli/request.hpp"
#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "whowins/question.hpp"

namespace whowins::apps::cli {

// Each throws what it does not report itself.
ExitStatus run_solve(const Request& request, Console& console);
ExitStatus run_table(const Request& request, Console& console);
ExitStatus run_check(const Request& request, Console& console);
ExitStatus run_test(const Request& request, Console& console);
ExitStatus run_list(const Request& request, Console& console);
ExitStatus run_show(const Request& request, Console& console);
ExitStatus run_law(const Request& request, Console& console);
ExitStatus run_emit(const Request& request, Console& console);
ExitStatus run_stress(const Request& request, Console& console);
ExitStatus run_play(const Request& request, Console& console);
ExitStatus run_verify(const Request& request, Console& console);
ExitStatus run_survey(const Request& request, Console& console);
ExitStatus run_serve(const Request& request, Console& console);
ExitStatus run_value(const Request& request, Console& console);
ExitStatus run_quotient(const Request& request, Console& console);

// These are for the options of `table`.
TableSummary print_values(const Request& request, Question& question, Console& console);
TableSummary print_counts(const Request& request, Question& question, Console& console);

// These are for the options of `solve`. The checks throw InputError before any work is done.
void check_explain_request(const Request& request);
void check_certificate_request(const Request& request);
// It writes the tree if one is asked for, and gives the explanation in words if that is.
std::optional<Explanation> explain_answer(const Request& request, Question& question,
                                          const Answer& answer, Console& console);
void write_certificate(const Request& request, Question& question, const Answer& answer,
                       Console& console);

// About the game, or the sum of games, that the command line names.
Question ask(const Request& request);

// Runs `work`, and turns an error into its message and its status.
ExitStatus reporting_errors(const Budget& budget, Console& console, FunctionRef<ExitStatus()> work);

// Prints what --stats says when it goes out of scope, so also after a limit was reached.
class StatsReport {
public:
    StatsReport(const Request& request, const Question& question, Console& console)
        : wanted_(request.stats), question_(question), console_(console) {}
    StatsReport(const StatsReport&) = delete;
    StatsReport& operator=(const StatsReport&) = delete;
    ~StatsReport();

    void add_method(MethodUsed method) { methods_.push_back(method.description()); }

private:
    bool wanted_;
    const Question& question_;
    Console& console_;
    std::vector<std::string> methods_;
};

}  // namespace whowins::apps::cli
