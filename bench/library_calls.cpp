// The column "C++" of interfaces.py: library_calls TASK GAME CALLS [--grundy] < WORDS
//
// It makes a Question and asks it, that many times, and prints the median time and the answer.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>
#include <numeric>
#include <stdexcept>

#include "whowins/whowins.hpp"

namespace {

std::string ask(whowins::Question question, const std::string& task) {
    if (task == "solve") return std::string(question.solve().verdict.outcome_name());
    if (task == "law") return std::string(status_name(question.find_law().status));
    if (task == "emit") return std::to_string(std::ranges::count(question.emit().code, '\n'));
    if (task == "value") return {question.value().value.outcome_class()};
    if (task == "quotient") return std::to_string(question.quotient().elements.size());
    if (task == "play") return whowins::Match(question).best_move().value_or("");
    if (task == "table") {
        std::vector<std::int64_t> values;
        question.tabulate(
            [&](const whowins::TableRow& row) { values.push_back(row.verdict.value().number()); });
        return std::to_string(std::accumulate(values.begin(), values.end(), std::int64_t{0}));
    }
    if (task == "stress") {
        const auto first_wins = [](const std::vector<std::string>& inputs) {
            const int rest = std::stoi(inputs[0].substr(2)) % 7;
            return whowins::FunctionReply{.text = rest == 0 || rest == 2 ? "no" : "yes"};
        };
        const auto ignore = [](std::string_view) {};
        return question.stress({.function = first_wins}, ignore) ? "agrees" : "differs";
    }
    throw std::invalid_argument("there is no task " + task);
}

}  // namespace

int main(int argc, char** argv) try {
    using Clock = std::chrono::steady_clock;
    const std::vector<std::string> arguments(argv, argv + argc);
    const auto rules = whowins::Rules::load(arguments.at(2));
    const std::vector<std::string> words(std::istream_iterator<std::string>(std::cin), {});
    std::vector<double> seconds(std::stoul(arguments.at(3)));
    std::string answer;
    for (double& time : seconds) {
        const Clock::time_point began = Clock::now();
        answer = ask(whowins::Question(rules, words, {.grundy = arguments.back() == "--grundy"}),
                     arguments[1]);
        time = std::chrono::duration<double>(Clock::now() - began).count();
    }
    std::ranges::sort(seconds);
    std::cout << seconds.at(seconds.size() / 2) << ' ' << answer << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
