#include "apps/cli/commands.hpp"

#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "os/machine.hpp"
#include "whowins/play.hpp"

namespace whowins::apps::cli {

Question ask(const Request& request) {
    // A game that is named twice is read once, which standard input needs.
    std::map<std::pair<std::string, bool>, Rules> known;
    std::vector<Component> sum;
    for (const auto& [game, inputs, is_negated] : request.named_games()) {
        if (!known.contains({game, false}))
            known.emplace(std::pair(game, false), Rules::load(game, request.limits));
        if (!known.contains({game, is_negated}))
            known.emplace(std::pair(game, true), known.at({game, false}).negated());
        sum.push_back({known.at({game, is_negated}), inputs});
    }
    if (request.after) sum = after_moves(sum, *request.after, request.limits);
    return Question(std::move(sum), request.options, request.limits);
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
