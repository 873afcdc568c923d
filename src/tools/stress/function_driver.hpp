// Runs a judge's function, in a C++ or Python file of the user's, as if it were a program.
#pragma once

#include "os/cache.hpp"
#include "solve/plan/job.hpp"
#include "tools/emit/interface.hpp"
#include "whowins/stress.hpp"

namespace whowins::tools::stress {

class FunctionDriver {
public:
    // `fixed` has no ranges. A C++ file is compiled here. Throws InputError.
    FunctionDriver(Job& job, const Inputs& fixed, const StressPlan& plan);

    const std::vector<std::string>& command() const { return command_; }
    // What that command reads, to call the function with these inputs.
    std::string arguments(const judge::Settled& settled) const;

private:
    void compile(const std::string& file, Job& job);

    const Program& rules_;
    emit::Interface interface_;
    std::optional<Cache> cache_;
    std::optional<Cache::Workshop> workshop_;
    std::vector<std::string> command_;
};

}  // namespace whowins::tools::stress
