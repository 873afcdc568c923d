#include "apps/cli/commands.hpp"

#include "apps/cli/count_option.hpp"

namespace whowins::apps::cli {

void StressRequest::declare(OptionList& options) {
    const auto gather = [](std::vector<std::string>& list) {
        return [&list](const std::string& text) { list.push_back(text); };
    };
    declare_signature(options, "Your program is one .cpp or .py file with this function",
                      signature);
    options.text("--length", "[NAME=]A..B", "The lengths of lists, sets and strs", gather(lengths));
    options.text("--elements", "[NAME=]A..B", "The numbers in lists and sets", gather(elements));
    options.text("--letters", "[NAME=]TEXT", "The characters in strs", gather(letters));
    options.text(
        "--count", "N", "How many inputs to try; by default, 500",
        [this](const std::string& text) { count = parse_count(text, "--count", 1, kMaxInt); });
    options.text(
        "--seed", "N", "Another seed gives other random inputs",
        [this](const std::string& text) { seed = parse_count(text, "--seed", 0, kMaxInt); });
    options.text("--run-time", "SECONDS", "A longer run of your program is a hang; by default, 5",
                 [this](const std::string& text) { run_seconds = parse_seconds(text); });
    options.text("--solve-time", "SECONDS",
                 "An input that takes the solver longer is skipped; by default, 2",
                 [this](const std::string& text) { solve_seconds = parse_seconds(text); });
}

ExitStatus run_stress(const Request& request, Console& console) {
    StressPlan plan = request.stress;
    plan.command = request.program;
    plan.input_template = request.judge.input;
    plan.output_template = request.judge.output;
    plan.cases = request.judge.format().cases;
    plan.words = request.judge.words;
    Question question = ask(request);
    const StatsReport stats(request, question, console);
    return question.stress(plan, console.printer()) ? kAnswered : kCheckFailed;
}

}  // namespace whowins::apps::cli
