// Games on random graphs, with cycles, turns, extra moves, points and splits. The true claim has to
// get a certificate, and no table of moves may make the checker accept another claim.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <sstream>

#include "support/layers.hpp"
#include "support/property.hpp"
#include "tools/certify/certificates.hpp"

namespace whowins::testing {
namespace {

constexpr int kLastVertex = 5;

enum class Flavour : u8 { Endings, Points, Splits, Plain };

std::string random_effect(Flavour flavour, int from) {
    if (flavour == Flavour::Splits)
        return fmt::format("    split {}, {}\n", pick(0, from - 1), pick(0, from - 1));
    if (flavour == Flavour::Endings && one_in(8))
        return "    " + pick_from({"win", "lose", "draw"}) + "\n";
    const bool may_climb = flavour != Flavour::Points && one_in(4);
    return fmt::format("    at = {}\n{}{}", pick(0, may_climb ? kLastVertex : from - 1),
                       flavour == Flavour::Points ? "    score " + pick_number(-2, 3) + "\n" : "",
                       one_in(8) ? "    again\n" : "");
}

std::string random_graph_rules(Flavour flavour) {
    std::string rules = fmt::format("state at: int = {}\n", kLastVertex);
    if (flavour == Flavour::Endings) {
        rules += pick_from({"", "stuck wins\n", "stuck draws\n"});
        if (one_in(2))
            rules += pick_from({"win", "lose", "draw"}) + " if at == " + pick_number(0, 3) + "\n";
    }
    const bool partizan = one_in(3);
    for (int edges = pick(3, 12); edges > 0; --edges) {
        const int from = kLastVertex - pick(0, kLastVertex - 1);
        rules += fmt::format("move {} if at == {}{}:\n{}", pick_from({"a", "b", "c"}), from,
                             partizan && one_in(2) ? " and turn == " + pick_number(0, 1) : "",
                             random_effect(flavour, from));
    }
    return rules;
}

// Some of its moves or values are changed at random, and it claims something else.
std::string with_a_false_claim(const std::string& certificate, const std::string& truth) {
    std::string claim = truth;
    while (claim == truth) {
        claim = truth.starts_with("score")
                    ? fmt::format("score {}", std::stoi(truth.substr(6)) + 2 * pick(0, 1) - 1)
                : truth == "win" ? pick_from({"loss", "draw"})
                                 : pick_from({"win", truth == "draw" ? "loss" : "draw"});
    }
    std::string text;
    std::istringstream lines(edited(certificate, "claim " + truth, "claim " + claim));
    const bool has_values = certificate.find("\nvalues\n") != std::string::npos;
    for (std::string line; std::getline(lines, line);) {
        const size_t colon = line.find(": ");
        if (line[0] != '|' && colon != std::string::npos && one_in(4))
            line = line.substr(0, colon + 2) +
                   (has_values ? pick_number(0, 2) : pick_from({"a", "b", "c", "a #2"}));
        text += line + "\n";
    }
    return sealed(text);
}

std::string fault_in(const Proof& proof) {
    const std::string truth = proof.verdict.score ? fmt::format("score {}", *proof.verdict.score)
                                                  : std::string(proof.verdict.outcome_name());
    if (verdict_on(proof.text) != truth) return verdict_on(proof.text) + "\n" + proof.text;
    for (int tries = 0; tries < 5; ++tries) {
        const std::string lie = with_a_false_claim(proof.text, truth);
        if (!verdict_on(lie).starts_with("rejected")) return "it accepts\n" + lie;
    }
    return {};
}

TEST(RandomCertificates, OfOneGame) {
    for_all(500, [] {
        const auto flavour = static_cast<Flavour>(pick(0, 3));
        JobOptions options = interpreted();
        options.misere = flavour != Flavour::Points && one_in(4);
        const std::string rules = random_graph_rules(flavour);
        const bool second = rules.find("turn") != std::string::npos && one_in(2);
        return fault_in(prove_answer(rules, second ? Words{"turn=1"} : Words{}, options));
    });
}

TEST(RandomCertificates, OfSums) {
    for_all(300, [] {
        const bool scoring = one_in(4);
        JobOptions options = interpreted();
        options.misere = !scoring && one_in(4);
        std::vector<std::pair<std::string, Words>> games;
        for (int left = pick(2, 3); left > 0; --left) {
            const Flavour flavour = scoring ? Flavour::Points : static_cast<Flavour>(pick(2, 3));
            games.emplace_back(random_graph_rules(flavour), Words{});
        }
        return fault_in(prove_sum(games, options));
    });
}

}  // namespace
}  // namespace whowins::testing
