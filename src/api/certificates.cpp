#include "whowins/certificates.hpp"
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "api/json.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "solve/solver.hpp"
#include "verify/verify.hpp"
#include "whowins/catalog.hpp"

namespace whowins {

using namespace tools;
namespace {

// A certificate may call its rules anything, so only their text tells a built-in game.
std::optional<std::string> built_in_name(const verify::StatedGame& game) {
    for (const CatalogEntry& entry : catalog()) {
        if (trim(entry.text) == trim(game.rules)) return entry.name;
    }
    return {};
}

// It comes from a stranger, and may be long or hold control characters.
std::string for_terminal(std::string_view text) {
    const std::string quoted = quote(text);
    return quoted.substr(1, quoted.size() - 2);
}

Verdict claimed_verdict(const verify::ClaimedValue& claim) {
    return make_verdict(claim.value, claim.goal, claim.goal == Goal::Grundy);
}

std::string verified_sentence(const verify::Verified& verified) {
    const Verdict verdict = claimed_verdict(verified.heading.claim);
    if (verdict.outcome == 0) return "the game is a draw";

    return fmt::format(
        "{} {}{}{}",
        verified.partizan
            ? fmt::format("the {} player is to move, and", player_name(verified.heading.turn))
            : "the player to move",
        verdict.outcome > 0 ? "wins" : "loses",
        verdict.score ? fmt::format(", with a score of {}", *verdict.score) : "",
        verdict.grundy ? fmt::format(", and the Grundy value is {}", *verdict.grundy) : "");
}

std::string verified_text(const verify::Verified& verified) {
    const verify::Heading& heading = verified.heading;
    std::string text = fmt::format("Verified: {}.\n", verified_sentence(verified));
    for (const verify::StatedGame& game : heading.games) {
        const std::optional<std::string> name = built_in_name(game);
        std::vector<std::string> inputs;
        inputs.reserve(game.inputs.size());
        for (const auto& [input, value] : game.inputs)
            inputs.push_back(input + "=" + for_terminal(value));
        text += fmt::format(
            "Game{}: {}\nInputs: {}\n",
            heading.games.size() > 1
                ? fmt::format(" {} of the sum", &game - heading.games.data() + 1)
                : "",
            name ? *name + ", as built in"
                 : quote(game.name) + ", by the rules in the certificate, which are not built in",
            inputs.empty() ? "none" : join(inputs, " "));
    }
    if (heading.misere) text += "Play: misère\n";
    text += "Start: " + for_terminal(verified.start) + "\n";
    if (!verified.first_move.empty())
        text += "Best move: " + for_terminal(verified.first_move) + "\n";
    return text + fmt::format("Checked: {} {}, by the plain interpreter\n",
                              heading.by_values ? "the Grundy values of" : "a strategy over",
                              counted(verified.positions, "position"));
}

std::string verified_json(const verify::Verified& verified) {
    const verify::Heading& heading = verified.heading;
    const Verdict verdict = claimed_verdict(heading.claim);
    Json object = {{"verified", true}, {"outcome", verdict.outcome_name()}};
    if (verdict.score) object["score"] = *verdict.score;
    if (verdict.grundy) object["grundy"] = *verdict.grundy;
    object["move"] = verified.first_move.empty() ? Json() : Json(verified.first_move);
    for (const verify::StatedGame& game : heading.games) {
        const std::optional<std::string> name = built_in_name(game);
        Json& item = object["games"].emplace_back(Json{{"name", name.value_or(game.name)},
                                                       {"built_in", name.has_value()},
                                                       {"inputs", Json::object()},
                                                       {"rules", game.rules}});
        for (const auto& [input, value] : game.inputs) item["inputs"][input] = value;
    }
    object["misere"] = heading.misere;
    if (verified.partizan) object["turn"] = heading.turn;
    object["proof"] = heading.by_values ? "values" : "strategy";
    object["positions"] = verified.positions;
    return line_of(object);
}

}  // namespace

Verification verify_certificate(std::string_view bytes, const Limits& limits) {
    Budget budget(limits);
    Meter meter(budget);
    try {
        const verify::Verified verified =
            budget.guard([&] { return verify::verify_certificate(bytes, meter); });
        return {claimed_verdict(verified.heading.claim), verified_text(verified),
                verified_json(verified)};
    } catch (const verify::Rejected& error) {
        return {{}, error.report(), line_of({{"verified", false}, {"cause", error.what()}})};
    }
}

Verification verify_certificate_file(const std::string& path, const Limits& limits) {
    Budget budget(limits);
    return verify_certificate(view_of(read_file(path, verify::kMaxCertificateBytes, budget)),
                              limits);
}

}  // namespace whowins
