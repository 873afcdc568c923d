#include "api/workings.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace whowins {

Question::Workings::Workings(const std::vector<Component>& games, Options options, Limits limits)
    : budget_(std::move(limits)) {
    if (games.empty()) throw InputError("the sum has no game", "give at least one");
    if (games.size() == 1) {
        job_.emplace(games[0].rules.program(), JobOptions(std::move(options)), budget_);
        words_ = games[0].inputs;
        return;
    }
    if (options.method == Method::Law)
        throw InputError("--method law does not apply to a sum of games", "leave --method out");
    if (!options.checkpoint.empty()) {
        throw InputError("--checkpoint keeps the table of one game, not those of a sum",
                         "solve each game by itself with --grundy, and xor the values");
    }
    std::vector<Summand> summands;
    summands.reserve(games.size());
    for (const auto& [rules, inputs] : games) summands.push_back({rules.program(), inputs});
    sum_.emplace(std::move(summands), JobOptions(std::move(options)), budget_);
}

Job& Question::Workings::job() {
    if (job_) return *job_;
    throw InputError("a sum of games can only be solved", "ask about each game by itself");
}

const Inputs& Question::Workings::ranged_inputs() {
    const Inputs& inputs = read(ranged_, true);
    if (!inputs.ranges.empty()) return inputs;
    const auto& settings = job().program().settings;
    const auto example = std::find_if(settings.rbegin(), settings.rend(), [](const Setting& one) {
        return one.kind == Setting::Kind::Input && one.target->type == kInt && !one.value;
    });
    throw InputError("a table needs a range for an int or a bool input",
                     fmt::format("write, for example, {}=1..40",
                                 example == settings.rend() ? "n" : example->name));
}

const Inputs& Question::Workings::read(std::optional<Inputs>& kept, bool allow_ranges) {
    if (!kept) kept = read_inputs(job().program(), words_, allow_ranges, budget_);
    return *kept;
}

}  // namespace whowins
