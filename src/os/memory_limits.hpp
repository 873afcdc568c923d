// What /proc and the control groups say about memory and processors.
#pragma once

#include <optional>
#include <string>

#include "base/integers.hpp"

namespace whowins::os {

// The whole of a small file. Empty if it cannot be read.
std::string read_system_file(const std::string& path);
u64 page_bytes();

// `bytes`, or less if a control group of this process, of either version, leaves it less. What the
// group's other processes hold is not left. `root` is put before each path, for tests.
u64 within_control_groups(u64 bytes, const std::string& root = {});

// The cores that the control groups' quotas of processor time amount to, rounded up. It is very
// large if there is no quota.
u64 cores_in_quota(const std::string& root = {});

// MemAvailable of /proc/meminfo: free memory, and the caches that would give way.
std::optional<u64> available_bytes(const std::string& root = {});

// The resident memory that no file backs, of a process and all its descendants.
u64 private_bytes_of_tree(int process);

}  // namespace whowins::os
