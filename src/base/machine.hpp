// What this machine offers the process.
#pragma once

#include <string>

#include "base/integers.hpp"

namespace whowins {

// The least of the physical memory, the control group's limit and the process's own limits.
u64 usable_bytes();
// What the system could give when it was first asked, without swapping.
u64 free_bytes();
u64 resident_bytes();
u64 peak_resident_bytes();
// Those that the process may run on, or fewer under a control group's quota.
int usable_cores();

// The widest vectors that the processor has, in 64-bit words: 2, 4 or 8.
int vector_words();

// A file that is built and installed with the program: beside it, or in lib/whowins of its
// prefix. Empty if it is in neither place.
std::string companion_path(const std::string& name);

// Equal on two machines only if code tuned for one runs on the other. Empty where we cannot tell.
std::string processor_identity();

}  // namespace whowins
