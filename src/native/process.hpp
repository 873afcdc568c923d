#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/file.hpp"

namespace whowins {

struct ProcessResult {
    bool succeeded = false;
    std::string complaint;  // Why not, in a line.
};

// The path of a program, looked up on PATH unless the name has a slash. Empty if there is none.
std::string find_program(const std::string& name);

// A running program, with no shell. It leads a process group of its own, so that all that it
// started is killed with it when this object goes.
class Process {
public:
    Process() = default;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    // It runs in `folder`, which is also its TMPDIR, or where we do if that is empty, and reads
    // `input`. False, with errno set, if it could not be started.
    bool start(std::vector<std::string> command, const std::string& folder,
               std::string_view input = {});
    // Waits about this long at most. Whether it succeeded, once it has ended.
    std::optional<bool> wait(int milliseconds);
    // The beginning of its standard output and error, together.
    const std::string& output() const { return output_; }

private:
    bool read_some(int milliseconds);

    int id_ = 0;
    File reading_;
    std::string output_;
};

// Runs a program, with no shell, in `folder`, which is also its TMPDIR. The program and all that
// it started are killed when `max_seconds` pass or the Budget throws.
ProcessResult run_process(const std::vector<std::string>& command, const std::string& folder,
                          double max_seconds, Budget& budget);

}  // namespace whowins
