#pragma once

#include "apps/cli/option_list.hpp"

namespace whowins::cli {

struct PlayRequest {
    int person = 0;  // 0 to make the first move.
    size_t columns = 0;

    void declare(OptionList& options);
};

}  // namespace whowins::cli
