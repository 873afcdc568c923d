#include <fmt/core.h>

#include "api/workings.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/count_option.hpp"
#include "apps/cli/line_reader.hpp"
#include "base/text.hpp"
#include "tools/play/dialogue.hpp"
#include "tools/play/open_game.hpp"

namespace whowins::cli {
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
    if (request.games.front() == "-") {
        throw InputError(
            "'whowins play' reads moves from standard input, so the rules cannot be there",
            "save the rules in a .game file");
    }
    Question question = ask(request);
    Job& job = question.workings().job();
    const Inputs& inputs = question.workings().inputs();
    StatsReport stats(request, question, console);
    play::OpenGame game(job, inputs);
    // A game that is too large should say so before the person has made a move.
    game.analyst().verdict(game.analyst().start());
    play::Dialogue dialogue(job.rules(), game.analyst(), request.play.person, request.play.columns,
                            [&](std::string_view text) { console.print(text); });
    dialogue.begin();

    // Waiting for a person is no work, so it shows no progress.
    Limits quiet = request.limits;
    quiet.progress = {};
    quiet.began = {};
    Budget waiting(quiet);
    play::LineReader reader(waiting);
    for (;;) {
        console.flush();
        const std::optional<std::string> line = reader.next();
        if (!line) return kAnswered;
        if (!reader.is_terminal() && !trim(*line).empty())
            console.print(fmt::format("> {}\n", trim(*line)));
        console.restart_progress(question.workings().budget().seconds());
        if (!dialogue.hear(*line)) return kAnswered;
    }
}

}  // namespace whowins::cli
