#pragma once

#include <optional>
#include <string>

#include "apps/cli/option_list.hpp"

namespace whowins::cli {

struct LawRequest {
    std::optional<std::string> claim;
    std::optional<std::string> proof_folder;

    void declare(OptionList& options) {
        options.text("--claim", "EXPR",
                     "Prove or refute your own law: true exactly at the losses or, with --grundy, "
                     "the value",
                     [this](const std::string& text) { claim = text; });
        options.text("--proof", "DIR", "Write the proof in words, and its SMT-LIB files, there",
                     [this](const std::string& path) { proof_folder = path; });
    }
};

}  // namespace whowins::cli
