#include "os/machine.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "os/memory_limits.hpp"

namespace whowins::os {
namespace {

u64 measure_usable_bytes() {
    u64 bytes = static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0) bytes = std::min<u64>(bytes, limit.rlim_cur);
    }
    return within_control_groups(bytes);
}

class SystemMemory final : public MemoryProbe {
public:
    u64 usable_bytes() const override {
        static const u64 bytes = measure_usable_bytes();
        return bytes;
    }

    u64 free_bytes() const override {
        static const u64 bytes = available_bytes().value_or(usable_bytes());
        return bytes;
    }

    u64 resident_bytes() const override {
        const std::string text = read_system_file("/proc/self/statm");
        const size_t second_field = text.find(' ');
        if (second_field == std::string::npos) return peak_resident_bytes();
        return std::strtoull(text.c_str() + second_field, nullptr, 10) * page_bytes();
    }
};

int usable_cores() {
    static const u64 quota = cores_in_quota();
    cpu_set_t cores;
    const i64 count = sched_getaffinity(0, sizeof cores, &cores) == 0
                          ? CPU_COUNT(&cores)
                          : sysconf(_SC_NPROCESSORS_ONLN);
    return static_cast<int>(std::min<u64>(std::max<i64>(count, 1), quota));
}

}  // namespace

u64 peak_resident_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<u64>(usage.ru_maxrss) * 1024;
}

#if defined(__x86_64__)

std::string processor_identity() {
    std::string identity = fmt::format("{} words", vector_words());
    for (const unsigned leaf : {0U, 1U, 7U, 0x80000001U}) {
        std::array<unsigned, 4> words{};
        __get_cpuid_count(leaf, 0, words.data(), &words[1], &words[2], &words[3]);
        if (leaf == 1) words[1] = 0;  // It names the core that asks.
        for (const unsigned word : words) identity += fmt::format(" {:x}", word);
    }
    return identity;
}

#else

std::string processor_identity() { return {}; }

#endif

std::string companion_path(const std::string& name) {
    std::error_code error;
    const std::filesystem::path folder =
        std::filesystem::read_symlink("/proc/self/exe", error).parent_path();
    if (error) return {};
    for (const auto& path : {folder / name, folder.parent_path() / "lib" / "whowins" / name}) {
        if (std::filesystem::exists(path, error)) return path;
    }
    return {};
}

}  // namespace whowins::os

namespace whowins {

using namespace os;

const Machine& this_machine() {
    static const SystemMemory memory;
    static const Machine machine{memory, system_compiler(), system_prover(), usable_cores};
    return machine;
}

int vector_words() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f")) return 8;
    if (__builtin_cpu_supports("avx2")) return 4;
#endif
    return 2;
}

}  // namespace whowins
