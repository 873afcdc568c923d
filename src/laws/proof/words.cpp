#include "laws/proof/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "rules/lang/formula_text.hpp"
#include "rules/lang/rules.hpp"

namespace whowins::laws {
namespace {

constexpr size_t kShownWeights = 6;
constexpr size_t kMostSpelledMoves = 4;
constexpr i64 kLongestSpelledMove = 50;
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
        is_at_heart_ = true;
        if (model_.rules->scoring) {
            scores();
        } else if (model_.grundy) {
            values();
        } else {
            outcomes();
        }
        strategy();
        return close();
    }

    Certificate tell(const Automaton& automaton, std::string mona_file) {
        theorem();
        table(automaton);
        made_.words += "\nProof\n";
        domain();
        measure();
        step(model_.grundy ? "For each value, the automaton gives it to exactly those positions "
                             "that have no smaller one, and no move to a position with that value."
                           : "The automaton calls a position a loss exactly if it is not won at "
                             "once, and has no move to one that it calls a loss.");
        more(fmt::format(
            "The moves are linear, so this is a sentence about addition and the automaton. In {} "
            "every such sentence can be decided, and this one is true.{}",
            automaton.numeration,
            claim_.law.expr
                ? " So is the sentence that the automaton and the formula agree at every start."
                : ""));
        const std::string file = fmt::format("{:02}-digits.mona", made_.files.size() + 1);
        made_.files.push_back({file, std::move(mona_file)});
        say(fmt::format(R"({0}: "mona {0}" decides it again, and answers "Formula is valid")",
                        file),
            "   * ");
        return close();
    }

private:
    void table(const Automaton& automaton) {
        made_.words += "\nAutomaton\n";
        std::vector<std::string> weights;
        for (const i64 weight : std::span(automaton.weights).first(kShownWeights))
            weights.push_back(std::to_string(weight));
        say(fmt::format(
            "Write {} greedily with the weights {}, ..., and read the digits of each place "
            "together, from the highest, starting in state 0. The {} is that of the last state. "
            "Digits that are not listed lead to {}.",
            join(automaton.variables, ", "), join(weights, ", "),
            model_.grundy ? "value" : "outcome", model_.grundy ? "the value 0" : "a win"));
        const auto is_dead = [&](i64 state) {
            return automaton.values[state] == 0 &&
                   std::ranges::count(automaton.next[state], state) ==
                       std::ssize(automaton.next[state]);
        };
        for (i64 state = 0; state < std::ssize(automaton.next); ++state) {
            std::vector<std::string> steps;
            for (i64 letter = 0; letter < std::ssize(automaton.next[state]); ++letter) {
                std::string digits;
                for (i64 rest = letter; digits.size() < automaton.variables.size();
                     rest /= automaton.radix)
                    digits.insert(0, std::to_string(rest % automaton.radix));
                if (!is_dead(automaton.next[state][letter]))
                    steps.push_back(fmt::format("{}->{}", digits, automaton.next[state][letter]));
            }
            const i64 value = automaton.values[state];
            if (!is_dead(state))
                say(join(steps, " "), fmt::format("{:>5} {:<4}  ", state,
                                                  model_.grundy ? std::to_string(value)
                                                  : value != 0  ? "loss"
                                                                : "win"));
        }
    }

    Certificate close() {
        made_.words += "\n";
        say("The theorem is about the rules over unbounded integers: it takes no account of "
            "overflow. Each .smt2 file that is named above assumes that its step fails, and a "
            "prover "
            "answers \"unsat\": there is no such case. Check one with \"cvc5 FILE\" or \"z3 "
            "FILE\". "
            "A step that names no file can be read off the rules.");
        return std::move(made_);
    }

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
            if (settled.obligation.name != name || settled.script.empty()) continue;
            const std::string file = fmt::format("{:02}-{}.smt2", made_.files.size() + 1, name);
            made_.files.push_back({file, settled.script});
            say(fmt::format("{} ({}): {}", file, settled.prover, settled.obligation.statement),
                "   * ");
            const std::string reason =
                settled.is_explained ? join(settled.reasons, "; and that ") : "";
            if (!reason.empty()) say(fmt::format("The reason is that {}.", reason), "     ");
            if (is_at_heart_) {
                made_.gist += fmt::format("{}{}{}\n", settled.obligation.statement,
                                          reason.empty() ? "" : ": the reason is that ", reason);
            }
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
        say(fmt::format("At every start that the rules allow{}, {}",
                        given.empty() ? "" : ", with " + join(given, ", "),
                        model_.rules->scoring ? "the score is"
                        : model_.grundy       ? "the Grundy value is"
                                              : "the player to move loses exactly when"));
        made_.words += fmt::format("       {}\n", claim_.law.expr ? formula_text(claim_.law)
                                                  : model_.grundy ? "what the automaton below gives"
                                                                  : "the automaton below says so");
        if (!model_.gives_number()) say("and wins otherwise.");
    }

    void domain() {
        if (is_true(argument_.domain)) {
            step("The domain is every position.");
        } else {
            step("Play stays in the domain");
            display(terms_.brief(argument_.domain));
            more("Every start is in it, and no move leads out.");
        }
        for (const FreeList& free : model_.lists) {
            if (free.whole->type != kIntList)
                more(fmt::format("Here {} is the list of its {}.", free.name,
                                 free.whole->type == kStr ? "letters' codes"
                                                          : "members, in an order that suits us"));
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
        contradictions();
        cite("loss-to-win");
        cite("not-stuck");
        step(
            fmt::format("Take any other position. {} of the strategy below is legal there, and "
                        "leaves the opponent a loss or wins at once. So it is a win.",
                        stuck == Result::Win ? "A player with no move has won. Otherwise some move"
                                             : "Some move"));
        cite("win-to-loss");
    }

    // What cannot be, for each move, if that is short.
    void contradictions() {
        if (model_.options.size() > kMostSpelledMoves || !model_.lists.empty()) return;
        for (size_t i = 0; i < model_.options.size(); ++i) {
            const ModelMove& option = model_.options[i];
            const Sequel& sequel = option.sequels.at(0);
            if (option.sequels.size() > 1 || sequel.parts.empty() || !is_false(sequel.again))
                continue;
            const Term after = terms_.substitute(argument_.law, sequel.parts[0]);
            if (after->size + sequel.when->size > kLongestSpelledMove) continue;
            more(
                fmt::format("For {} to leave a loss, this would have to hold too, which it cannot:",
                            move_text(terms_, model_, {i, {}})));
            display(terms_.brief(terms_.both(sequel.when, after)));
        }
    }

    void scores() {
        step(
            "A move is worth what it scores, less the law's score for the opponent after it. No "
            "move is worth more than the law says.");
        cite("no-better");
        step(
            "Some move of the strategy below is worth just that, unless there is no move and the "
            "law says 0. So the law gives the score.");
        cite("attained");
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
        } else if (model_.rules->scoring) {
            say(count > 1 ? "Play whichever of these is legal, and worth the law's score:"
                          : "Play");
        } else {
            say(count > 1 ? "From a win, play whichever of these is legal, and wins at once or "
                            "leaves the opponent a loss by the law:"
                          : "From a win, play");
        }
        std::vector<std::string> moves;
        for (const Witness& witness : argument_.strategy)
            display(moves.emplace_back(move_text(terms_, model_, witness)));
        if (is_at_heart_)
            made_.gist += fmt::format("the move to play is {}\n", join(moves, " or "));
    }

    TermStore& terms_;
    const Model& model_;
    const Claim& claim_;
    const Argument& argument_;
    Certificate made_;
    int steps_ = 0;
    bool is_at_heart_ = false;  // The steps from here on go into the gist.
};

}  // namespace

Certificate certificate_of(TermStore& terms, const Model& model, const Claim& claim,
                           const Argument& argument) {
    return Narrator(terms, model, claim, argument).tell();
}

Certificate certificate_of(TermStore& terms, const Model& model, const Claim& claim,
                           const Argument& argument, const Automaton& automaton,
                           std::string mona_file) {
    return Narrator(terms, model, claim, argument).tell(automaton, std::move(mona_file));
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
    const auto is_list = [&](const Term& term) {
        return std::ranges::any_of(model.lists, [&](const FreeList& free) {
            return term == free.length || term == free.whole;
        });
    };
    for (const Term& input : as_set_up ? model.inputs : model.params) {
        if (!is_list(input))
            assignment.emplace_back(terms.brief(input),
                                    terms.brief(terms.substitute(input, values)));
    }
    for (const auto& [name, shape] : as_set_up ? decltype(model.shown)() : model.shown) {
        if (!is_list(shape))
            assignment.emplace_back(name, terms.brief(terms.substitute(shape, values)));
    }
    for (const FreeList& free : model.lists) {
        const auto first = point.begin() + free.cells[0]->slot;
        std::vector<i64> numbers(
            first, first + std::clamp<i64>(point[free.length->slot], 0, kCellsOfList));
        const bool is_str = free.whole->type == kStr;
        if (*first == kUnknown || (is_str && !std::ranges::all_of(numbers, [](i64 code) {
                                       return ' ' <= code && code <= '~';
                                   })))
            return {};
        assignment.emplace_back(free.name,
                                show(Value::of_numbers(numbers), is_str ? kStr : kIntList));
    }
    return assignment;
}

}  // namespace whowins::laws
