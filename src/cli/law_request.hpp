#pragma once

#include "cli/option_list.hpp"

namespace whowins::cli {

struct LawRequest {
    void declare(OptionList& /*options*/) {}
};

}  // namespace whowins::cli
