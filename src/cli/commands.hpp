#pragma once

#include "cli/console.hpp"
#include "cli/request.hpp"

namespace whowins::cli {

// Each throws what it does not report itself.
ExitStatus run_solve(const Request& request, Budget& budget, Console& console);
ExitStatus run_table(const Request& request, Budget& budget, Console& console);
ExitStatus run_check(const Request& request, Budget& budget, Console& console);
ExitStatus run_test(const Request& request, Budget& budget, Console& console);
ExitStatus run_list(const Request& request, Budget& budget, Console& console);
ExitStatus run_show(const Request& request, Budget& budget, Console& console);
ExitStatus run_law(const Request& request, Budget& budget, Console& console);
ExitStatus run_emit(const Request& request, Budget& budget, Console& console);
ExitStatus run_stress(const Request& request, Budget& budget, Console& console);
ExitStatus run_play(const Request& request, Budget& budget, Console& console);

// Runs `work`, and turns an error into its message and its status.
ExitStatus reporting_errors(Budget& budget, Console& console, FunctionRef<ExitStatus()> work);

// Prints what --stats says when it goes out of scope, so also after a limit was reached.
class StatsReport {
public:
    // `work` is a Job or a Sum.
    template <class Work>
    StatsReport(const Request& request, const Work& work, const Budget& budget, Console& console)
        : wanted_(request.stats),
          facts_([&work] { return work.facts(); }),
          budget_(budget),
          console_(console) {}
    StatsReport(const StatsReport&) = delete;
    StatsReport& operator=(const StatsReport&) = delete;
    ~StatsReport();

    void add_method(MethodUsed method) { methods_.push_back(method.description()); }

private:
    bool wanted_;
    std::function<std::vector<std::string>()> facts_;
    const Budget& budget_;
    Console& console_;
    std::vector<std::string> methods_;
};

}  // namespace whowins::cli
