#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "apps/cli/option_list.hpp"

namespace whowins::cli {

struct CertificateRequest {
    std::optional<std::string> path;
    std::optional<std::uint64_t> positions;

    void declare(OptionList& options);
};

}  // namespace whowins::cli
