// A job is two processes. The keeper, which the server starts, does no work, so it is always free
// to see that the server has hung up or died. The worker is its child.
//
//   server --- socket --- keeper --- worker --- compiler, provers
#pragma once

#include "apps/web/job_process.hpp"

namespace whowins::apps::web {

// Reads the request from standard input, and has the reply written to standard output, which is the
// socket. When that closes, or the worker ends, it ends all that the job has started.
// It assumes that the process has one thread.
void keep_job(const std::string& task, const JobLimits& limits);

}  // namespace whowins::apps::web
