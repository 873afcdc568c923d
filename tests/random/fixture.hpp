// Every engine, kernel and switch against the Judge, errors included.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <string_view>

#include "random/judge.hpp"
#include "random/random_game.hpp"
#include "solve/options.hpp"

namespace whowins::testing {

class RandomGames : public ::testing::Test {
protected:
    void run(RandomGame (*make)(), int count, bool native);
    // A generator that stops reaching a technique, or errors, would pass for ever.
    void expect_seen(std::initializer_list<std::string_view> names);

private:
    void vary_switches(bool native);
    std::string check_all_methods(bool native);
    std::string check(const Judge& judge);
    std::string check_table();

    static constexpr double kMaxTree = 20'000;

    RandomGame game_;
    Program program_;
    JobOptions options_;
    Limits limits_;
    std::map<std::string, int> seen_;
};

}  // namespace whowins::testing
