#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/scratch.hpp"
#include "support/shell.hpp"

namespace whowins::testing {

// Runs commands in a folder of its own.
class Surveying : public ::testing::Test {
protected:
    // The script may call `until_saved FILE`, which returns once that survey has a row.
    Finished run(const std::string& script) const;
    // What `whowins survey` prints; it has to succeed.
    std::string surveyed(const std::string& words) const;
    // By game.
    nlohmann::json rows_in(const std::string& database) const;
    void expect_refusal(const std::string& words, const std::string& cause) const;
    void change(const std::string& database, const std::string& sql) const;
    std::string path(const std::string& name) const { return scratch.path() + "/" + name; }

    Scratch scratch;
};

}  // namespace whowins::testing
