#include "laws/proof/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "rules/lang/formula_text.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kWidth = 88;
constexpr size_t kShownCharacters = 60;

std::string wrapped(const std::string& words, const std::string& lead) {
    std::istringstream stream(words);
    std::string text = lead;
    size_t column = lead.size();
    for (std::string word; stream >> word; column += word.size()) {
        if (column > lead.size()) {
            const bool fits = column + 1 + word.size() <= kWidth;
            text += fits ? " " : "\n" + std::string(lead.size(), ' ');
            column = fits ? column + 1 : lead.size();
        }
        text += word;
    }
    return text + "\n";
}

class Narrator {
public:
    Narrator(TermStore& terms, const Model& model, const Claim& claim, const Argument& argument)
        : terms_(terms), model_(model), claim_(claim), argument_(argument) {}

    Certificate tell() {
        theorem();
        made_.words += "\nProof\n";
        domain();
        measure();
        if (model_.grundy) {
            values();
        } else {
            outcomes();
        }
        strategy();
        made_.words += "\n";
        say("The theorem is about the rules over unbounded integers: it takes no account of "
            "overflow. Each file that is named above assumes that its step fails, and a prover "
            "answers \"unsat\": there is no such case. Check one with \"cvc5 FILE\" or \"z3 "
            "FILE\". "
            "A step that names no file can be read off the rules.");
        return std::move(made_);
    }

private:
    void say(const std::string& words, const std::string& lead = "") {
        made_.words += wrapped(words, lead);
    }
    void display(const std::string& formula) { made_.words += "       " + formula + "\n"; }
    void step(const std::string& words) {
        made_.words += steps_ == 0 ? "" : "\n";
        say(words, fmt::format("{}. ", ++steps_));
    }
    void more(const std::string& words) { say(words, "   "); }

    // The files of the obligations with this name.
    void cite(std::string_view name) {
        for (const Settled& settled : argument_.steps) {
            if (settled.name != name || settled.script.empty()) continue;
            const std::string file = fmt::format("{:02}-{}.smt2", made_.files.size() + 1, name);
            made_.files.push_back({file, settled.script});
            say(fmt::format("{} ({}): {}", file, settled.prover, settled.statement), "   * ");
        }
    }

    void theorem() {
        std::vector<std::string> given;
        given.reserve(claim_.fixed.size());
        for (const auto& [input, value] : claim_.fixed) {
            given.push_back(input != nullptr
                                ? input->name + " = " +
                                      show(value, input->target->type, kShownCharacters)
                                : fmt::format("turn = {}", value.number()));
        }
        made_.words += "Theorem\n";
        say(fmt::format(
            "At every start that the rules allow{}, {}",
            given.empty() ? "" : ", with " + join(given, ", "),
            model_.grundy ? "the Grundy value is" : "the player to move loses exactly when"));
        made_.words += fmt::format("       {}\n", formula_text(claim_.law));
        if (!model_.grundy) say("and wins otherwise.");
    }

    void domain() {
        if (is_true(argument_.domain)) {
            step("The domain is every position.");
        } else {
            step("Play stays in the domain");
            display(terms_.brief(argument_.domain));
            more("Every start is in it, and no move leads out.");
        }
        std::vector<std::string> example;
        for (const auto& [name, value] :
             assignment_of(terms_, model_, argument_.example).value_or(Assignment()))
            example.push_back(fmt::format("{} = {}", name, value));
        more(fmt::format("{}Nothing in the domain raises an error.",
                         example.empty() ? "" : "One start is " + join(example, ", ") + ". "));
        cite("starts");
        cite("closed");
        cite("no-errors");
        if (argument_.law == model_.law.value) return;
        step("Play goes beyond the starts, so we prove more: throughout the domain, the law is");
        display(terms_.brief(argument_.law));
        more("At a start this says the same as the theorem.");
        cite("agreement");
    }

    void measure() {
        std::vector<std::string> ranks;
        for (const Term& rank : argument_.measure) ranks.push_back(terms_.brief(rank));
        const char* parts = model_.rules->splits ? ", in each part that it leaves," : "";
        if (ranks.empty()) {
            step("Play ends: no move leads to another position.");
        } else if (ranks.size() == 1) {
            step(fmt::format(
                "Play ends. Every move that does not end the game lowers{} the measure", parts));
            display(ranks[0]);
            more("and there is such a move only where the measure is at least 0.");
        } else {
            step(fmt::format("Play ends. Every move that does not end the game lowers{} one of",
                             parts));
            display(join(ranks, ",  "));
            more("that was at least 0, and raises none before it in this list.");
        }
        more("So we may use induction, and take the law as true after every move.");
        cite("ends");
    }

    void outcomes() {
        const Result stuck = model_.rules->stuck;
        if (!is_true(model_.open)) {
            step("Where a 'win if' or 'lose if' line ends the game, the law names that result.");
            cite("endings");
        }
        step(fmt::format(
            "Take a position that the law calls a loss. Every move from it leaves the opponent a "
            "win, or loses at once. {} So it is a loss.",
            stuck == Result::Loss ? "A player with no move loses too."
                                  : "And there is a move, so the player is not stuck."));
        cite("loss-to-win");
        cite("not-stuck");
        step(
            fmt::format("Take any other position. {} of the strategy below is legal there, and "
                        "leaves the opponent a loss or wins at once. So it is a win.",
                        stuck == Result::Win ? "A player with no move has won. Otherwise some move"
                                             : "Some move"));
        cite("win-to-loss");
    }

    void values() {
        step(
            "The law's value is never negative, and is 0 wherever a 'lose if' line ends the game.");
        cite("endings");
        step(
            model_.rules->splits
                ? "No move keeps the value. A move that splits leaves the xor of the values of its "
                  "parts, by the Sprague-Grundy theorem."
                : "No move keeps the value.");
        cite("value-changes");
        step(
            "Every smaller value, down to 0, is left by some move of the strategy below. So the "
            "law's value is the least that no move leaves, which is the Grundy value.");
        cite("smaller-values");
    }

    void strategy() {
        made_.words += "\nStrategy\n";
        const size_t count = argument_.strategy.size();
        if (count == 0) {
            say("None is needed: no position calls for a winning move.");
            return;
        }
        const std::string target = terms_.brief(model_.target);
        if (model_.grundy) {
            say(fmt::format("To leave the smaller value '{}' (0, to win), play{}", target,
                            count > 1 ? " whichever of these is legal and leaves it:" : ""));
        } else {
            say(count > 1 ? "From a win, play whichever of these is legal, and wins at once or "
                            "leaves the opponent a loss by the law:"
                          : "From a win, play");
        }
        for (const Witness& witness : argument_.strategy)
            display(move_text(terms_, model_, witness));
    }

    TermStore& terms_;
    const Model& model_;
    const Claim& claim_;
    const Argument& argument_;
    Certificate made_;
    int steps_ = 0;
};

}  // namespace

Certificate certificate_of(TermStore& terms, const Model& model, const Claim& claim,
                           const Argument& argument) {
    return Narrator(terms, model, claim, argument).tell();
}

std::optional<Assignment> assignment_of(TermStore& terms, const Model& model,
                                        const Valuation& point) {
    Bindings values;
    for (const Term& variable : model.variables()) {
        if (point[variable->slot] == kUnknown) return {};
        values[variable->slot] = terms.number(point[variable->slot]);
    }
    const auto is_initial = [&](const auto& initial) {
        return is_true(terms.substitute(terms.equal(initial.first, initial.second), values));
    };
    const bool as_set_up = std::all_of(model.initial.begin(), model.initial.end(), is_initial);
    Assignment assignment;
    for (const Term& input : as_set_up ? model.inputs : model.params)
        assignment.emplace_back(terms.brief(input), terms.brief(terms.substitute(input, values)));
    if (as_set_up) return assignment;
    for (const auto& [name, shape] : model.shown)
        assignment.emplace_back(name, terms.brief(terms.substitute(shape, values)));
    return assignment;
}

}  // namespace whowins::laws
