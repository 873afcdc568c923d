#pragma once

#include "cli/option_list.hpp"

namespace whowins::cli {

struct CertificateRequest {
    void declare(OptionList& options);
};

}  // namespace whowins::cli
