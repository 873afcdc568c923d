// The machine as a browser has it: one thread, no compiler, no files, and Z3 for a prover.
#include "base/machine.hpp"

#include <unistd.h>
#include <zlib.h>

#include "apps/wasm/host.hpp"
#include "base/budget.hpp"
#include "base/embedded.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins {
namespace {

// Memory is never given back, so the end of the heap is what the program holds.
class LinearMemory final : public MemoryProbe {
public:
    u64 usable_bytes() const override { return u64{2} << 30; }
    u64 free_bytes() const override { return u64{4} << 28; }
    u64 resident_bytes() const override { return reinterpret_cast<uintptr_t>(sbrk(0)); }
};

class NoCompiler final : public Compiler {
public:
    LoadedCode load(const NativeSource&, const Toolchain&, bool, Budget&) const override {
        throw NativeUnavailable("a browser has no C++ compiler");
    }
};

class HostProver final : public Prover {
public:
    std::vector<Installed> installed() const override { return {{"z3", "z3"}}; }

    ProverReply ask(std::span<const Installed>, const std::string& script, double seconds,
                    Budget& budget) const override {
        budget.check();
        if (const std::optional<double> limit = budget.limits().seconds)
            seconds = std::min(seconds, *limit - budget.seconds());
        std::string output(apps::wasm::host_prove(script.data(), script.size(), seconds), '\0');
        apps::wasm::host_take(output.data());
        budget.check();
        const std::string_view said = trim(output);
        if (said == "unsat") return {ProverReply::Kind::Unsat, "z3", {}};
        if (said.substr(0, said.find('\n')) == "sat") return {ProverReply::Kind::Sat, "z3", output};
        return {ProverReply::Kind::Unknown,
                {},
                said == "unknown" ? "z3 gave up" : "z3 failed and said " + quote(said)};
    }
};

[[noreturn]] void no_files(const std::string& path) {
    throw InputError(quote(path) + " names a file, and the playground reads none");
}

}  // namespace

const Machine& this_machine() {
    static const LinearMemory memory;
    static const NoCompiler compiler;
    static const HostProver prover;
    static const Machine machine{memory, compiler, prover, [] { return 1; }};
    return machine;
}

Toolchain Toolchain::from_environment() { return {}; }

int vector_words() { return 2; }

// They only go in front of code for a compiler.
std::span<const EmbeddedFile> runtime_headers() { return {}; }

Buffer<char> read_file(const std::string& path, u64, Budget&) { no_files(path); }
void replace_file(const std::string& path, std::initializer_list<std::string_view>) {
    no_files(path);
}
void need_replaceable(const std::string& path) { no_files(path); }
std::shared_ptr<void> lock_file(const std::string& path) { no_files(path); }

}  // namespace whowins

// Only checkpoints need zlib, and those are files.
uLong crc32_z(uLong /*crc*/, const Bytef* /*buf*/, z_size_t /*len*/) { whowins::unreachable(); }
