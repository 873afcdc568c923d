#pragma once

#include <cstdint>
#include <optional>

#include "apps/cli/option_list.hpp"

namespace whowins::cli {

struct SurveyRequest {
    static constexpr const char* kFamilyHelp =
        "octal:3 (up to 3 digits), octal:0.1xx, subtract:1..10 (every subset), or a GAME with "
        "ranges. Left out, the database is only read";
    static constexpr const char* kInputsHelp =
        "For a GAME, name=a..b and name=value; the laws are about the inputs that are left out. "
        "For subtract, size=a..b";

    std::string database;
    std::optional<std::int64_t> bound;
    std::optional<double> game_seconds;
    bool outcomes = false;
    bool retries = false;
    std::optional<size_t> format;  // A survey::ExportFormat.

    void declare(OptionList& options);
};

}  // namespace whowins::cli
