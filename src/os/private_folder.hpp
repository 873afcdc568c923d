#pragma once

#include <string>

#include "os/file.hpp"

namespace whowins::os {

// Whether it is ours, and no one else can write to it.
bool is_ours_alone(const File& file);

struct PrivateFolder {
    File file;               // Closed on a failure; then errno is set, unless `exposed_at` is.
    std::string path;        // Absolute, and through no link.
    std::string exposed_at;  // The folder or the link on the way that others could change.
};

// Opens a folder that is ours alone, and makes what is missing of its path. Whoever can replace a
// folder or a link on the way can replace all below it, so each has to be ours or the system's.
PrivateFolder make_private_folder(const std::string& path);

}  // namespace whowins::os
