#include <nlohmann/json.hpp>

#include "api/json.hpp"

namespace whowins {
namespace {

Json text_or_null(const GameValue& value) {
    const std::optional<std::string> text = value.text();
    return text ? Json(*text) : Json();
}

Json json_of_wall(const std::vector<WallPoint>& wall) {
    Json corners = Json::array();
    for (const auto& [temperature, value] : wall)
        corners.push_back(Json::array({temperature.text, value.text}));
    return corners;
}

}  // namespace

Json json_of(const Valuation& valuation, bool with_moves) {
    const GameValue& value = valuation.value;
    const Thermograph graph = value.thermograph();
    Json object = {{"value", text_or_null(value)},
                   {"class", std::string(1, value.outcome_class())},
                   {"left_stop", value.left_stop().text},
                   {"right_stop", value.right_stop().text},
                   {"mean", graph.left.back().value.text},
                   {"temperature", graph.left.back().temperature.text},
                   {"birthday", std::to_string(value.birthday())},
                   {"atomic_weight",
                    valuation.atomic_weight ? text_or_null(*valuation.atomic_weight) : Json()},
                   {"brief", value.brief()},
                   {"thermograph",
                    {{"left", json_of_wall(graph.left)}, {"right", json_of_wall(graph.right)}}}};
    if (with_moves) object["moves"] = Json::array();
    for (const ValuedOption& move : valuation.moves) {
        Json& item = object["moves"].emplace_back(Json{{"move", move.name}});
        if (!valuation.games.empty()) item["game"] = move.game + 1;
        item["player"] = move.player;
        item["value"] = text_or_null(move.value);
        item["dominated"] = move.dominated;
        item["reversible"] = move.reversible;
    }
    return object;
}

void print_json(const Valuation& valuation, Wishes wishes, const Print& print) {
    print(json_of(valuation, wishes.moves).dump(-1, ' ', false, Json::error_handler_t::replace));
}

void print_json(const Quotient& quotient, const Print& print) {
    const auto words_of = [&](const std::vector<size_t>& elements) {
        Json words = Json::array();
        for (const size_t element : elements) words.push_back(quotient.elements[element]);
        return words;
    };
    Json object = {{"order", quotient.elements.size()},
                   {"p_portion", quotient.p_portion.size()},
                   {"closed", quotient.period.has_value()}};
    if (quotient.period) {
        object["period"] = *quotient.period;
        object["preperiod"] = quotient.preperiod.value();
    } else {
        object["why_partial"] = quotient.why_partial;
    }
    object["largest"] = quotient.largest;
    object["generators"] = Json::object();
    for (const auto& [name, heap] : quotient.generators) object["generators"][name] = heap;
    object["relations"] = Json::array();
    for (const auto& [word, element] : quotient.relations)
        object["relations"].push_back(Json::array({word, element}));
    object["losses"] = words_of(quotient.p_portion);
    object["heaps"] = words_of(quotient.heaps);
    print(object.dump());
}

}  // namespace whowins
