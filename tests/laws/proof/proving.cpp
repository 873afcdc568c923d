#include "laws/proof/proving.hpp"

#include <algorithm>

#include "analysis/algebra/trees.hpp"
#include "base/text.hpp"
#include "random/judge.hpp"
#include "rules/eval/setup.hpp"
#include "rules/lang/rules.hpp"
#include "support/layers.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace whowins::testing {
namespace {

Value value_at(const Formula& formula, const Setup& setup, Meter& meter) {
    Evaluator evaluator(formula.program, setup.constants(), meter);
    evaluator.look_at(setup.start());
    return evaluator.value(*formula.expr);
}

// The names of the legal moves that the strategy gives, to leave `target`.
std::vector<std::string> advice(const Program& rules, const Setup& setup, const Proof& proof,
                                i64 target, Meter& meter) {
    Interpreter interpreter(rules, setup.constants(), meter);
    std::vector<std::string> names;
    for (const Recipe& recipe : proof.strategy) {
        std::vector<Value> choices;
        try {
            for (const ExprPtr& choice : recipe.choices)
                choices.push_back(value_at(
                    formula_over(rules, substituted(choice, *proof.target, make_int(target))),
                    setup, meter));
        } catch (const PlayError&) {
            continue;
        }
        interpreter.one_move(setup.start(), recipe.move, choices, [&](const Step&) {
            names.push_back(interpreter.move_name());
            return true;
        });
    }
    return names;
}

}  // namespace

Proof attempt(const Attempt& what, const Limits& limits) {
    const Program rules = read_rules("test.game", what.rules);
    Budget budget(limits);
    return prove({&rules, read_inputs(rules, what.inputs, false, budget).fixed,
                  read_formula(rules, "law", what.law), what.grundy},
                 what.seconds, budget);
}

std::string test_game(const std::string& name) {
    return read_text(project_root() + "/tests/games/" + name + ".game");
}

std::string fault_at(const Attempt& what, const Proof& proof,
                     const std::vector<std::string>& start) {
    const Program rules = read_rules("test.game", what.rules);
    Budget budget;
    Meter meter(budget);
    Setup setup(rules, meter);
    for (const auto& words : {what.inputs, start}) {
        for (const FixedInput& input : read_inputs(rules, words, false, budget).fixed)
            setup.set(input.input, input.value);
    }
    if (setup.settle([](const ExprPtr&) { return false; }) != nullptr) return {};
    const std::string where = " at " + join(start, " ") + " for " + what.law + " in\n" + what.rules;
    const Judge judge(rules, setup.constants(), setup.start(), what.grundy);
    if (judge.is_too_large()) return "play does not end soon" + where;
    const std::optional<Verdict> truth = judge.verdict();
    if (!truth) return "there is an error" + where;
    const i64 said = value_at(read_formula(rules, "law", what.law), setup, meter).number();
    if (truth->number() != (what.grundy || rules.scoring ? said : said != 0 ? -1 : 1))
        return "the law is false" + where;

    const auto moves = judge.moves();
    const i64 targets = what.grundy                                               ? said
                        : (rules.scoring || truth->outcome > 0) && !moves.empty() ? 1
                                                                                  : 0;
    for (i64 target = 0; target < targets; ++target) {
        const std::vector<std::string> names = advice(rules, setup, proof, target, meter);
        const bool works = std::any_of(moves.begin(), moves.end(), [&](const auto& move) {
            return std::count(names.begin(), names.end(), move.first) > 0 &&
                   move.second.value().number() == (what.grundy ? target : truth->number());
        });
        if (!works) return "the strategy fails" + where;
    }
    return {};
}

}  // namespace whowins::testing
