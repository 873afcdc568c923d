#include "api/json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace whowins {
namespace {

// In a sum, the game that a move is made in follows it. Games are counted from 1.
void add_move(Json& object, const Answer& answer, const std::optional<std::string>& name,
              size_t game) {
    object["move"] = name ? Json(*name) : Json();
    if (!answer.games.empty()) object["game"] = name ? Json(game + 1) : Json();
}

// A list may have millions of items, so each is printed as soon as it is made.
template <class Item, class Describe>
void print_json_list(const Print& print, const char* key, const std::vector<Item>& items,
                     const Describe& describe) {
    print(fmt::format(",\"{}\":[", key));
    for (const Item& item : items)
        print((&item == items.data() ? "" : ",") + describe(item).dump());
    print("]");
}

const char* result_name(Outcome result) {
    return result == Outcome::Win ? "win" : result == Outcome::Loss ? "loss" : "draw";
}

Json json_of_node(const Explanation::Node& node, const Answer& answer) {
    Json item = {{"position", node.position}, {"player", node.player}};
    add_verdict(item, node.verdict);
    item["over"] = node.result != Outcome::None;
    item["complete"] = node.is_whole;
    item["moves"] = Json::array();
    for (const Explanation::Edge& edge : node.edges) {
        Json& move = item["moves"].emplace_back();
        add_move(move, answer, edge.name, edge.game);
        if (answer.verdict.score) move["points"] = edge.points;
        move["to"] = edge.to ? Json(*edge.to) : Json();
        if (!edge.to) move["outcome"] = result_name(edge.result);
    }
    return item;
}

// Numbers, and lists of them, are written in JSON as in the rules.
Json json_of_text(const std::string& value) {
    const Json parsed = Json::parse(value, nullptr, false);
    return parsed.is_discarded() || parsed.is_object() ? Json(value) : parsed;
}

}  // namespace

std::string line_of(const Json& message) {
    return message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

void add_verdict(Json& object, const Verdict& verdict) {
    object["outcome"] = verdict.outcome_name();
    if (verdict.score) object["score"] = *verdict.score;
    if (verdict.grundy) object["grundy"] = *verdict.grundy;
}

Json json_of(const Answer& answer) {
    Json object;
    add_verdict(object, answer.verdict);
    add_move(object, answer, answer.move, answer.game);
    object["method"] = answer.method.name();
    object["native"] = answer.method.native;
    if (!answer.law.empty()) object["law"] = answer.law;
    if (!answer.is_proved) object["proved"] = false;
    return object;
}

void print_json(const Answer& answer, Wishes wishes, const std::optional<Explanation>& strategy,
                const Print& print) {
    Json object = json_of(answer);
    if (wishes.distance) object["distance"] = answer.distance ? Json(*answer.distance) : Json();
    if (wishes.line) object["line_repeats"] = answer.line_repeats;
    const std::string head = object.dump();
    print(std::string_view(head).substr(0, head.size() - 1));
    if (wishes.moves) {
        print_json_list(print, "moves", answer.moves, [&](const ValuedMove& move) {
            Json item;
            add_move(item, answer, move.name, move.game);
            add_verdict(item, move.verdict);
            if (wishes.distance) item["distance"] = move.distance ? Json(*move.distance) : Json();
            return item;
        });
    }
    if (wishes.line) {
        print_json_list(print, "line", answer.line, [&](const PlayedMove& move) {
            Json item = {{"player", answer.turn ^ move.player}};
            add_move(item, answer, move.name, move.game);
            if (answer.verdict.score) item["points"] = move.points;
            item["position"] = move.position.empty() ? Json() : Json(move.position);
            return item;
        });
    }
    if (strategy) {
        print_json_list(print, "explanation", strategy->nodes,
                        [&](const Explanation::Node& node) { return json_of_node(node, answer); });
    }
    print("}");
}

Json json_of(const Finding& finding) {
    Json object = {{"status", status_name(finding.status)}};
    if (!finding.law.empty()) object["law"] = finding.law;
    if (!finding.draws.empty()) object["draws"] = finding.draws;
    if (const std::optional<Automaton>& automaton = finding.automaton) {
        object["automaton"] = {{"numeration", automaton->numeration},
                               {"weights", automaton->weights},
                               {"radix", automaton->radix},
                               {"variables", automaton->variables},
                               {"next", automaton->next},
                               {"values", automaton->values}};
    }
    if (finding.period) object["period"] = *finding.period;
    if (finding.preperiod) object["preperiod"] = *finding.preperiod;
    if (!finding.exceptions.empty()) object["exceptions"] = finding.exceptions;
    if (finding.status == LawStatus::Refuted) object["counterexample"] = Json::object();
    for (const auto& [name, value] : finding.counterexample)
        object["counterexample"][name] = json_of_text(value);
    object["statement"] = finding.statement;
    object["basis"] = finding.basis;
    return object;
}

void print_json(const Finding& finding, const Print& print) {
    print(json_of(finding).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace whowins
