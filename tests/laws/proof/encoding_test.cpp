// The terms, the facts and the scripts against the interpreter.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "analysis/unproved.hpp"
#include "laws/proof/facts.hpp"
#include "laws/proof/model.hpp"
#include "laws/proof/provers.hpp"
#include "laws/proof/smt.hpp"
#include "random/random_code.hpp"
#include "rules/eval/interpreter.hpp"
#include "rules/lang/formula_text.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {

using namespace laws;
namespace {

constexpr const char* kTwoNumbers = "state a: int\nstate b: int\n";
constexpr const char* kAnyMove = "move never if false: a = b\n";

// Forms, with `$` for each smaller number, `?` for each condition and `@` for a loop's variable.
// The provers know the value of the first kind exactly.
std::string exact_form() {
    return pick_from({"($ + $)",
                      "($ - $)",
                      "($ * $)",
                      "($ // $)",
                      "($ % $)",
                      "($ // 3)",
                      "($ % -4)",
                      "(-$)",
                      "(~$)",
                      "abs($)",
                      "min($, $)",
                      "max($, $)",
                      "($ if ? else $)",
                      "($ >> 1)",
                      "($ << 2)",
                      "($ & 3)",
                      "(? + $)",
                      "($ ** 2)",
                      "isqrt($)",
                      "[$, $][$ % 3]",
                      "sum(@ for @ in [$, $] if @ > $)",
                      "sorted([$, $, $])[1]",
                      "min([@ for @ in [$, $] if ?], default=$)"});
}

std::string loose_form() {
    return pick_from(
        {"(($) ^ ($))", "(($) ^ ($) ^ ($))", "($ & $)", "($ | $)", "gcd($, $)", "popcount($)",
         "bit_length($)", "(2 ** $)", "($ ** $)", "($ >> $)", "($ % 6)",
         "(bit_length(a & -a) + bit_length((a - b) & -(a - b)) + a % b + 2 ** (b % 4))",
         "(bit_length(a & -a) - bit_length(b & -b))", "((a - b) % (a + 2) + (b - a) % (a + 2))",
         "(a & (a - 1))", "(popcount(a) + popcount(b) + popcount(a - b) + a % b)",
         "(popcount(a) + a // (a & -a))", "(is_prime($) + 0)", "((-3) ** $ % 5)"});
}

std::string condition_form() {
    return pick_from({"($ < $)", "($ == $)", "($ <= $ <= $)", "(? and ?)", "(? or not ?)",
                      "((?) ^ (?))", "($ in $..$)", "($ in {$, $})", "($ in divisors($ % 50))",
                      "($ in range($, $, $))", "(a * a - a * b < b * b)",
                      "(max(a, b) * $ <= abs(a - b) * $)", "(2 * a * a == b * b)",
                      "(a * a == 4 * b * b)", "($ < (($) ^ ($)))",
                      "($ in {@ for @ in $ % 5..$ % 30 if @ % 3 == 1} - {$})"});
}

std::string random_number(int depth, bool exact);

std::string filled(const std::string& form, int depth, bool exact) {
    std::string text;
    for (const char c : form) {
        if (c == '@') {
            text += fmt::format("x{}_{}", depth + 1, form.size());
        } else if (c == '$') {
            text += random_number(pick(0, std::max(depth - 1, 0)), exact);
        } else if (c == '?') {
            const std::string test = depth > 0 ? condition_form() : "(a < b)";
            text += filled(exact && test.find("($) ^") != std::string::npos ? "(a < b)" : test,
                           depth - 1, exact);
        } else {
            text += c;
        }
    }
    return text;
}

std::string random_number(int depth, bool exact) {
    if (depth == 0) return pick_from({"a", "b", "a", "b", "0", "1", "2", "(-3)", "5"});
    return filled(!exact && one_in(2) ? loose_form() : exact_form(), depth, exact);
}

// A formula over two numbers, both as a term and for the interpreter.
struct Subject {
    Subject(const std::string& defs, const std::string& text)
        : rules(read_rules("test", kTwoNumbers + defs + kAnyMove)),
          formula(read_formula(rules, "formula", text)),
          model(model_of(terms, {&rules, {}, formula, true})) {}

    // Nothing after an error. A number that is too large has no bearing on the encoding.
    std::optional<i64> truth(const Formula& which, i64 a, i64 b) {
        const Position position{{Value(a), Value(b)}};
        Evaluator evaluator(which.program, constants, meter);
        evaluator.look_at(position);
        try {
            return evaluator.number(*which.expr);
        } catch (const PlayError& error) {
            if (std::string_view(error.what()).starts_with("overflow")) throw Unproved();
            return {};
        }
    }

    Budget budget;
    Meter meter{budget};
    Constants constants;
    Program rules;
    TermStore terms{rules, meter};
    Formula formula;
    Model model;
};

// `any` and `all` may be charged with an error that they skip.
std::string fault_in_terms(const std::string& defs, const std::string& text) {
    Subject subject(defs, text);
    const bool may_overcharge = (defs + text).find("any(") != std::string::npos ||
                                (defs + text).find("all(") != std::string::npos;
    const Fallible& law = subject.model.law;
    TermList roots = {law.value, law.error};
    for (const GivenFact& fact : facts_about(subject.terms, {law.value}))
        roots.push_back(fact.condition);
    Tape tape(roots, subject.meter);
    const Formula reread = read_formula(
        subject.rules, "text", formula_text(subject.rules, *subject.terms.in_rules(law.value)));
    for (int i = 0; i < 12; ++i) {
        const Valuation point = {pick(-9, 20), pick(-9, 20)};
        const std::string where =
            fmt::format(" at {}, {} in\n{}{}", point[0], point[1], defs, text);
        const std::optional<i64> truth = subject.truth(subject.formula, point[0], point[1]);
        const i64 value = tape.run(point);
        if (!truth && tape.value(1) == 0) return "an error is missed" + where;
        if (truth && tape.value(1) == 1 && !may_overcharge) return "an error is made up" + where;
        if (truth && value != kUnknown && value != *truth) return "the value is wrong" + where;
        if (truth && subject.truth(reread, point[0], point[1]).value_or(*truth) != *truth)
            return "the text of the term is wrong" + where;
        for (size_t fact = 2; fact < roots.size(); ++fact) {
            if (tape.value(fact) == 0)
                return subject.terms.brief(roots[fact]) + " is false" + where;
        }
    }
    return {};
}

// Returns how many cases were within what the prover reads.
int count_readable(int count, const std::function<std::string()>& property) {
    int readable = 0;
    for_all(count, [&]() -> std::string {
        try {
            std::string fault = property();
            ++readable;
            return fault;
        } catch (const Unproved&) {
            return {};
        } catch (const LimitError&) {
            return {};
        }
    });
    return readable;
}

RandomCode code_over_two_numbers(bool wild) {
    RandomCode code(wild);
    code.declare('i', "a", true);
    code.declare('i', "b", true);
    return code;
}

TEST(Encoding, ArithmeticAndItsFactsAgreeWithTheInterpreter) {
    EXPECT_GE(count_readable(1500, [] { return fault_in_terms("", random_number(3, false)); }),
              enough(1000));
}

TEST(Encoding, TheWholeLanguageAgreesWithTheInterpreterOrIsRefused) {
    const auto property = [] {
        RandomCode code = code_over_two_numbers(one_in(3));
        const std::string defs = code.def(one_in(2));
        return fault_in_terms(defs, code.expression('i', 3));
    };
    EXPECT_GE(count_readable(1500, property), enough(400));
}

std::string fault_in_move(const std::string& text) {
    Subject subject(text, "0");
    Interpreter interpreter(subject.rules, subject.constants, subject.meter);
    const Model& model = subject.model;
    const Valuation point = {pick(-3, 9), pick(-3, 9)};
    const auto at = [&](const Term& term) { return Tape(term, subject.meter).run(point); };
    std::vector<Valuation> expected;
    std::vector<Valuation> found;
    bool fails = false;
    for (const ModelMove& option : model.options) {
        fails = fails || at(option.error) != 0;
        for (const Sequel& sequel : option.sequels) {
            if (at(sequel.when) != 1) continue;
            found.push_back({static_cast<i64>(sequel.result)});
            for (size_t i = 0; i < 2 && !sequel.parts.empty(); ++i)
                found.back().push_back(
                    at(subject.terms.substitute(model.state[i], sequel.parts[0])));
        }
    }
    try {
        interpreter.each_move({{Value(point[0]), Value(point[1])}}, [&](const Step& step) {
            expected.push_back({static_cast<i64>(step.result)});
            for (size_t i = 0; i < 2 && !step.parts.empty(); ++i)
                expected.back().push_back(step.parts[0].state[i].number());
            return true;
        });
    } catch (const PlayError& error) {
        const bool is_noted = fails || std::string_view(error.what()).starts_with("overflow");
        return is_noted ? "" : "an error is missed in\n" + text;
    }
    return fails || found == expected
               ? ""
               : fmt::format("at {}, {} the moves differ in\n{}", point[0], point[1], text);
}

TEST(Encoding, MovesAgreeWithTheInterpreter) {
    const auto property = [] {
        RandomCode code = code_over_two_numbers(false);
        std::string text = "move go:\n" + code.statements(1, 1);
        text += filled(
            "    if ?:\n        a = $\n        win if ?\n    else:\n        require ?\n"
            "    for y in [$, $]:\n        lose if y == $\n        b += y\n",
            2, true);
        return fault_in_move(text + code.statements(1, 1));
    };
    EXPECT_GE(count_readable(800, property), enough(200));
}

// A prover has to find the interpreter's value possible, and for exact forms the only one.
std::string fault_in_script(bool exact) {
    const std::string text =
        fmt::format("{} + 7 * {}", random_number(3, exact), random_number(2, exact));
    Subject subject("", text);
    const Valuation point = {pick(-9, 20), pick(-9, 20)};
    const std::optional<i64> truth = subject.truth(subject.formula, point[0], point[1]);
    if (!truth) throw Unproved();
    TermStore& terms = subject.terms;
    std::vector<Assertion> assertions;
    assertions.reserve(3);
    for (size_t i = 0; i < 2; ++i)
        assertions.push_back(
            {"given", terms.equal(subject.model.state[i], terms.number(point[i]))});
    const Term agrees = terms.equal(subject.model.law.value, terms.number(*truth));
    assertions.push_back({"asked", exact ? terms.negation(agrees) : agrees});
    const SmtScript script = script_of(terms, text, assertions);
    const ProverReply reply = Provers(subject.budget).ask(script.text, 30);
    if (reply.kind != (exact ? ProverReply::Kind::Unsat : ProverReply::Kind::Sat))
        return reply.text + "\n" + script.text;
    return exact || read_model(script, reply.text, 2) == point
               ? ""
               : "the model is misread: " + reply.text;
}

TEST(Encoding, ScriptsAgreeWithTheInterpreter) {
    EXPECT_GE(count_readable(60, [] { return fault_in_script(true); }), enough(20));
    EXPECT_GE(count_readable(40, [] { return fault_in_script(false); }), enough(10));
}

TEST(FormulaText, ReadsBackWithTheSameValue) {
    const auto property = []() -> std::string {
        const std::string text = random_number(3, false);
        Subject subject("", text);
        const std::string written = formula_text(subject.formula.program, *subject.formula.expr);
        const Formula reread = read_formula(subject.rules, "text", written);
        const i64 a = pick(-9, 20);
        const i64 b = pick(-9, 20);
        return subject.truth(reread, a, b) == subject.truth(subject.formula, a, b)
                   ? ""
                   : text + " became " + written;
    };
    EXPECT_GE(count_readable(500, property), enough(300));
}

TEST(FormulaText, UsesTheNamesOfTheRulesAndFewBrackets) {
    const Program rules = read_rules(
        "test",
        "param m: int\nlet step = m + 1\nstate n: int\ndef half(x) = x // 2\nmove go: n = 0");
    const Formula formula =
        read_formula(rules, "text", "(1 <= (n % step)) and ((half(n) - (m - 1)) == (2 * m))");
    EXPECT_EQ(formula_text(formula.program, *formula.expr),
              "n % step >= 1 and half(n) - (m - 1) == 2 * m");
}

}  // namespace
}  // namespace whowins::testing
