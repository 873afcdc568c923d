#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "base/text.hpp"
#include "whowins/text.hpp"

namespace whowins::apps::cli {
namespace {

std::string headline(const Answer& answer) {
    const Verdict& verdict = answer.verdict;
    if (verdict.outcome == 0) return "The game is a draw.";
    return fmt::format("{} {}{}.",
                       answer.partizan
                           ? fmt::format("The {} player is to move, and", player_name(answer.turn))
                           : "The player to move",
                       verdict.outcome > 0 ? "wins" : "loses",
                       verdict.score ? " by " + counted(std::abs(*verdict.score), "point") : "");
}

std::string best_move(const Answer& answer) {
    if (!answer.is_proved) return "not known";
    if (!answer.move)
        return answer.is_over ? "none, the game is over" : "none, there is no legal move";
    return move_text(answer, *answer.move, answer.game) +
           (answer.games.empty() ? "" : " (" + answer.games[answer.game] + ")") +
           (answer.verdict.outcome < 0 && !answer.verdict.score ? ", though every move loses" : "");
}

void print_moves(const Answer& answer, Console& console) {
    console.print("\nEach move, for the player who makes it:\n");
    size_t width = 0;
    for (const ValuedMove& move : answer.moves)
        width = std::max(width, move_text(answer, move.name, move.game).size());
    for (const auto& [name, verdict, game, distance] : answer.moves) {
        console.print(fmt::format(
            "  {:{}}  {}{}{}{}\n", move_text(answer, name, game), width, verdict.outcome_name(),
            distance ? fmt::format(" in {}", *distance) : "",
            verdict.score ? fmt::format(", score {}", *verdict.score) : "",
            verdict.grundy ? fmt::format(", leaves Grundy value {}", *verdict.grundy) : ""));
    }
}

void print_text(const Answer& answer, Console& console) {
    console.print((answer.is_proved ? "" : "UNPROVED: ") + headline(answer) + "\n");
    if (answer.verdict.grundy)
        console.print(fmt::format("Grundy value: {}\n", *answer.verdict.grundy));
    if (answer.distance)
        console.print(fmt::format("Distance: the game ends after {}, of both players together\n",
                                  counted(*answer.distance, "move")));
    console.print(
        fmt::format("Best move: {}\nMethod: {}\n", best_move(answer), answer.method.description()));
    if (!answer.law.empty()) console.print("Law: " + answer.law + "\n");
    if (!answer.moves.empty()) print_moves(answer, console);
    if (!answer.line.empty()) console.print(line_text(answer));
}

ExitStatus answer_cases(const Request& request, Console& console) {
    const Wishes& wishes = request.wishes;
    if (request.json || wishes.moves || wishes.line || wishes.distance || wishes.conjecture ||
        request.explain.in_words || request.explain.tree_path || request.certificate.path)
        throw InputError(
            "--read prints only what a judge wants",
            "for moves, JSON, a strategy or a certificate, give one case as name=value");
    if (request.cases_file == "-" && request.games.front() == "-")
        throw InputError("the rules and the cases cannot both come from standard input",
                         "put one of them into a file");
    Question question = ask(request);
    const StatsReport stats(request, question, console);
    question.answer_cases(*request.cases_file, request.judge.format(), console.printer());
    return kAnswered;
}

}  // namespace

ExitStatus run_solve(const Request& request, Console& console) {
    if (request.cases_file) return answer_cases(request, console);
    if (request.judge.is_given())
        throw InputError("a judge's format is given, but no file in that format",
                         "add --read FILE, or --read - for standard input");
    if (request.wishes.conjecture &&
        (request.explain.in_words || request.explain.tree_path || request.certificate.path))
        throw InputError("a conjecture has no strategy and no certificate",
                         "leave --conjecture out");
    check_explain_request(request);
    check_certificate_request(request);
    Question question = ask(request);
    StatsReport stats(request, question, console);
    const Answer answer = question.solve(request.wishes);
    stats.add_method(answer.method);
    if (!request.json) print_text(answer, console);
    const std::optional<Explanation> strategy = explain_answer(request, question, answer, console);
    if (request.json) {
        print_json(answer, request.wishes, strategy, console.printer());
        console.print("\n");
    } else if (strategy) {
        console.print("\n" + strategy->text());
    }
    write_certificate(request, question, answer, console);
    return kAnswered;
}

}  // namespace whowins::apps::cli
