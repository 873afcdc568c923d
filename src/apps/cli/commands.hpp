#pragma once

#include "apps/cli/console.hpp"
#include "apps/cli/request.hpp"
#include "whowins/question.hpp"

namespace whowins::cli {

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

// About the game, or the sum of games, that the command line names.
Question ask(const Request& request);

// Runs `work`, and turns an error into its message and its status.
ExitStatus reporting_errors(const Budget& budget, Console& console, FunctionRef<ExitStatus()> work);

// Prints what --stats says when it goes out of scope, so also after a limit was reached.
class StatsReport {
public:
    StatsReport(const Request& request, std::function<Statistics()> gather, Console& console)
        : wanted_(request.stats), gather_(std::move(gather)), console_(console) {}
    StatsReport(const Request& request, const Question& question, Console& console)
        : StatsReport(request, [&question] { return question.statistics(); }, console) {}
    StatsReport(const StatsReport&) = delete;
    StatsReport& operator=(const StatsReport&) = delete;
    ~StatsReport();

    void add_method(MethodUsed method) { methods_.push_back(method.description()); }

private:
    bool wanted_;
    std::function<Statistics()> gather_;
    Console& console_;
    std::vector<std::string> methods_;
};

}  // namespace whowins::cli
