// Runs the user's program, many times over, and leaves nothing of it running.
//
// The runs are made by a warden, a process that is forked once. It adopts whatever a run leaves
// behind, even outside the run's process group, and kills it. It does the same when its socket
// closes, which happens however whowins ends, SIGKILL included.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "base/budget.hpp"
#include "os/file.hpp"

namespace whowins::os {

inline constexpr size_t kMaxOutputBytes = 1 << 20;
inline constexpr size_t kMaxErrorBytes = 64 << 20;

struct ProgramRun {
    enum class End : u8 {
        Exited,     // `code` is its status.
        Signalled,  // `code` is the signal.
        Hung,
        Flooded,     // `code` is the descriptor, 1 or 2.
        NotStarted,  // `code` is the errno.
    };

    End end = End::Exited;
    int code = 0;
    double seconds = 0;
    std::string output;
    std::string errors;  // The end of its standard error.
};

class Runner {
public:
    // The command is never passed to a shell. Throws InputError if there is no such program.
    // It assumes that the process has no other thread yet.
    Runner(const std::vector<std::string>& command, double max_seconds);
    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    // It returns once all is dead.
    ~Runner();

    // Throws what the Budget does, and is then good for nothing more; and InputError if the program
    // cannot be started.
    ProgramRun run(std::string_view input, Budget& budget);

private:
    std::string receive(size_t bytes, Budget& budget);

    std::string name_;
    File socket_;
    pid_t warden_ = 0;
};

}  // namespace whowins::os
