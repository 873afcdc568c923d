// The playground over HTTP, as docs/http-api.md describes it.
#pragma once

#include <span>

#include "apps/web/job_process.hpp"
#include "base/embedded.hpp"
#include "base/function_ref.hpp"

namespace whowins::apps::web {

struct ServerSettings {
    JobLimits limits;
    int port = 0;  // 0 for any free one.
    size_t jobs = 0;
    size_t queue = 0;
    std::span<const EmbeddedFile> page;
};

// Serves until the process is ended. `ready` hears the address once clients can connect. Throws
// InputError if the port cannot be had.
void serve(const ServerSettings& settings, FunctionRef<void(const std::string&)> ready);

}  // namespace whowins::apps::web
