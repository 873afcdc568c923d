// The terms and the facts of lists of any length against the interpreter.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "analysis/unproved.hpp"
#include "laws/proof/model.hpp"
#include "laws/proof/provers.hpp"
#include "laws/proof/smt.hpp"
#include "random/pattern.hpp"
#include "rules/eval/interpreter.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {

using namespace laws;
namespace {

struct ListKind {
    std::string type;
    std::vector<std::string> moves;
    std::vector<std::string> numbers;
};

ListKind random_kind() {
    const std::vector<std::string> in_any_order = {"sum(xs)",
                                                   "len(xs)",
                                                   "xor(xs)",
                                                   "xor(x % 4 for x in xs)",
                                                   "count(xs, ?)",
                                                   "max(xs, default=0)",
                                                   "sum(x % 2 for x in xs)",
                                                   "sum(x * (x % 2) + 1 for x in xs) % 3",
                                                   "sum(1 for x in xs if x > a) % 2",
                                                   "(any(x == ? for x in xs) + 0)",
                                                   "min((x for x in xs if x % 2 == 1), default=-1)",
                                                   "((a in xs) + 0)"};
    if (one_in(4)) {
        ListKind bags{
            "bag", {"xs -= [a]", "xs = xs - [a] + [a + 1]", "xs += [a, ?]"}, in_any_order};
        bags.numbers.insert(bags.numbers.end(), {"sum(sorted(xs)[::-2])", "sum(sorted(xs)[1::2])"});
        return bags;
    }
    if (one_in(3)) {
        return {"str",
                {"xs = xs[:a] + xs[a + 1:]", "xs = xs[:a] + xs[a + 2:]", "xs[a] = 'b'",
                 "xs = 'ab' + xs[1:]", "xs = xs[:-1]"},
                {"count(xs, 'a')", "sum(c in 'bc' for c in xs) % 2",
                 "sum(xs[i:i + 2] == 'ab' for i in indices(xs))",
                 "sum(xs[i - 1:i + 2] == 'aaa' for i in 1..len(xs) - 2)",
                 "(all(xs[i] == xs[i + 1] for i in 0..len(xs) - 2) + 0)",
                 "(any(xs[i] != xs[i + 2] for i in 0..len(xs) - 3) + 0)", "((xs[0] == xs[-1]) + 0)",
                 "count(xs[::2], 'b')", "((xs == 'ab') + 0)"}};
    }
    ListKind lists{
        "list",
        {"xs[a] += ?", "xs[a], xs[0] = xs[0], xs[a]", "xs[-1] = a", "xs = xs[:a] + xs[a + 1:]",
         "xs = xs[a:]", "xs = xs[:a] + [?] + xs[a:]", "xs = xs[1:] + xs[:1]",
         "xs = [x + a for x in xs]", "xs = xs[:-a] if a > 1 else xs + [a]", "xs[a:a + 2] = [?]"},
        in_any_order};
    lists.numbers.insert(
        lists.numbers.end(),
        {"xor(xs[1::2])", "sum(xs[::2])", "sum(xs[-2::-2])", "sum(xs[2::2])", "sum(xs[a:])",
         "sum(i * xs[i] for i in indices(xs))", "xs[-1]", "sum(gaps(xs))",
         "sum(xs[i] for i in indices(xs) if i != a)", "sum(x for i, x in enumerate(xs) if a <= i)",
         "min((i for i in indices(xs) if xs[i] == min(xs)), default=9)",
         "sum(xs[i] for i in indices(xs) if (i + a) % 2 == 1)",
         "min((i for i in indices(xs) if xs[i] ^ xor(xs) < xs[i]), default=-1)"});
    return lists;
}

// Two numbers of a list, before a move and after it. Throws Unproved or PlayError if there are
// none.
std::string fault_in_list(bool asks_prover) {
    const ListKind kind = random_kind();
    const std::string move = spelt(pick_from(kind.moves));
    const std::string text =
        spelt(fmt::format("{} + 100 * {}", pick_from(kind.numbers), pick_from(kind.numbers)));
    const Program rules = read_rules(
        "test", fmt::format("state a: int\nstate xs: {}\nmove go: {}\n", kind.type, move));
    const Formula formula = read_formula(rules, "formula", text);
    Budget budget;
    Meter meter(budget);
    TermStore terms(rules, meter);
    const Model model = model_of(terms, {&rules, {}, formula, true});

    std::vector<i64> numbers(pick(0, 5));
    for (i64& number : numbers)
        number = kind.type == "str" ? 'a' + pick(0, 1) * pick(1, 2)
                                    : pick(kind.type == "bag" ? 0 : -1, 5);
    if (kind.type == "bag") std::ranges::sort(numbers);
    const Position start{{Value(pick(0, 4)), Value::of_numbers(numbers)}};
    const FreeList& list = model.lists.at(0);
    Valuation point(terms.variables());
    std::vector<Assertion> assertions;
    const auto give = [&](const Term& variable, const Term& meaning, i64 value) {
        point[variable->slot] = value;
        assertions.push_back({"given", terms.equal(meaning, terms.number(value))});
    };
    give(model.state[0], model.state[0], start.state[0].number());
    give(list.length, list.length, std::ssize(numbers));
    for (i64 i = 0; i < std::ssize(numbers); ++i)
        give(list.cells[i], terms.element(list.list, terms.number(i)), numbers[i]);

    const Constants constants;
    const auto truth_at = [&](const Position& position) {
        Evaluator evaluator(formula.program, constants, meter);
        evaluator.look_at(position);
        return evaluator.number(*formula.expr);
    };
    const ModelMove& option = model.options.at(0);
    const Bindings& after = option.sequels.at(0).parts.at(0);
    const Term error =
        terms.any({model.law.error, option.error, terms.substitute(model.law.error, after)});
    const bool is_charged = Tape(error, meter).run(point) != 0;
    const std::string where =
        fmt::format(" for {} and {} at a={} xs={}", text, move, start.state[0].number(),
                    show(start.state[1], rules.state[1]));
    std::vector<std::pair<Term, i64>> truths;
    try {
        truths.emplace_back(model.law.value, truth_at(start));
        Interpreter(rules, constants, meter).each_move(start, [&](const Step& step) {
            truths.emplace_back(terms.substitute(model.law.value, after), truth_at(step.parts[0]));
            return true;
        });
    } catch (const PlayError&) {
        if (!is_charged) return "an error is missed" + where;
    }
    // A bag that no longer ascends is charged with an error too.
    if (is_charged) throw Unproved();
    for (const auto& [term, truth] : truths) {
        if (Tape(term, meter).run(point) != truth) return "the value is wrong" + where;
        assertions.push_back({"true", terms.equal(term, terms.number(truth))});
    }
    if (!asks_prover) return {};
    const ProverReply reply = Provers(budget).ask(script_of(terms, text, assertions).text, 30);
    return reply.kind == ProverReply::Kind::Sat ? "" : "the facts rule the truth out" + where;
}

int count_compared(int count, bool asks_prover) {
    int compared = 0;
    for_all(count, [&]() -> std::string {
        try {
            std::string fault = fault_in_list(asks_prover);
            ++compared;
            return fault;
        } catch (const Unproved&) {
            return {};
        }
    });
    return compared;
}

TEST(ListEncoding, TermsAgreeWithTheInterpreter) {
    EXPECT_GE(count_compared(3000, false), enough(1500));
}

TEST(ListEncoding, TheFactsAllowWhatIsTrue) { EXPECT_GE(count_compared(120, true), enough(60)); }

}  // namespace
}  // namespace whowins::testing
