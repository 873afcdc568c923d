#pragma once

#include "cli/option_list.hpp"

namespace whowins::cli {

struct SurveyRequest {
    static constexpr const char* kFamilyHelp = "";
    static constexpr const char* kInputsHelp = "";
    void declare(OptionList& options);
};

}  // namespace whowins::cli
