// The random tester as tests: one for each family of shapes, or else the run that
// scripts/random-test asks for.
#include "tester/tester.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>

#include "support/property.hpp"
#include "tester/random_trials.hpp"
#include "tester/shapes.hpp"

namespace whowins::testing::tester {
namespace {

constexpr u64 kGames = 2000;
constexpr u64 kBoost = 2;

struct Family {
    std::string name;
    Words must_run;
};

std::vector<Family> families() {
    return {
        {"Language",
         {"compared distance",
          "compared error",
          "compared line",
          "compared moves",
          "compared refusal",
          "compared table",
          "compared value",
          "kernel backtrack",
          "kernel memo",
          "kernel reference",
          "kernel search",
          "kernel table",
          "native memo",
          "program backtrack in C++",
          "program backtrack in Python",
          "program memo in C++",
          "program memo in Python",
          "fact left-board",
          "fact full-table",
          "fact key-array",
          "shortcut fixed-values",
          "shortcut forecast",
          "shortcut search"}},
        {"Code", {"native search", "shortcut native"}},
        {"Twins",
         {"compared hit", "compared near miss", "kernel pair-table", "shortcut bounds",
          "shortcut fixed-state", "shortcut ordering", "shortcut table-cuts"}},
        {"Programs",
         {"compared hit", "compared near miss", "fact own-program", "fact sum-of-parts",
          "kernel parts", "native program", "program placements in C++",
          "program placements in Python", "program walk in C++", "program walk in Python",
          "shortcut counts", "shortcut derived", "shortcut indexes", "shortcut placements",
          "shortcut programs", "shortcut rows", "shortcut trails", "shortcut unpacking",
          "shortcut windows"}},
        {"Numbers",
         {"fact dense-table", "fact push-sieve", "program sieve in C++", "program sieve in Python",
          "kernel dense-table", "kernel push-sieve", "kernel retrograde", "kernel rolling-table",
          "native backtrack", "native rolling-table", "native table", "program table in Python",
          "shortcut dense", "shortcut divisors", "shortcut push", "shortcut ranges",
          "shortcut rolling"}},
        {"Heaps",
         {"fact canonical-forms", "fact heap-list", "fact heap-table", "fact period",
          "kernel heap-list", "kernel heap-search", "kernel heap-table", "kernel period",
          "native dense-table", "shortcut heap-lists", "shortcut heaps", "shortcut periods",
          "shortcut sparse-space", "fact quotient", "kernel quotient", "shortcut quotients"}},
        {"Subsets",
         {"fact subset-sweep", "kernel subset-sweep", "program bit mask in C++",
          "program bit mask in Python", "shortcut subsets", "shortcut vectors"}},
        {"Lists",
         {"fact interval-table", "kernel interval-table", "shortcut hoisting", "shortcut intervals",
          "shortcut list-ends", "shortcut prefix-sums"}},
        {"Boards",
         {"kernel board-search", "fact threads", "fact declared-symmetry", "fact sorted-cells",
          "shortcut alpha-beta", "shortcut boards", "shortcut dead-cells", "shortcut history",
          "shortcut look-ahead", "shortcut null-windows", "shortcut parts", "shortcut symmetry"}},
        {"Regions",
         {"kernel region-search", "shortcut regions", "shortcut region-values", "shortcut threats",
          "shortcut colours", "fact turns"}},
        {"Sums",
         {"compared sum", "kernel canonical-forms", "kernel sum", "native canonical-forms",
          "shortcut canonical-forms", "fact sum-fraction", "fact sum-left-to-search",
          "fact sum-switch", "fact sum-with-form"}},
        {"Laws",
         {"fact law", "compared large start", "compared law", "kernel law", "program law in C++",
          "program law in Python", "program table in C++", "shortcut laws"}},
    };
}

std::string setting(const char* name, const std::string& otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? text : otherwise;
}

Family whole_tester() {
    Family all{"ByHand", required_names()};
    for (const std::string& name : language_names()) all.must_run.push_back(name);
    return all;
}

bool is_run_by_hand() { return std::getenv("WHOWINS_RANDOM_COUNT") != nullptr; }

Plan plan_by_hand() {
    return {.first = std::stoull(setting("WHOWINS_RANDOM_FIRST", "0")),
            .count = std::stoull(setting("WHOWINS_RANDOM_COUNT", "0")),
            .only = setting("WHOWINS_RANDOM_ONLY", ""),
            .boost = std::stoull(setting("WHOWINS_RANDOM_BOOST", "1")),
            .shrink_seconds = std::stod(setting("WHOWINS_RANDOM_SHRINK", "60")),
            .folder = setting("WHOWINS_RANDOM_FOLDER", ".")};
}

Plan plan_for(const Family& family) {
    const auto count = static_cast<u64>(kGames * test_scale());
    return {.first = (std::stoull(setting("WHOWINS_TEST_SEED", "1")) - 1) * count,
            .count = count,
            .only = family.name,
            .boost = kBoost,
            .folder = ::testing::TempDir()};
}

class RandomTester : public ::testing::TestWithParam<Family> {};

TEST_P(RandomTester, FindsNothingWrong) {
    const Plan plan = is_run_by_hand() ? plan_by_hand() : plan_for(GetParam());
    Tally tally = run_tester(plan, [](const std::string& failure) { ADD_FAILURE() << failure; });
    for (const std::string& name : GetParam().must_run) tally.try_emplace(name, 0);
    for (const auto& [name, count] : tally) fmt::print("tally\t{}\t{}\n", name, count);

    // The script adds its chunks up first. Other seeds may miss what is rare.
    if (is_run_by_hand() || plan.first != 0 || plan.count < kGames) return;
    for (const std::string& name : GetParam().must_run) EXPECT_GT(tally[name], 0U) << name;
}

INSTANTIATE_TEST_SUITE_P(Games, RandomTester,
                         ::testing::ValuesIn(is_run_by_hand() ? std::vector{whole_tester()}
                                                              : families()),
                         [](const auto& info) { return info.param.name; });

TEST(RandomFamilies, UseTheWholeLanguage) {
    std::set<std::string> used;
    for (u64 seed = 0; seed < kGames; ++seed)
        used.merge(language_in(random_games(seed).front().rules));
    for (const std::string& name : language_names()) EXPECT_TRUE(used.contains(name)) << name;
}

TEST(RandomFamilies, HaveEveryShapeAndAskForEverythingToRun) {
    std::set<std::string> names;
    std::set<std::string> asked_for;
    for (const Family& family : families()) {
        names.insert(family.name);
        asked_for.insert(family.must_run.begin(), family.must_run.end());
    }
    for (const Shape& shape : shapes()) EXPECT_TRUE(names.contains(shape.family)) << shape.name;
    for (const std::string& name : required_names()) EXPECT_TRUE(asked_for.contains(name)) << name;
}

}  // namespace
}  // namespace whowins::testing::tester
