#include "base/machine.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "base/file.hpp"

namespace whowins {
namespace {

std::string read_system_file(const std::string& path) {
    const File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::array<char, 4096> text;
    const ssize_t size = file ? ::read(file.descriptor(), text.data(), text.size()) : 0;
    return {text.data(), static_cast<size_t>(std::max<ssize_t>(size, 0))};
}

u64 page_bytes() { return static_cast<u64>(sysconf(_SC_PAGESIZE)); }

// A limit may stand on any ancestor of the process's group. "max" reads as 0, and means none.
u64 group_limit(const std::string& root, std::string group, const char* name) {
    u64 least = ~u64{0};
    for (;; group.resize(group.rfind('/'))) {
        const std::string text = read_system_file(fmt::format("{}{}/{}", root, group, name));
        if (const u64 limit = std::strtoull(text.c_str(), nullptr, 10)) {
            least = std::min(least, limit);
        }
        if (group.find('/') == std::string::npos) return least;
    }
}

u64 measure_usable_bytes() {
    u64 bytes = static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) == 0) bytes = std::min<u64>(bytes, limit.rlim_cur);
    }
    std::istringstream groups(read_system_file("/proc/self/cgroup"));
    for (std::string line; std::getline(groups, line);) {
        const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
        if (line.starts_with("0::")) {
            bytes = std::min(bytes, group_limit("/sys/fs/cgroup", group, "memory.max"));
        } else if (line.find(":memory:") != std::string::npos) {
            bytes = std::min(bytes,
                             group_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
        }
    }
    return bytes;
}

}  // namespace

u64 usable_bytes() {
    static const u64 bytes = measure_usable_bytes();
    return bytes;
}

u64 resident_bytes() {
    const std::string text = read_system_file("/proc/self/statm");
    const size_t second_field = text.find(' ');
    if (second_field == std::string::npos) return peak_resident_bytes();
    return std::strtoull(text.c_str() + second_field, nullptr, 10) * page_bytes();
}

u64 peak_resident_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<u64>(usage.ru_maxrss) * 1024;
}

int usable_cores() {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return std::max(1, CPU_COUNT(&cores));
    return static_cast<int>(std::max(1L, sysconf(_SC_NPROCESSORS_ONLN)));
}

#if defined(__x86_64__)

int vector_words() {
    if (__builtin_cpu_supports("avx512f")) return 8;
    return __builtin_cpu_supports("avx2") ? 4 : 2;
}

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

int vector_words() { return 2; }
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

}  // namespace whowins
