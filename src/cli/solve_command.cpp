#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "catalog/catalog.hpp"
#include "cli/commands.hpp"
#include "cli/explain_report.hpp"
#include "cli/line_text.hpp"
#include "law/answer.hpp"
#include "play/open_game.hpp"
#include "solve/sum.hpp"

namespace whowins::cli {
namespace {

using Json = nlohmann::ordered_json;

void add_verdict(Json& object, const Verdict& verdict) {
    object["outcome"] = verdict.outcome_name();
    if (verdict.score) object["score"] = *verdict.score;
    if (verdict.grundy) object["grundy"] = *verdict.grundy;
}

// In a sum, the game that a move is made in follows it. Games are counted from 1.
void add_move(Json& object, const Answer& answer, const std::optional<std::string>& name,
              size_t game) {
    object["move"] = name ? Json(*name) : Json();
    if (!answer.games.empty()) object["game"] = name ? Json(game + 1) : Json();
}

// A list may have millions of items, so each is printed as soon as it is made.
template <class Item, class Describe>
void print_json_list(Console& console, const char* key, const std::vector<Item>& items,
                     const Describe& describe) {
    console.print(fmt::format(",\"{}\":[", key));
    for (const Item& item : items)
        console.print((&item == items.data() ? "" : ",") + describe(item).dump());
    console.print("]");
}

const char* result_name(Result result) {
    return result == Result::Win ? "win" : result == Result::Loss ? "loss" : "draw";
}

Json json_of(const play::Strategy::Node& node, const Answer& answer) {
    Json item = {{"position", node.position}, {"player", node.player}};
    add_verdict(item, node.verdict);
    item["over"] = node.result != Result::Continue;
    item["complete"] = node.is_whole;
    item["moves"] = Json::array();
    for (const play::Strategy::Edge& edge : node.edges) {
        Json& move = item["moves"].emplace_back();
        add_move(move, answer, edge.name, edge.game);
        if (answer.verdict.score) move["points"] = edge.points;
        move["to"] = edge.to ? Json(*edge.to) : Json();
        if (!edge.to) move["outcome"] = result_name(edge.result);
    }
    return item;
}

void print_json(const Answer& answer, Wishes wishes, const std::optional<play::Strategy>& strategy,
                Console& console) {
    Json object;
    add_verdict(object, answer.verdict);
    add_move(object, answer, answer.move, answer.game);
    object["method"] = answer.method.name();
    object["native"] = answer.method.native;
    if (!answer.law.empty()) object["law"] = answer.law;
    if (!answer.relies_on.empty()) object["relies_on"] = answer.relies_on;
    if (wishes.line) object["line_repeats"] = answer.line_repeats;
    const std::string head = object.dump();
    console.print(std::string_view(head).substr(0, head.size() - 1));
    if (wishes.moves) {
        print_json_list(console, "moves", answer.moves, [&](const ValuedMove& move) {
            Json item;
            add_move(item, answer, move.name, move.game);
            add_verdict(item, move.verdict);
            return item;
        });
    }
    if (wishes.line) {
        print_json_list(console, "line", answer.line, [&](const PlayedMove& move) {
            Json item = {{"player", answer.turn ^ move.player}};
            add_move(item, answer, move.name, move.game);
            if (answer.verdict.score) item["points"] = move.points;
            item["position"] = move.position.empty() ? Json() : Json(move.position);
            return item;
        });
    }
    if (strategy) {
        print_json_list(console, "explanation", strategy->nodes,
                        [&](const play::Strategy::Node& node) { return json_of(node, answer); });
    }
    console.print("}\n");
}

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
    if (!answer.move)
        return answer.is_over ? "none, the game is over" : "none, there is no legal move";
    return move_text(answer, *answer.move, answer.game) +
           (answer.games.empty() ? "" : " (" + answer.games[answer.game] + ")") +
           (answer.verdict.outcome < 0 && !answer.verdict.score ? ", though every move loses" : "");
}

void print_moves(const Answer& answer, Console& console) {
    console.print("\nEach move, for the player who makes it:\n");
    const size_t width = widest_name(answer, answer.moves);
    for (const auto& [name, verdict, game] : answer.moves) {
        console.print(fmt::format(
            "  {:{}}  {}{}{}\n", move_text(answer, name, game), width, verdict.outcome_name(),
            verdict.score ? fmt::format(", score {}", *verdict.score) : "",
            verdict.grundy ? fmt::format(", leaves Grundy value {}", *verdict.grundy) : ""));
    }
}

void print_text(const Answer& answer, Console& console) {
    console.print(headline(answer) + "\n");
    if (answer.verdict.grundy)
        console.print(fmt::format("Grundy value: {}\n", *answer.verdict.grundy));
    console.print(
        fmt::format("Best move: {}\nMethod: {}\n", best_move(answer), answer.method.description()));
    if (!answer.law.empty()) console.print("Law: " + answer.law + "\n");
    for (const std::string& symmetry : answer.relies_on) {
        console.print(
            fmt::format("The answer relies on the declared symmetry {}, tested on small positions, "
                        "not proved.\n",
                        quote(symmetry)));
    }
    if (!answer.moves.empty()) print_moves(answer, console);
    if (!answer.line.empty()) print_line(answer, false, console);
}

// `open` sets the game up again, for the many questions that a strategy asks.
void report(const Answer& answer, const Request& request, StatsReport& stats, Console& console,
            FunctionRef<play::OpenGame()> open) {
    stats.add_method(answer.method);
    if (!request.json) print_text(answer, console);
    const ExplainRequest& explain = request.explain;
    std::optional<play::Strategy> strategy;
    if (explain.in_words || explain.tree_path) {
        play::OpenGame game = open();
        Analyst& analyst = game.analyst();
        if (explain.tree_path) write_tree(explain, analyst, answer, console);
        analyst.show_boards_as_rows(!request.json);
        if (explain.in_words) strategy = find_explanation(explain, analyst, answer);
    }
    if (request.json) {
        print_json(answer, request.wishes, strategy, console);
    } else if (strategy) {
        console.print("\n" + strategy_text(*strategy));
    }
}

// A game that is named twice is read once, which standard input needs.
std::vector<Summand> load_games(const std::vector<Term>& terms, Budget& budget) {
    std::map<std::string, size_t> first_use;
    std::vector<Summand> games;
    for (const auto& [game, inputs] : terms) {
        const auto [use, is_first] = first_use.try_emplace(game, games.size());
        games.push_back({is_first ? load_game(game, budget) : games[use->second].rules, inputs});
    }
    return games;
}

}  // namespace

ExitStatus run_solve(const Request& request, Budget& budget, Console& console) {
    check(request.explain);
    if (!request.sum.empty()) {
        Sum sum(load_games(request.sum, budget), request.options, budget);
        StatsReport stats(request, sum, budget, console);
        report(sum.solve(request.wishes), request, stats, console,
               [&] { return play::OpenGame(sum); });
        return kAnswered;
    }
    Job job(load_game(request.games.front(), budget), request.options, budget);
    const Inputs inputs =
        read_inputs(job.program(), request.inputs, false, budget, request.options.notify);
    StatsReport stats(request, job, budget, console);
    report(solve_with_laws(job, inputs, request.wishes), request, stats, console,
           [&] { return play::OpenGame(job, inputs); });
    return kAnswered;
}

}  // namespace whowins::cli
