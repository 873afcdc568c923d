#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "apps/cli/table_plot.hpp"
#include "base/text.hpp"

namespace whowins::apps::cli {
namespace {

constexpr size_t kLongestOptionText = 200;

std::string_view class_meaning(char outcome_class) {
    return outcome_class == 'L'   ? "Left wins, whoever begins; the value is above 0"
           : outcome_class == 'R' ? "Right wins, whoever begins; the value is below 0"
           : outcome_class == 'N' ? "whoever begins wins; the value is confused with 0"
                                  : "whoever begins loses; the value is 0";
}

void print_options(const Valuation& valuation, int player, Console& console) {
    const auto name_of = [&](const ValuedOption& move) {
        return valuation.games.empty() ? move.name
                                       : fmt::format("{} in game {}", move.name, move.game + 1);
    };
    size_t width = 0;
    for (const ValuedOption& move : valuation.moves)
        width = std::max(width, move.player == player ? name_of(move).size() : 0);
    console.print(fmt::format(width == 0 ? fmt::runtime("\n{} has no move.\n")
                                         : fmt::runtime("\nWhat each move of {} leaves:\n"),
                              player == 0 ? "Left" : "Right"));
    for (const ValuedOption& move : valuation.moves) {
        if (move.player != player) continue;
        std::vector<std::string> marks;
        if (move.dominated) marks.emplace_back("dominated");
        if (move.reversible) marks.emplace_back("reversible");
        console.print(fmt::format("  {:{}}  {}{}\n", name_of(move), width,
                                  move.value.brief(kLongestOptionText),
                                  marks.empty() ? "" : "  (" + join(marks, ", ") + ")"));
    }
}

void print_valuation(const Valuation& valuation, bool with_moves, Console& console) {
    const GameValue& value = valuation.value;
    const WallPoint foot = value.thermograph().left.back();
    const char outcome_class = value.outcome_class();
    console.print(fmt::format(
        "Value: {}\nClass: {} ({})\nStops: {} if Left begins, {} if Right does\nMean: {}\n"
        "Temperature: {}\nBirthday: {}\n",
        value.brief(), outcome_class, class_meaning(outcome_class), value.left_stop().text,
        value.right_stop().text, foot.value.text, foot.temperature.text, value.birthday()));
    if (valuation.atomic_weight)
        console.print("Atomic weight: " + valuation.atomic_weight->brief() + "\n");
    for (int player = 0; with_moves && player < 2; ++player)
        print_options(valuation, player, console);
}

}  // namespace

ExitStatus run_value(const Request& request, Console& console) {
    std::optional<PlotFile> plot;
    if (request.plot.path) plot.emplace(request);
    Question question = ask(request);
    const StatsReport stats(request, question, console);
    const Valuation valuation = question.value(request.wishes);
    if (request.json) {
        print_json(valuation, request.wishes, console.printer());
        console.print("\n");
    } else {
        print_valuation(valuation, request.wishes.moves, console);
    }
    if (plot) {
        console.flush();
        plot->write(plot::draw_thermograph(valuation.value.thermograph(),
                                           title_of(request, request.games.front())));
        console.note("drew the thermograph in " + quote(*request.plot.path));
    }
    return kAnswered;
}

}  // namespace whowins::apps::cli
