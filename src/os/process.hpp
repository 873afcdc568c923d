#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/layers.hpp"
#include "os/file.hpp"

namespace whowins::os {

struct ProcessResult {
    bool succeeded = false;
    std::string complaint;  // Why not, in a line.
};

// The path of a program, looked up on PATH unless the name has a slash. Empty if there is none.
std::string find_program(const std::string& name);

// A running program. It and all that it starts are in a process group of their own, which is killed
// when this object goes, or when our process does, by SIGKILL too. No shell reads its words as
// code.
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
    bool is_output_cut() const;
    // The memory that it and its descendants hold, apart from their code.
    u64 bytes() const;

private:
    void start_keeper();
    bool read_some(int milliseconds);
    std::optional<bool> has_succeeded() const;

    int id_ = 0;
    int keeper_ = 0;
    File lifeline_;
    File status_;  // Open if a shell passes on its exit status.
    File reading_;
    std::string output_;
};

// Runs a program in `folder`, which is also its TMPDIR. It is killed when `max_seconds` pass, when
// it takes more memory than the Budget has left, or when the Budget throws.
ProcessResult run_process(const std::vector<std::string>& command, const std::string& folder,
                          double max_seconds, Budget& budget);

}  // namespace whowins::os
