#pragma once

#include "base/budget.hpp"
#include "solve/native/generate.hpp"

namespace whowins::solve {

// Compiled rules, loaded. Any number of threads may run them.
struct Module {
    // From the cache or, if `may_compile`, from the compiler; otherwise null. Throws
    // NativeUnavailable, and what the Budget throws.
    static std::shared_ptr<const Module> load(const Program& program, Entry entry,
                                              const Toolchain& toolchain, bool may_compile,
                                              Budget& budget) {
        Generated generated = generate(program, entry);
        LoadedCode code =
            budget.machine().compiler.load({generated.text}, toolchain, may_compile, budget);
        if (!code.entry) return nullptr;
        return std::make_shared<const Module>(
            Module{std::move(code), std::move(generated.imports)});
    }

    LoadedCode code;
    Imports imports;

    // An rt::ExpandEntry or an rt::SweepEntry, as the Entry said.
    template <class Function>
    Function entry() const {
        return reinterpret_cast<Function>(code.entry.get());
    }
};

}  // namespace whowins::solve
