#pragma once

#include <optional>
#include <string>

#include "apps/cli/option_list.hpp"

namespace whowins::cli {

struct ExplainRequest {
    bool in_words = false;
    std::optional<std::string> tree_path;
    std::optional<size_t> depth;
    std::optional<size_t> width;
    std::optional<size_t> tree_size;

    void declare(OptionList& options);
};

}  // namespace whowins::cli
