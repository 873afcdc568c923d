#pragma once

#include "cli/option_list.hpp"
#include "emit/emit.hpp"

namespace whowins::cli {

struct EmitRequest {
    EmitWishes wishes;

    void declare(OptionList& options);
};

}  // namespace whowins::cli
