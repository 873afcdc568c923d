// check and test. A fault in one file or line does not stop the others; the worst status counts.
#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

// Wrong rules come before a wrong answer, and that before a missing one.
ExitStatus worse(ExitStatus a, ExitStatus b) {
    for (const ExitStatus status : {kWrongInput, kCheckFailed, kLimitReached}) {
        if (a == status || b == status) return status;
    }
    return kAnswered;
}

ExitStatus for_each_game(const Request& request, Budget& budget, Console& console,
                         FunctionRef<ExitStatus(const Rules&)> work) {
    ExitStatus status = kAnswered;
    for (const std::string& game : request.games) {
        status = worse(status, reporting_errors(budget, console, [&] {
                           return work(Rules::load(game, request.limits));
                       }));
    }
    return status;
}

std::string inputs_of(const Rules& rules) {
    std::vector<std::string> inputs;
    for (const auto& [name, type, optional] : rules.inputs())
        inputs.push_back(fmt::format("{}: {}{}", name, type, optional ? " (optional)" : ""));
    if (rules.is_partizan()) inputs.emplace_back("turn: 0 or 1 (optional)");
    return inputs.empty() ? "none" : join(inputs, ", ");
}

ExitStatus test_game(const Rules& rules, const Request& request, Budget& budget, Console& console) {
    const std::vector<KnownAnswer> known = rules.known_answers();
    ExitStatus status = kAnswered;
    size_t held = 0;
    for (size_t index = 0; index < known.size(); ++index) {
        status = worse(status, reporting_errors(budget, console, [&] {
                           const std::optional<std::string> found =
                               rules.test_known_answer(index, request.options, request.limits);
                           if (!found) {
                               ++held;
                               return kAnswered;
                           }
                           const auto& [line, inputs, expected] = known[index];
                           console.print(fmt::format(
                               "{}:{}: expected {}, but found {}{}{}\n", rules.name(), line,
                               expected, *found, inputs.empty() ? "" : " for ", join(inputs, " ")));
                           return kCheckFailed;
                       }));
    }
    const size_t count = known.size();
    console.print(fmt::format(
        "{}: {}\n", rules.name(),
        count == 0 ? "no 'expect' line to check"
                   : fmt::format("{} of {} right", held, counted(count, "known answer"))));
    return status;
}

}  // namespace

ExitStatus run_check(const Request& request, Console& console) {
    Budget budget(request.limits);
    return for_each_game(request, budget, console, [&](const Rules& rules) {
        rules.check_known_answers(request.limits);
        console.print(
            fmt::format("{}: {}\n  inputs: {}\n", rules.name(), rules.kind(), inputs_of(rules)));
        return kAnswered;
    });
}

ExitStatus run_test(const Request& request, Console& console) {
    Budget budget(request.limits);
    return for_each_game(request, budget, console, [&](const Rules& rules) {
        return test_game(rules, request, budget, console);
    });
}

}  // namespace whowins::apps::cli
