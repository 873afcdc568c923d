// The server's end of a job; see keeper.hpp for the other.
#pragma once

#include "base/function_ref.hpp"
#include "base/integers.hpp"
#include "whowins/requests.hpp"

namespace whowins::apps::web {

struct JobLimits {
    double seconds = 0;
    u64 bytes = 0;
    int threads = 0;
};

// Hears whole lines of the reply, and "" about twenty times a second. False to stop the job.
using Listener = FunctionRef<bool(std::string_view)>;

// Unless it is stopped, the last line is a result or an error, whatever becomes of the worker. When
// this returns, nothing that the job started is left.
void run_job(const std::string& task, std::string_view body, const JobLimits& limits,
             Listener listener);

}  // namespace whowins::apps::web
