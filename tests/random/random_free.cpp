// Games that are shaped like nothing: any construct of the language may stand anywhere.
#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "random/pattern.hpp"
#include "random/random_code.hpp"
#include "random/random_game.hpp"
#include "rules/eval/interpreter.hpp"
#include "rules/eval/setup.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

std::string type_name(char type) {
    static const std::map<char, std::string> kNames = {{'i', "int"},
                                                       {'b', "bool"},
                                                       {'s', "str"},
                                                       {'S', "set"},
                                                       {'l', "list[int]"},
                                                       {'g', "list[list]"},
                                                       {'w', "list[str]"},
                                                       {'p', "list[set]"},
                                                       {'B', "bag"},
                                                       {'P', "(int, int)"},
                                                       {'q', "list[tuple[int, int]]"},
                                                       {'t', "tuple[int, str, set, list]"},
                                                       {'T', "list[(str, (int, int))]"}};
    return kNames.at(type);
}

// Its positions are few, since every move that changes anything lowers `n`.
class FreeGame {
public:
    RandomGame make() {
        declare_constants();
        declare_state();
        if (one_in(3)) rules_ += code_.link();
        if (one_in(2)) rules_ += code_.def(one_in(2));
        if (one_in(6)) rules_ += code_.spell("require n >= 0 and \\\n    (n > 1 or $b)\n", 1);
        declare_endings();
        for (int move = pick(1, 2); move > 0; --move) declare_move(move);
        if (one_in(12)) rules_ += code_.spell("move wait if n == 1 and $b: n = 1\n", 1);
        inputs_.push_back("n=" + pick_number(1, 4));
        return {rules_, inputs_, "n=0..2"};
    }

private:
    enum class Kind : u8 { Normal, Outcomes, Scoring, Splitting };

    static char any_type() { return kTypes[pick(0, std::ssize(kTypes) - 1)]; }

    // Some are words that C++, Python or an emitted program has a use for.
    std::string new_name() {
        if (!one_in(3)) return fmt::format("x{}", names_++);
        const int index = pick(0, std::ssize(awkward_) - 1);
        std::string name = awkward_[index];
        awkward_.erase(awkward_.begin() + index);
        return name;
    }

    // It is free, or has a value.
    std::string declare_input(const std::string& keyword, char type) {
        std::string name = new_name();
        rules_ += fmt::format("{} {}: {}", keyword, name, type_name(type));
        if (type != 's' && one_in(3)) {
            const std::string value = RandomCode(false).expression(type, 0);
            inputs_.push_back(name + "=" + value.substr(1, value.size() - 2));
        } else {
            rules_ += " = " + code_.expression(type, 1);
        }
        rules_ += "\n";
        code_.declare(type, name, keyword == "state");
        return name;
    }

    void declare_constants() {
        declare_input("param", any_type());
        if (!one_in(3)) return;
        const std::string name = new_name();
        const char type = one_in(2) ? 'i' : any_type();
        rules_ += type == 'i' ? "let " + name + code_.spell(", _ = $P\n", 1)
                              : "let " + name + " = " + code_.expression(type, 2) + "\n";
        code_.declare(type, name);
    }

    void declare_state() {
        rules_ += "state n: int\n";
        code_.declare('i', "n");
        for (int count = pick(1, 2); count > 0; --count)
            others_ += ", " + declare_input("state", any_type());
        if (kind_ != Kind::Normal && one_in(3)) code_.declare('i', "turn");
    }

    void declare_endings() {
        const std::string ending = kind_ == Kind::Normal     ? "lose if n < 2 and $b\n"
                                   : kind_ == Kind::Outcomes ? spelt("~ if n < 2 and $b\n")
                                                             : "";
        if (!ending.empty() && one_in(2)) rules_ += code_.spell(ending, 2);
        if (kind_ == Kind::Outcomes)
            rules_ += perhaps(2, {"stuck wins\n", "stuck draws\n", "stuck loses\n"});
        if (kind_ == Kind::Scoring && one_in(4))
            rules_ += code_.spell("payoff $i % 5 if n < 2 and $b\n", 2);
        if (kind_ == Kind::Splitting) rules_ += perhaps(4, {"stuck wins\n"});
    }

    std::vector<std::string> acts() const {
        if (kind_ == Kind::Scoring)
            return {"score $i % 5", "score $i % 3 if $b", "score 1 if $b else -2",
                    "again if $b",  "if $b: again",       "require $b or $b"};
        if (kind_ == Kind::Outcomes)
            return {"win if $b and $b", "lose if $b",  "draw if $b and $b", "if $b: win",
                    "if $b: lose",      "again if $b", "require $b or $b"};
        return {"require $b or $b"};
    }

    // The choices, and the type of each variable that they bind, which are k, j in this order.
    static std::pair<std::string, std::string> choices() {
        static const std::vector<std::pair<std::string, std::string>> kChoices = {
            {"", ""},
            {"(k in 0..1)", "i"},
            {"(k in $l[:3])", "i"},
            {"(k in $S & {0..3, 64})", "i"},
            {"(k in $B & [1, 1, 2])", "i"},
            {"(k in $P)", "i"},
            {"(k in $s[:2])", "s"},
            {"(k in [true, false])", "b"},
            {"(k in $g[:2])", "l"},
            {"(k in $p[:2])", "S"},
            {"(k in $q[:2])", "P"},
            {"(k in subsets($l[:2]))", "l"},
            {"(k in subsets(bag([1, 1, 2]), $i % 3))", "B"},
            {"(k in range($i % 3, -1, -2))", "i"},
            {"(k in 0..1, j in k..$i % 2)", "ii"},
            {"(k, j in enumerate($l[:3]))", "ii"},
            {"(k, (_, j) in $T[:2])", "si"},
        };
        return kChoices[pick(0, std::ssize(kChoices) - 1)];
    }

    std::string last_lines() {
        if (kind_ == Kind::Splitting) {
            return "    split " +
                   spelt(pick_from({"(n - 1REST), (n // 2REST)", "*[(h - 1REST) for h in 1..n]",
                                    "(n - 1REST), *[(0REST)]"}),
                         {{"REST", others_}}) +
                   "\n";
        }
        const std::string lower = code_.spell(one_in(4) ? "    n -= 1 + $b\n" : "    n -= 1\n", 1);
        if (kind_ == Kind::Scoring) return lower + code_.spell("    score $i % 7 - 3\n", 2);
        return lower + (kind_ == Kind::Outcomes && one_in(2)
                            ? code_.spell(spelt("    ~ if n == 0 and $b\n"), 2)
                            : "");
    }

    void declare_move(int number) {
        const auto [head, types] = choices();
        rules_ += fmt::format("move {}{}", number == 2 && one_in(4) ? "split" : new_name(),
                              code_.spell(head, 1));
        for (size_t i = 0; i < types.size(); ++i) code_.declare(types[i], i == 0 ? "k" : "j");
        rules_ += code_.spell(one_in(2) ? " if n > 0:\n" : " if n > 0 and ($b or $b):\n", 2);
        code_.allow(acts());
        rules_ += code_.statements(pick(1, 3), 1);
        rules_ += last_lines();
        for (size_t i = 0; i < types.size(); ++i) code_.forget_last();
    }

    RandomCode code_{one_in(6)};
    Kind kind_ = static_cast<Kind>(pick(0, 3));
    std::vector<std::string> awkward_ = {"new",    "main",  "std",   "print",  "self",    "memo",
                                         "solve",  "moves", "value", "size",   "棋盘",    "größe",
                                         "vector", "sys",   "next",  "score_", "symmetry"};
    int names_ = 0;
    std::string rules_;
    std::vector<std::string> inputs_;
    std::string others_;  // The state beyond `n`, each after a comma.
};

// A condition that holds just where the state is what the block leaves; "true" if the block raises
// an error; empty if it cannot be written.
std::string state_after(const std::string& declarations, const std::string& block) {
    const Program program = program_of(declarations + "move m:\n" + block);
    Budget budget({.bytes = 200 << 20});  // A random loop may double a list at each turn.
    Meter meter(budget);
    Setup setup(program, meter);
    setup.set(program.find_input("which"), Value(0));
    setup.settle([](const ExprPtr&) { return false; });
    Interpreter interpreter(program, setup.constants(), meter, false);
    std::vector<std::string> tests;
    try {
        interpreter.each_move(setup.start(), [&](const Step& step) {
            for (size_t slot = 0; slot < kTypes.size() && !step.parts.empty(); ++slot) {
                if (block.find(fmt::format("x{}", kTypes[slot])) == std::string::npos) continue;
                tests.push_back(fmt::format("x{} == {}", kTypes[slot],
                                            show(step.parts[0].state[slot], program.state[slot])));
            }
            return true;
        });
    } catch (const PlayError&) {
        return "true";
    } catch (const LimitError&) {
        return {};
    }
    const std::string all = join(tests, " and ");
    return all.size() > 2000 || all.find(std::to_string(kMinInt)) != std::string::npos ? "" : all;
}

}  // namespace

RandomGame random_free_game() { return FreeGame().make(); }

RandomGame random_code_game() {
    constexpr int kPieces = 26;
    RandomCode code(one_in(2));
    code.declare('l', "c");
    code.declare('g', "rows");
    for (const char type : kTypes) code.declare(type, fmt::format("x{}", type), true);
    // The first move keeps analysis from knowing what the state holds.
    std::string declarations = fmt::format("param which: int\n{}{}move never if which < 0:\n",
                                           kConstantLists, kStateOfEachType);
    declarations += "    xi = xi * which\n";
    declarations += code.def(false);
    declarations += code.link();
    declarations += code.def(true);
    RandomGame game{declarations, {"which=0"}, fmt::format("which=0..{}", kPieces)};
    for (int piece = 0; piece < kPieces; ++piece) {
        const char type = kTypes[piece % kTypes.size()];
        const std::string block =
            piece % 3 == 0 ? code.statements(3, 1)
                           : fmt::format("    x{} = {}\n", type, code.expression(type, 3));
        const std::string test = state_after(declarations, block);
        if (test.empty()) continue;
        game.rules += fmt::format("move m{0} if which == {0}:\n{1}    win if {2}\n    lose\n",
                                  piece, block, test);
        game.more.push_back({fmt::format("which={}", piece)});
    }
    return game;
}

}  // namespace whowins::testing
