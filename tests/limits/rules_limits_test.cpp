// Each limit on rules and values holds on both sides.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <pthread.h>

#include "rules/eval/move_limit.hpp"
#include "rules/lang/limits.hpp"
#include "rules/lang/rules.hpp"
#include "support/ask.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

// The pattern this many times, with {0} counting from 0 and {1} from 1.
std::string times(int count, const char* pattern) {
    std::string all;
    for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(pattern), i, i + 1);
    return all;
}

std::string lost_if_positive(const std::string& value) {
    return "lose if " + value + " > 0\nmove m: win\n";
}

std::string long_sum(int terms) { return lost_if_positive("1" + times(terms - 1, " + 1")); }

std::string chain_of_defs(int count) {
    return "def f0(x) = x\n" + times(count, "def f{1}(x) = f{0}(x)\n") +
           lost_if_positive(fmt::format("f{}(1)", count));
}

// What the LimitError says; empty if there is none.
std::string limit_in(FunctionRef<void()> work) {
    try {
        work();
    } catch (const LimitError& error) {
        return error.what();
    }
    return {};
}

struct Bounded {
    int most;
    const char* says;
    std::string (*rules)(int);
};

TEST(Limits, OnRules) {
    const std::vector<Bounded> limits = {
        {kMaxNesting, "brackets",
         [](int n) { return lost_if_positive(times(n, "(") + "1" + times(n, ")")); }},
        {kMaxNesting, "blocks",
         [](int n) { return "move m: " + times(n - 1, "if true: ") + "lose"; }},
        {kMaxNesting, "choices",
         [](int n) { return "move m(" + times(n, "c{0} in 1..1,") + "): lose"; }},
        {kMaxNesting, "lists",
         [](int n) { return "let a0 = 1\n" + times(n, "let a{1} = [a{0}]\n") + "move m: lose"; }},
        {kMaxDepth - 2, "nest", long_sum},
        {kMaxDepth - 3, "nest", chain_of_defs},
        {64, "tuple", [](int n) { return lost_if_positive("(" + times(n, "1,") + ")[0]"); }},
        {500, "later assignments",
         [](int n) { return "move m:\n" + times(n, " let a{0} = []\n a{0} += [1]\n") + " lose"; }},
    };
    for (const Bounded& limit : limits) {
        EXPECT_EQ(ask(limit.rules(limit.most), {}).verdict.outcome, -1) << limit.says;
        EXPECT_THAT(limit_in([&] { program_of(limit.rules(limit.most + 1)); }),
                    ::testing::HasSubstr(limit.says));
    }
}

TEST(Limits, OnCounts) {
    const std::vector<Bounded> limits = {
        {kMaxFunctions, "defs",
         [](int n) { return times(n, "def f{0}() = 1\nlet c{0} = f{0}()\n") + "move m: lose"; }},
        {10'000, "inputs", [](int n) { return times(n, "param p{0}: int\n") + "move m: lose"; }},
        {20, "operations",
         [](int n) { return lost_if_positive(times(n, "(0 < ") + "1" + times(n, " < 2)")); }},
        {static_cast<int>(kMaxRulesBytes), "16 MB",
         [](int n) { return "move m: lose #" + std::string(n - 14, '-'); }},
    };
    for (const Bounded& limit : limits) {
        EXPECT_EQ(limit_in([&] { program_of(limit.rules(limit.most)); }), "") << limit.says;
        EXPECT_THAT(limit_in([&] { program_of(limit.rules(limit.most + 1)); }),
                    ::testing::HasSubstr(limit.says));
    }
}

TEST(Limits, FarPastThem) {
    constexpr int kFar = 20'000;
    for (const std::string& rules :
         {lost_if_positive(times(kFar, "-") + "1"), lost_if_positive(times(kFar, "2 ** ") + "1"),
          lost_if_positive(times(kFar, "1 if true else ") + "1"), chain_of_defs(5000),
          lost_if_positive("[1]" + times(kFar, "[0]")), lost_if_positive(times(kFar, "1 < ") + "1"),
          lost_if_positive("sum(1" + times(kFar, " for a{0} in 1..1") + ")"),
          "move m:\n if true: win\n" + times(kFar, " elif true: win\n"),
          "move m: " + times(kFar, "for a{0} in 1..1: ") + "win",
          "param p: " + times(kFar, "list["), "move m: win\nexpect p=" + times(kFar, "[")})
        EXPECT_THAT(limit_in([&] { program_of(rules); }), ::testing::HasSubstr("nest"))
            << rules.substr(0, 60);
}

TEST(Limits, OnTheStepsOfALoop) {
    // Each turn counts as a whole tank of fuel, though it takes no time.
    const auto walked = [](const char* loop, int turns) {
        return limit_in([&] {
            ask("let xs = [0] * 3000\n" + fmt::format(fmt::runtime(loop), turns) + "\nmove m: win",
                {});
        });
    };
    for (const char* loop :
         {"let found = any(xs != xs for i in 1..{})",
          "def f():\n for i in 1..{}: return 1 if xs != xs\n return 0\nlet found = f()"}) {
        EXPECT_EQ(walked(loop, 480'000), "");
        EXPECT_THAT(walked(loop, 500'000), ::testing::HasSubstr("1,000,000,000"));
    }
    EXPECT_EQ(walked("let found = any(i == {} for i in 1..10**18)", 5), "");
    EXPECT_EQ(walked("let none = sum(1 for i in 1..{} for j in 1..1 // 0)", 0), "");
}

TEST(Limits, OnTheChoicesOfAPosition) {
    const auto walkable = [](const char* choices, i64 n) {
        const Program program = program_of(fmt::format("state n: int\nmove m({}): n = 0", choices));
        Budget budget;
        Meter meter(budget);
        const Constants none;
        Interpreter interpreter(program, none, meter);
        return limit_in([&] { need_walkable_moves(interpreter, {{Value(n)}}); }).empty();
    };
    for (const auto& [choices, most] : {std::pair("k in 1..n", kMaxChoicesWalked),
                                        {"a in 1..n, b in 1..n", 1 << 20},
                                        {"a in [1, 2], b in a..n", kMaxChoicesWalked}}) {
        EXPECT_TRUE(walkable(choices, most)) << choices;
        EXPECT_FALSE(walkable(choices, most + 1)) << choices;
    }
    EXPECT_TRUE(walkable("a in 1..0, b in 1..n", kMaxInt));
    EXPECT_EQ(ask("state n: int\nmove m(k in 1..n): n = 0", {"n=10**18"}).move, "m(1)");
}

// The sanitizers' frames are larger.
TEST(Limits, CappedStackOfAThread) {
    struct Work {
        std::string rules;
        std::string limit = {};
    };
    const auto on_stack = [](size_t kilobytes, Work work) {
        pthread_attr_t attributes;
        pthread_attr_init(&attributes);
        pthread_attr_setstacksize(&attributes, kilobytes << 10);
        pthread_t thread{};
        const auto run = [](void* argument) -> void* {
            Work& given = *static_cast<Work*>(argument);
            given.limit = limit_in([&] { ask(given.rules, {}); });
            return nullptr;
        };
        EXPECT_EQ(pthread_create(&thread, &attributes, run, &work), 0);
        pthread_join(thread, nullptr);
        pthread_attr_destroy(&attributes);
        return work.limit;
    };
    // From the smallest up, since the system may hand out an earlier, larger stack again.
    for (const auto& rules : {long_sum, chain_of_defs}) {
        EXPECT_EQ(on_stack(256, {rules(55)}), "");
        EXPECT_THAT(on_stack(256, {rules(990)}), ::testing::HasSubstr("a stack of"));
    }
    for (const auto& rules : {long_sum, chain_of_defs}) EXPECT_EQ(on_stack(4096, {rules(990)}), "");
}

}  // namespace
}  // namespace whowins::testing
