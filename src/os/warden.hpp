// The Runner's other half. Over the socket, it hears the length of an input as a u64 and then the
// input; and it says a Report, and then the output and the errors.
#pragma once

#include "os/runner.hpp"

namespace whowins::os {

struct Report {
    ProgramRun::End end;
    int code;
    double seconds;
    u64 output_bytes;
    u64 error_bytes;
};

template <class Plain>
std::string_view bytes_of(const Plain& plain) {
    return {reinterpret_cast<const char*>(&plain), sizeof(plain)};
}

// False if the other end has closed.
bool send_all(const File& socket, std::string_view bytes);

// For a process of its own, which it ends once the socket closes.
[[noreturn]] void serve_runs(const File& socket, const std::string& path,
                             std::vector<std::string> command, double max_seconds);

}  // namespace whowins::os
