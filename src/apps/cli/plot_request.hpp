#pragma once

#include <optional>
#include <string>

#include "apps/cli/option_list.hpp"

namespace whowins::cli {

struct PlotRequest {
    std::optional<std::string> path;

    void declare(OptionList& options) {
        options.text("--plot", "FILE", "Draw one range, or two, as FILE.png or FILE.svg",
                     [this](const std::string& text) { path = text; });
    }
};

}  // namespace whowins::cli
