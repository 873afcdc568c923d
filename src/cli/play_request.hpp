#pragma once

#include "cli/option_list.hpp"

namespace whowins::cli {

struct PlayRequest {
    void declare(OptionList& /*options*/) {}
};

}  // namespace whowins::cli
