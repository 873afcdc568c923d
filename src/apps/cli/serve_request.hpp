#pragma once

#include "apps/cli/option_list.hpp"

namespace whowins::cli {

struct ServeRequest {
    int port = 8394;
    int jobs = 6;
    int queue = 24;
    bool no_browser = false;

    void declare(OptionList& options);
};

}  // namespace whowins::cli
