#include "apps/cli/commands.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "os/machine.hpp"

namespace whowins::apps::cli {

Question ask(const Request& request) {
    if (request.sum.empty()) {
        return Question(Rules::load(request.games.front(), request.limits), request.inputs,
                        request.options, request.limits);
    }
    // A game that is named twice is read once, which standard input needs.
    std::map<std::string, size_t> first_use;
    std::vector<Component> sum;
    for (const auto& [game, inputs] : request.sum) {
        const auto [use, is_first] = first_use.try_emplace(game, sum.size());
        sum.push_back(
            {is_first ? Rules::load(game, request.limits) : sum[use->second].rules, inputs});
    }
    return Question(sum, request.options, request.limits);
}

ExitStatus reporting_errors(const Budget& budget, Console& console,
                            FunctionRef<ExitStatus()> work) {
    try {
        const ExitStatus status = budget.guard(work);
        console.flush();
        return status;
    } catch (const InputError& error) {
        console.tell(error.report());
        return kWrongInput;
    } catch (const LimitError& error) {
        console.tell(error.report());
        return kLimitReached;
    }
}

StatsReport::~StatsReport() {
    if (!wanted_) return;
    const Statistics statistics = question_.statistics();
    std::string text = fmt::format("positions: {}\ntime:      {:.3f} s\nmemory:    {}\n",
                                   show_count(statistics.positions), statistics.seconds,
                                   show_bytes(peak_resident_bytes()));
    for (const std::string& method : methods_) text += "method:    " + method + "\n";
    for (size_t i = 0; i < statistics.facts.size(); ++i)
        text += fmt::format("  - {} [{}]\n", statistics.facts[i], statistics.fact_ids[i]);
    console_.tell(text);
}

}  // namespace whowins::apps::cli
