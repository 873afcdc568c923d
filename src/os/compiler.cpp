// Compiles C++ with the system's compiler, and loads the result.
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "base/text.hpp"
#include "os/cache.hpp"
#include "os/machine.hpp"
#include "os/process.hpp"

namespace whowins::os {
namespace {

constexpr double kMaxCompileSeconds = 60;

std::vector<std::string> compile_command(const std::string& compiler, bool uses_library) {
    std::vector<std::string> command = {
        compiler,          "-std=c++17", "-O2",   "-w",
        "-pipe",           "-shared",    "-fPIC", "-fvisibility=hidden",
        "-fno-math-errno", "rules.cpp",  "-o",    "rules.so"};
    // Other code needs only the compiler's own helpers: memcpy and the like are in the process.
    if (!uses_library)
        command.insert(command.end(), {"-fno-strict-aliasing", "-nostdlib", "-lgcc"});
    if (uses_library) command.emplace_back("-ftree-vectorize");
    if (!processor_identity().empty()) command.emplace_back("-march=native");
    return command;
}

// A compiler that is replaced has another size or time, so it need not be run to be told apart.
std::string cache_key(const std::vector<std::string>& command, const std::string& text) {
    struct stat status{};
    stat(command[0].c_str(), &status);
    return fmt::format("{}\n{} {}\n{}\n{}", join(command, " "), status.st_size, status.st_mtime,
                       processor_identity(), text);
}

// The loader maps a file without looking at its length, and one that is cut short ends in SIGBUS.
// A linker writes the table of sections last.
void need_whole_object(const std::string& path, const std::string& compiler) {
    const File file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (!file) throw NativeUnavailable(fmt::format("{} made no output", compiler));
    ElfW(Ehdr) head{};
    struct stat status{};
    if (read(file.descriptor(), &head, sizeof(head)) == sizeof(head) &&
        fstat(file.descriptor(), &status) == 0 && std::memcmp(head.e_ident, ELFMAG, SELFMAG) == 0 &&
        head.e_shoff > 0 &&
        u128{head.e_shoff} + u64{head.e_shnum} * head.e_shentsize <=
            static_cast<u64>(status.st_size))
        return;
    throw NativeUnavailable(fmt::format(
        "the output of {} could not be loaded: it is no whole shared object", compiler));
}

// The file is loaded by its descriptor, so it is the very one that was checked. But dlopen() gives
// back any library that it has known under the same name, for as long as someone holds that one,
// and descriptors are used again. So the name also spells out which file it is, in binary: each
// "/." and each "//" leads nowhere.
std::string name_for_loader(const File& file) {
    struct stat status{};
    fstat(file.descriptor(), &status);
    std::string name = "/proc/self/fd";
    for (u128 bits = u128{status.st_dev} << 64 | status.st_ino; bits != 0; bits >>= 1)
        name += (bits & 1) != 0 ? "/." : "//";
    return fmt::format("{}/{}", name, file.descriptor());
}

std::shared_ptr<void> entry_of(File file) {
    if (!file) throw NativeUnavailable("the compiled rules did not stay in the cache");
    const std::string name = name_for_loader(file);
    void* const library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (void* const entry = library != nullptr ? dlsym(library, "whowins_entry") : nullptr)
        return {entry, [library, open = std::make_shared<File>(std::move(file))](void*) {
                    dlclose(library);
                }};
    const char* error = dlerror();
    std::string reason = error != nullptr ? error : "it has no entry";
    if (reason.starts_with(name + ": ")) reason.erase(0, name.size() + 2);
    if (library != nullptr) dlclose(library);
    throw NativeUnavailable("the compiled rules could not be loaded: " + reason);
}

class SystemCompiler final : public Compiler {
public:
    LoadedCode load(const NativeSource& source, const Toolchain& toolchain, bool may_compile,
                    Budget& budget) const override {
        const std::vector<std::string> command =
            compile_command(find_compiler(toolchain.compiler), source.uses_library);
        const Cache cache(toolchain.cache);
        const std::string key = cache_key(command, source.text);
        if (File cached = cache.find(key, budget)) return {entry_of(std::move(cached))};
        if (!may_compile) return {};

        const double began = budget.seconds();
        const Cache::Workshop workshop(cache);
        workshop.write("rules.cpp", source.text);
        const ProcessResult result =
            run_process(command, workshop.path(), kMaxCompileSeconds, budget);
        if (!result.succeeded) {
            throw NativeUnavailable(
                fmt::format("{} could not compile the rules: {}", command[0], result.complaint));
        }
        const std::string object = workshop.path() + "/rules.so";
        need_whole_object(object, command[0]);
        cache.store(key, object, budget);
        return {entry_of(cache.find(key, budget)), budget.seconds() - began};
    }
};

}  // namespace

std::string find_compiler(const std::string& wanted) {
    if (!wanted.empty()) {
        std::string path = find_program(wanted);
        if (path.empty())
            throw NativeUnavailable(
                fmt::format("the compiler {} was not found; check WHOWINS_CXX", quote(wanted)));
        return path;
    }
    for (const char* name : {"c++", "g++", "clang++"}) {
        if (std::string path = find_program(name); !path.empty()) return path;
    }
    throw NativeUnavailable("no C++ compiler was found; install g++, or name one in WHOWINS_CXX");
}

const Compiler& system_compiler() {
    static const SystemCompiler compiler;
    return compiler;
}

}  // namespace whowins::os

namespace whowins {

using namespace os;

Toolchain Toolchain::from_environment() {
    const char* compiler = std::getenv("WHOWINS_CXX");
    return {compiler != nullptr ? compiler : "", default_cache_folder()};
}

}  // namespace whowins
