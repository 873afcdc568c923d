#pragma once

#include "apps/cli/option_list.hpp"
#include "tools/emit/emit.hpp"

namespace whowins::cli {

struct EmitRequest {
    EmitWishes wishes;

    void declare(OptionList& options);
};

}  // namespace whowins::cli
