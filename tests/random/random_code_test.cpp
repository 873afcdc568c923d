// Native code and interval analysis against the interpreter, over the whole language.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "analysis/algebra/estimator.hpp"
#include "analysis/moves/substitution.hpp"
#include "analysis/unproved.hpp"
#include "random/random_code.hpp"
#include "solve/native/native_game.hpp"
#include "solve/plan/start.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

// All that the position's moves do, or the error.
std::string expansion(ByteGame& game, Key position, std::vector<std::string>& reached) {
    std::string text;
    try {
        game.expand(position, [&](const KeyStep& step) {
            text += reached.emplace_back(key_of(step.parts[0])) + ";";
            return true;
        });
    } catch (const Error& error) {
        text += error.report();
    } catch (const std::logic_error& error) {
        text += error.what();
    }
    return text;
}

// One compilation serves many pieces of code: `which` picks the move.
TEST(RandomCode, NativeCodeAgreesWithTheInterpreter) {
    constexpr int kMoves = 26;
    int errors = 0;
    int results = 0;
    for_all(2, [&]() -> std::string {
        RandomCode code(true);
        code.declare('l', "c");
        code.declare('g', "rows");
        for (const char type : kTypes) code.declare(type, fmt::format("x{}", type), true);
        std::string rules =
            fmt::format("{}state which: int = 0\n{}", kConstantLists, kStateOfEachType);
        rules += code.def(false);
        rules += code.link();
        rules += code.def(true);
        rules += code.link();
        rules += code.def(true);
        for (int move = 0; move < kMoves; ++move) {
            rules += fmt::format("move m if which == {}:\n", move);
            const char type = kTypes[move % kTypes.size()];
            rules += move % 3 == 0 ? code.statements(4, 1)
                                   : fmt::format("    x{} = {}\n", type, code.expression(type, 3));
        }
        Budget budget;
        Meter meter(budget);
        const Program plain = program_of(rules);
        JobOptions options = compiled();
        if (one_in(2)) options.without = {Shortcut::FixedValues};
        // Both games have to lay a position out alike.
        options.without.insert({Shortcut::ListEnds, Shortcut::FixedState});
        PlannedJob job(plain, without_laws(options), budget);
        Start start(job, {}, meter);
        start.settle();
        const Constants& constants = start.setup().constants();
        InterpretedGame interpreted(plain, constants, meter, false);
        NativeGame native(Module::load(job.program(), {}, options.toolchain, true, budget),
                          job.program(), constants, meter, true);

        std::vector<std::string> keys = {encode(plain, start.setup().start(), meter)};
        for (int round = 0; round < 30; ++round) {
            Position position = decode(plain, keys[pick(0, static_cast<int>(keys.size()) - 1)]);
            for (int move = 0; move < kMoves; ++move) {
                position.state[0] = Value(move);
                const std::string key = encode(plain, position, meter);
                std::vector<std::string> reached;
                const std::string expected = expansion(interpreted, key, reached);
                ++(reached.empty() ? errors : results);
                if (!reached.empty() && reached[0].size() < 200) keys.push_back(reached[0]);
                if (const std::string found = expansion(native, key, reached); found != expected) {
                    return fmt::format("{}\nat {}\nexpected {}\nfound {}", rules,
                                       interpreted.show(key), expected,
                                       reached.empty() ? found : interpreted.show(reached.back()));
                }
            }
        }
        return {};
    });
    if (test_scale() < 1) return;
    EXPECT_GT(errors, 25);
    EXPECT_GT(results, 250);
}

TEST(RandomCode, ADefThatIsWrittenOutKeepsItsValue) {
    int compared = 0;
    for_all(1500, [&]() -> std::string {
        RandomCode code(false);
        code.declare('i', "a");
        const std::string def = code.def(true);
        const std::string rules = fmt::format("state a: int\n{}move m: let x = {}(a, [a, 2])", def,
                                              def.substr(4, def.find('(') - 4));
        const Program program = program_of(rules);
        const ExprPtr& call = program.moves[0].body[0].value;
        std::vector<ExprPtr> evaluated;
        ExprPtr written;
        try {
            written = Substitution(program).apply(call, evaluated);
        } catch (const Unproved&) {
            return {};
        }
        Budget budget;
        Meter meter(budget);
        const Constants none;
        Evaluator evaluator(program, none, meter);
        for (i64 a = -2; a <= 3; ++a) {
            const Position position{{Value(a)}};
            evaluator.look_at(position);
            Value expected;
            if (!error_of([&] { expected = evaluator.value(*call); }).empty()) continue;
            ++compared;
            if (evaluator.value(*written) != expected) return fmt::format("{}\nat a={}", rules, a);
        }
        return {};
    });
    EXPECT_GE(compared, enough(1000));
}

TEST(RandomCode, BoundsHoldEveryValue) {
    int bounded = 0;
    for_all(3000, [&]() -> std::string {
        RandomCode code(one_in(2));
        code.declare('i', "a");
        code.declare('i', "b");
        const std::string text = code.expression(one_in(2) ? 'b' : 'i', pick(1, 3));
        const Program program = program_of("state a: int\nstate b: int\nmove m: score " + text);
        const ExprPtr& expr = program.moves[0].body[0].value;
        const Bounds a = Bounds::between(pick(-6, 3), pick(3, 9));
        const Bounds b = Bounds::between(pick(-2, 2), pick(2, 4));
        Budget budget;
        Meter meter(budget);
        const Constants none;
        Estimator estimator(program, none, {{Value(), Value()}}, meter);
        estimator.set_state(0, a);
        estimator.set_state(1, b);
        const std::optional<Bounds> bounds = estimator.estimate(expr);
        if (!bounds) return {};
        ++bounded;
        Evaluator evaluator(program, none, meter);
        for (i64 x = a.low; x <= a.high; ++x) {
            for (i64 y = b.low; y <= b.high; ++y) {
                const Position position{{Value(x), Value(y)}};
                evaluator.look_at(position);
                i64 value = 0;
                const std::string error = error_of([&] { value = evaluator.number(*expr); });
                if (error.empty() && bounds->low <= value && value <= bounds->high) continue;
                return fmt::format("{} at a={} b={} is {} {}, outside {}..{}", text, x, y, value,
                                   error, bounds->low, bounds->high);
            }
        }
        return {};
    });
    EXPECT_GE(bounded, enough(900));
}

}  // namespace
}  // namespace whowins::testing
