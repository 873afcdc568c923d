#include <fmt/format.h>
#include <algorithm>

#include "apps/cli/commands.hpp"
#include "apps/cli/count_option.hpp"
#include "apps/cli/line_reader.hpp"
#include "base/text.hpp"
#include "whowins/play.hpp"

namespace whowins::apps::cli {
namespace {

constexpr std::array<std::string_view, 2> kSides = {"first", "second"};
constexpr i64 kMostColumns = 100;

}  // namespace

void PlayRequest::declare(OptionList& options) {
    options.text("--side", "SIDE", "Whether you move first (the default) or second",
                 [this](const std::string& word) {
                     person = static_cast<int>(pick_word(word, kSides, "side"));
                 });
    options.suggest("--side", kSides);
    options.text("--columns", "N", "Show a flat str or list as a board of this width",
                 [this](const std::string& text) {
                     columns = parse_count(text, "--columns", 1, kMostColumns);
                 });
}

ExitStatus run_play(const Request& request, Console& console) {
    if (request.games.front() == "-" ||
        std::ranges::count(request.sum, "-", &NamedGame::game) > 0) {
        throw InputError(
            "'whowins play' reads moves from standard input, so the rules cannot be there",
            "save the rules in a .game file");
    }
    Question question = ask(request);
    const StatsReport stats(request, question, console);
    Dialogue dialogue(question, request.play.person, request.play.columns, console.printer());
    // Waiting for a person is no work, so it shows no progress.
    Limits quiet = request.limits;
    quiet.progress = {};
    quiet.began = {};
    Budget waiting(quiet);
    LineReader reader(waiting);
    for (;;) {
        console.flush();
        const std::optional<std::string> line = reader.next();
        if (!line) return kAnswered;
        if (!reader.is_terminal() && !trim(*line).empty())
            console.print(fmt::format("> {}\n", trim(*line)));
        console.restart_progress(question.statistics().seconds);
        if (!dialogue.hear(*line)) return kAnswered;
    }
}

}  // namespace whowins::apps::cli
