// Emitted programs against the judge of the random games, and against the interpreter.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "base/text.hpp"
#include "emit/batch.hpp"
#include "eval/setup.hpp"
#include "random/judge.hpp"
#include "random/random_board.hpp"
#include "random/random_code.hpp"
#include "random/random_summand.hpp"
#include "stress/input_text.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

constexpr double kMaxTree = 20'000;

RandomGame with_heap(std::string rules) {
    return {std::move(rules), {"n=" + pick_number(0, 9)}, {}};
}

// Most of these fit a bit mask, and the others just miss.
RandomGame random_pool_game() {
    const bool shrinks = one_in(2);
    const bool scoring = one_in(3);
    std::string rules =
        fmt::format("param low: int\nparam top: int\nstate s: set = {}\nstate t: int = 0\n",
                    shrinks ? "{low..top}" : "{}");
    rules += "def odd() = sum(x % 2 for x in s)\n";
    if (!scoring) rules += pick_from({"", "stuck wins\n", "stuck draws\n", "lose if t > 9\n"});
    rules +=
        "move m" +
        (shrinks ? pick_from({"(k in s):\n", "(k in low..top) if k in s:\n"})
                 : pick_from({"(k in low..top) if k not in s:\n", "(k in {low..top} - s):\n"}));
    const auto condition = [] {
        return pick_from({"t >= ", "sum(s) > ", "len(s) == ", "odd() + turn == ",
                          "max(s, default=0) < ", "k + 1 in s and t != ",
                          "k - 70 not in s and k != ", "s <= {1, 2, 3} or k > "}) +
               pick_number(0, 6);
    };
    if (one_in(2)) rules += "    require " + condition() + "\n";
    rules += shrinks ? "    s -= {k}\n" : "    s |= {k}\n";
    rules += "    " +
             pick_from({"t += k", "t += k * k - top", "t -= 1", "t = t + k % 3", "t = 2 * t + k"}) +
             "\n";
    if (one_in(4)) rules += "    again if " + condition() + "\n";
    if (scoring || !one_in(4))
        rules += "    " + (scoring ? "score k" : pick_from({"win", "lose", "draw"})) + " if " +
                 condition() + "\n";
    return {rules, {"low=" + pick_number(-2, 2), "top=" + pick_number(0, 4)}, {}};
}

RandomGame random_game_of_kind(size_t kind) {
    const std::vector<RandomGame (*)()> makers = {
        random_general_game,
        random_subset_game,
        random_number_game,
        random_step_game,
        random_list_game,
        random_splitting_game,
        random_partizan_splitting_game,
        random_placing_game,
        random_moving_game,
        random_heaps_game,
        [] { return with_heap(random_partizan_summand()); },
        [] { return with_heap(random_scoring_summand()); },
        [] { return with_heap(random_loopy_summand()); },
        [] { return with_heap(random_awkward_summand()); },
    };
    return makers[kind % makers.size()]();
}

// Goes wherever play can. Throws PlayError. False if it meets a cycle.
bool explore(Interpreter& interpreter, const Position& position,
             std::map<Position, bool>& is_done) {
    if (const auto [entry, is_new] = is_done.emplace(position, false); !is_new)
        return entry->second;
    std::vector<Position> next;
    if (interpreter.ending(position) == Result::Continue) {
        interpreter.each_move(position, [&](const Step& step) {
            next.insert(next.end(), step.parts.begin(), step.parts.end());
            return true;
        });
    }
    const Program& rules = interpreter.program();
    bool ends = true;
    for (Position& after : next) {
        ends = explore(interpreter, after, is_done) && ends;
        after.turn = 1 - after.turn;
        if (rules.splits && rules.partizan) ends = explore(interpreter, after, is_done) && ends;
    }
    is_done[position] = true;
    return ends;
}

// What a program should print; nothing if the game is too large, or play can meet an error.
std::optional<std::string> answer_of(const Program& rules, const Inputs& inputs, bool grundy,
                                     bool needs_small_tree) {
    Budget budget;
    Meter meter(budget);
    whowins::Setup setup(rules, meter);
    for (const auto& [input, value] : inputs.fixed) setup.set(input, value);
    if (setup.settle([](const ExprPtr&) { return false; }) != nullptr) return {};
    const Judge judge(rules, setup.constants(), setup.start(), grundy);
    const std::optional<Verdict> verdict = judge.is_too_large() ? std::nullopt : judge.verdict();
    if (!verdict || (needs_small_tree && judge.tree_size() > kMaxTree)) return {};
    try {
        Interpreter interpreter(rules, setup.constants(), meter);
        std::map<Position, bool> is_done;
        if (!explore(interpreter, setup.start(), is_done) && (needs_small_tree || rules.splits))
            return {};
    } catch (const PlayError&) {
        return {};
    }
    const std::optional<i64> number = grundy ? verdict->grundy : verdict->score;
    return number ? std::to_string(*number) : std::string(verdict->outcome_name());
}

class RandomPrograms : public ::testing::TestWithParam<Language> {
protected:
    bool is_cpp() const { return GetParam() == Language::Cpp; }

    // Some of the free inputs are given to `emit`, and the program reads the others.
    void add(const RandomGame& game, std::string_view skipped_form = {}) {
        Program rules = program_of(game.rules);
        JobOptions options = lawless(one_in(2)   ? Method::Auto
                                     : one_in(2) ? Method::Table
                                     : one_in(2) ? Method::Memo
                                                 : Method::Backtrack);
        options.misere = !rules.scoring && one_in(8);
        if (options.misere) rules.stuck = Result::Win;
        options.grundy = !rules.why_no_grundy() && one_in(3);
        if (one_in(4))
            options.without.insert({Shortcut::Rolling, Shortcut::PrefixSums, Shortcut::FixedState});
        Words words = game.inputs;
        if (rules.partizan && one_in(2)) words.emplace_back("turn=1");

        Budget budget;
        const Inputs inputs = read_inputs(rules, words, false, budget);
        const auto expected =
            answer_of(rules, inputs, options.grundy, options.method == Method::Backtrack);
        if (!expected) return;
        Words given;
        std::map<const Setting*, std::string> read;
        for (const auto& [input, value] : inputs.fixed) {
            const Type type = input != nullptr ? input->target->type : kInt;
            if (input != nullptr && !input->value && type.base != Type::Base::Str && !one_in(4)) {
                read[input] = stress::judge_text(value, type);
            } else {
                given.push_back((input != nullptr ? input->name : "turn") + "=" +
                                show(value, type));
            }
        }
        std::string text;
        for (const auto& [input, its_text] : read) text += its_text;
        const Emitted emitted = emit(
            game.rules, given, {.language = GetParam(), .signature = {}, .words = {}}, options);
        if (emitted.form == skipped_form) return;
        ++forms_[emitted.form];
        batch_.add(fmt::format("{}{} misere={}", game.rules, join(given, " "), options.misere),
                   emitted.code, {{text, *expected}});
    }

    Batch batch_{GetParam()};
    std::map<std::string, int> forms_;
};

TEST_P(RandomPrograms, AgreeWithTheJudge) {
    size_t kind = 0;
    for_all(is_cpp() ? 14 : 168, [&] {
        add(random_game_of_kind(kind++));
        return std::string();
    });
    EXPECT_EQ(batch_.complaint(), "");
    EXPECT_GE(batch_.size(), is_cpp() ? 6U : 80U);
    EXPECT_GT(forms_["memo"], 0);
}

// These programs are short, so there is time for more of them.
TEST_P(RandomPrograms, TablesAndMasksAgreeWithTheJudge) {
    size_t kind = 0;
    for_all(is_cpp() ? 90 : 240, [&] {
        ++kind;
        add(kind % 3 == 0 ? random_pool_game() : random_game_of_kind(2 + kind % 4), "memo");
        return std::string();
    });
    EXPECT_EQ(batch_.complaint(), "");
    for (const char* form : {"table", "bit mask", "backtrack"}) EXPECT_GT(forms_[form], 0) << form;
}

// The first move keeps analysis from knowing what the state holds.
std::string opening_lines() {
    return std::string(R"(param which: int
param c: list = [4, 0, -7, 2, 9, 9, 1, 3, 5, 8, 2, 6, 0, 1]
let rows = [[1, 2], [3]]
)") + kStateOfEachType +
           "move never if which < 0: xi = xi * which\n";
}

// A condition that holds just where the state is what the block leaves; empty if that is an error.
std::string state_after(const std::string& declarations, const std::string& block) {
    const Program program = program_of(declarations + "move m:\n" + block);
    Budget budget;
    Meter meter(budget);
    whowins::Setup setup(program, meter);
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
    } catch (const Error&) {
        return {};
    }
    const std::string all = join(tests, " and ");
    return all.size() > 2000 || all.find(std::to_string(kMinInt)) != std::string::npos ? "" : all;
}

// `which` picks a move, which wins if it leaves the state that the interpreter does.
TEST_P(RandomPrograms, TheWholeLanguageMeansWhatItDoesInTheInterpreter) {
    constexpr int kMoves = 39;
    size_t compared = 0;
    for_all(is_cpp() ? 2 : 8, [&] {
        RandomCode code(one_in(2));
        code.declare('l', "c");
        code.declare('g', "rows");
        for (const char type : kTypes) code.declare(type, fmt::format("x{}", type), true);
        std::string declarations = opening_lines() + code.def(false);
        declarations += code.link();
        declarations += code.def(true);
        std::string rules = declarations;
        std::vector<Batch::Trial> trials;
        for (int move = 0; move < kMoves; ++move) {
            const char type = kTypes[move % kTypes.size()];
            const std::string block =
                move % 3 == 0 ? code.statements(3, 1)
                              : fmt::format("    x{} = {}\n", type, code.expression(type, 3));
            const std::string test = state_after(declarations, block);
            if (test.empty()) continue;
            rules += fmt::format("move m{0} if which == {0}:\n{1}    win if {2}\n    lose\n", move,
                                 block, test);
            trials.push_back({std::to_string(move), "win"});
        }
        compared += trials.size();
        trials.push_back({std::to_string(kMoves), "loss"});
        batch_.add(rules,
                   emit(rules, {}, {.language = GetParam(), .signature = {}, .words = {}},
                        lawless(Method::Backtrack))
                       .code,
                   trials);
        return std::string();
    });
    EXPECT_EQ(batch_.complaint(), "");
    EXPECT_GE(compared, is_cpp() ? 25U : 120U);
}

INSTANTIATE_TEST_SUITE_P(Emit, RandomPrograms, ::testing::Values(Language::Cpp, Language::Python),
                         [](const auto& info) {
                             return info.param == Language::Cpp ? "Cpp" : "Python";
                         });

}  // namespace
}  // namespace whowins::testing
