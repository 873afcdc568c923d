// Laws are read off a short table, so many are false. What is proved has to hold well beyond it.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/text.hpp"
#include "laws/proof/proving.hpp"
#include "random/judge.hpp"
#include "rules/lang/rules.hpp"
#include "support/layers.hpp"
#include "support/property.hpp"

namespace whowins::testing {
namespace {

constexpr i64 kTable = 24;
constexpr i64 kChecked = 70;

std::string random_heap_game(bool grundy) {
    std::string rules = "state n: int\nrequire n >= " + pick_number(0, 1) + "\n";
    rules += pick_from({"", "", "lose if n <= 0\n", "lose if n == 33\n"});
    if (!grundy) rules += pick_from({"", "stuck wins\n", "win if n == 2\n", "win if n < 0\n"});
    for (int move = pick(1, 2); move > 0; --move) {
        rules += fmt::format("move take{}(k in {}) if k <= n{}:\n    n -= k\n", move,
                             pick_from({"1.." + pick_number(1, 4), "[1, " + pick_number(2, 5) + "]",
                                        "2..3", "1..n % 3"}),
                             pick_from({"", "", " + 1", " and n % 2 == 0", " and (n < 40 or k > 1)",
                                        " and k != n % 4"}));
        rules += grundy ? pick_from({"", "", "", "    split n, 0\n"})
                        : pick_from({"", "", "    win if n == 0\n", "    lose if n == 0\n",
                                     "    again if k == 2\n"});
    }
    return rules;
}

// The values up to the middle of the table, then the shortest period of the rest.
std::optional<std::string> periodic_guess(const std::string& text, bool grundy) {
    const Program rules = read_rules("test", text);
    std::vector<std::string> values;
    for (i64 n = 0; n < kTable; ++n) {
        const auto verdict = Judge(rules, {}, {{Value(n)}}, grundy).verdict();
        if (!verdict) return {};
        values.push_back(grundy                 ? std::to_string(verdict->number())
                         : verdict->outcome < 0 ? "true"
                                                : "false");
    }
    for (i64 period = 1; period <= kTable / 3; ++period) {
        for (i64 first = 0; first <= kTable / 3; first += period) {
            if (!std::equal(values.begin() + first + period, values.end(), values.begin() + first))
                continue;
            std::string repeated = fmt::format(
                "[{}][n % {}]",
                join({values.begin() + first, values.begin() + first + period}, ", "), period);
            if (first == 0) return repeated;
            return fmt::format("[{}][n] if 0 <= n < {} else {}",
                               join({values.begin(), values.begin() + first}, ", "), first,
                               repeated);
        }
    }
    return {};
}

TEST(RandomProofs, WhatIsProvedAgreesWithSearch) {
    int proved = 0;
    int refused = 0;
    for_all(50, [&]() -> std::string {
        const bool grundy = one_in(3);
        std::string rules = random_heap_game(grundy);
        if (rules.find("split") != std::string::npos && rules.find("lose if") != std::string::npos)
            return {};
        const std::optional<std::string> law = periodic_guess(rules, grundy);
        if (!law) return {};
        const Attempt what{std::move(rules), *law, grundy};
        const Proof proof = attempt(what);
        ++(proof.proved ? proved : refused);
        for (i64 n = 0; proof.proved && n < kChecked; n += n < kTable ? 1 : 3) {
            std::string fault = fault_at(what, proof, {fmt::format("n={}", n)});
            if (!fault.empty()) return fault;
        }
        return {};
    });
    EXPECT_GE(proved, enough(15));
    EXPECT_GE(refused, enough(3));
}

}  // namespace
}  // namespace whowins::testing
