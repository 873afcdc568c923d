// Starts programs, with no shell. What a program gets does not depend on how the calling process
// has set up its signals, or on which of its standard streams are open.
#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "os/file.hpp"

namespace whowins::os {

inline constexpr int kOurs = -2;

struct Launch {
    std::string path;
    std::vector<std::string> words;  // The first is its own name.
    std::vector<std::string> environment;
    std::vector<int> descriptors;  // They become its 0, 1, 2 and so on. kOurs passes ours on.
    std::string folder = {};       // Where it runs; by default, where we do.
    pid_t group = 0;               // The process group that it joins; by default, a new one.
    // A part of whowins stays in our process group, and treats signals as we do.
    bool is_ours = false;
};

// The id of the new process; or else 0, with errno set.
pid_t spawn(Launch launch);
// Waits for a child to end.
void reap(pid_t child);

std::vector<std::string> our_environment();

// A file in memory, so that handing a child its input neither blocks nor leaves anything behind.
// Closed, with errno set, on a failure.
File file_holding(std::string_view bytes);

// Both ends are closed, with errno set, on a failure.
struct Pipe {
    Pipe();

    File reading;
    File writing;
};

}  // namespace whowins::os
