#pragma once

#include "cli/option_list.hpp"

namespace whowins::cli {

struct ServeRequest {
    void declare(OptionList& options);
};

}  // namespace whowins::cli
