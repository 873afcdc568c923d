// What whowins needs of the machine. The folder os/ has the POSIX form of each part.
#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "whowins/options.hpp"

namespace whowins {

class Budget;

class MemoryProbe {
public:
    virtual ~MemoryProbe() = default;
    // The least of the physical memory, the control group's limit and the process's own limits.
    virtual u64 usable_bytes() const = 0;
    // What the system could give when it was first asked, without swapping.
    virtual u64 free_bytes() const = 0;
    virtual u64 resident_bytes() const = 0;
};

// Why there is no native code. The interpreter answers in its place.
class NativeUnavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct LoadedCode {
    // The function `whowins_entry`. The code stays loaded for as long as this is held.
    std::shared_ptr<void> entry;
    double compile_seconds = 0;  // It is 0 if the code came from the cache.
};

struct NativeSource {
    std::string text;
    bool uses_library = false;  // It has the standard headers, and may throw.
};

class Compiler {
public:
    virtual ~Compiler() = default;
    // Takes the code from the cache or, if `may_compile`, compiles it; otherwise there is no entry.
    // Throws NativeUnavailable, and what the Budget throws.
    virtual LoadedCode load(const NativeSource& source, const Toolchain& toolchain,
                            bool may_compile, Budget& budget) const = 0;
};

struct ProverReply {
    enum class Kind : u8 { Unsat, Sat, Unknown };

    Kind kind = Kind::Unknown;
    std::string prover;
    std::string text;  // The model; or why there is no answer, as a clause.
};

class Prover {
public:
    struct Installed {
        std::string name;
        std::string path;
    };

    virtual ~Prover() = default;
    virtual std::vector<Installed> installed() const = 0;
    // Hands an SMT-LIB script to the entrants, until one decides it. The reply is Unsat only if one
    // printed that word and no other, and ended well. Throws what the Budget throws.
    virtual ProverReply ask(std::span<const Installed> entrants, const std::string& script,
                            double seconds, Budget& budget) const = 0;
};

// Every Budget has one, so that is how the work reaches it.
struct Machine {
    const MemoryProbe& memory;
    const Compiler& compiler;
    const Prover& prover;
    // Those that the process may run on, or fewer under a control group's quota.
    int (*usable_cores)();
};

const Machine& this_machine();

// The widest vectors that the processor has, in 64-bit words: 2, 4 or 8.
int vector_words();

}  // namespace whowins
