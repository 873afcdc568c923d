#pragma once

#include <memory>
#include <string>

#include "os/cache.hpp"
#include "solve/native/generate.hpp"
#include "whowins/options.hpp"

namespace whowins {

// Compiled rules, loaded. Any number of threads may run them.
class Module {
public:
    // From the cache or, if `may_compile`, from the compiler; otherwise null. Throws
    // NativeUnavailable, and what the Budget throws.
    static std::shared_ptr<const Module> load(const Program& program, Entry entry,
                                              const Toolchain& toolchain, bool may_compile,
                                              Budget& budget);

    Module(File file, Imports imports, double compile_seconds);
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;
    ~Module();

    // An rt::ExpandEntry or an rt::SweepEntry, as the Entry said.
    template <class Function>
    Function entry() const {
        return reinterpret_cast<Function>(entry_);
    }
    const Imports& imports() const { return imports_; }
    // 0 if it came from the cache.
    double compile_seconds() const { return compile_seconds_; }

private:
    File file_;
    Imports imports_;
    double compile_seconds_;
    void* library_ = nullptr;
    void* entry_ = nullptr;
};

}  // namespace whowins
