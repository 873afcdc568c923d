// The parts of this_machine(), and what else the programs ask of a POSIX system.
#pragma once

#include <string>

#include "base/layers.hpp"
#include "base/machine.hpp"

namespace whowins::os {

// It runs a C++ compiler, and keeps its output in a Cache.
const Compiler& system_compiler();
// The path of the one that a Toolchain names, or else of the usual one. Throws NativeUnavailable.
std::string find_compiler(const std::string& wanted);
// It runs Z3 and cvc5. WHOWINS_Z3 and WHOWINS_CVC5 may name other programs or, if empty, none.
const Prover& system_prover();

u64 peak_resident_bytes();

// A file that is built and installed with the program: beside it, or in lib/whowins of its
// prefix. Empty if it is in neither place.
std::string companion_path(const std::string& name);

// Equal on two machines only if code tuned for one runs on the other. Empty where we cannot tell.
std::string processor_identity();

}  // namespace whowins::os
