#include "os/memory_limits.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <vector>

#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "os/file.hpp"

namespace whowins::os {
namespace {

using Fields = std::vector<std::string_view>;

Fields fields_of(std::string_view text, char separator) {
    Fields fields;
    while (!text.empty()) {
        fields.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(fields.back().size() + 1, text.size()));
    }
    return fields;
}

// Nothing for "max", which is no limit.
std::optional<u64> leading_number(std::string_view text, int base = 10) {
    u64 number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number, base).ec != std::errc())
        return {};
    return number;
}

bool names(std::string_view list, std::string_view controller) {
    return std::ranges::count(fields_of(list, ','), controller) > 0;
}

// In statm, the second number is the resident pages, and the third those of them that files back.
u64 private_bytes(const std::string& folder) {
    const std::string text = read_system_file(folder + "/statm");
    const Fields pages = fields_of(text, ' ');
    if (pages.size() < 3) return 0;
    const u64 resident = leading_number(pages[1]).value_or(0);
    return (resident - std::min(resident, leading_number(pages[2]).value_or(0))) * page_bytes();
}

// mountinfo writes a blank in a path as \040.
std::string unescaped(std::string_view path) {
    std::string plain;
    for (size_t at = 0; at < path.size(); ++at) {
        const bool is_code = path[at] == '\\' && at + 3 < path.size();
        plain += is_code
                     ? static_cast<char>(leading_number(path.substr(at + 1, 3), 8).value_or('?'))
                     : path[at];
        if (is_code) at += 3;
    }
    return plain;
}

struct Group {
    std::string mount;  // Where its hierarchy, or a part of that, can be read.
    std::string path;   // Below the mount: empty, or else it begins with a slash.
};

// A line of mountinfo: "36 27 0:32 ROOT MOUNT-POINT OPTIONS [TAGS...] - TYPE SOURCE OPTIONS". A
// container may have mounted only its own group, which is then the ROOT.
std::vector<Group> places_of(std::string_view path, bool is_unified, std::string_view controller,
                             std::string_view mounts) {
    std::vector<Group> groups;
    for (const std::string_view line : fields_of(mounts, '\n')) {
        if (line.find(is_unified ? " - cgroup2 " : " - cgroup ") == std::string_view::npos)
            continue;
        const Fields fields = fields_of(line, ' ');
        if (fields.size() < 5 || !(is_unified || names(fields.back(), controller))) continue;
        const std::string top = fields[3] == "/" ? "" : unescaped(fields[3]);
        const bool is_below = (std::string(path) + "/").starts_with(top + "/");
        groups.push_back({unescaped(fields[4]),
                          is_below && path != "/" ? std::string(path.substr(top.size())) : ""});
    }
    return groups;
}

std::optional<u64> statistic(std::string_view table, std::string_view name) {
    for (const std::string_view line : fields_of(table, '\n')) {
        const Fields words = fields_of(line, ' ');
        if (words.size() == 2 && words[0] == name) return leading_number(words[1]);
    }
    return {};
}

// Past memory.high a process is not killed, but slowed down without end. Cached files give way to
// us, but not what others have allocated, nor the files of a tmpfs.
u64 left_in(const std::string& folder, bool is_unified, u64 bytes, const std::string& root) {
    const auto limit_in = [&](const char* name) {
        return leading_number(read_system_file(folder + name)).value_or(~u64{0});
    };
    const u64 limit = is_unified ? std::min(limit_in("/memory.max"), limit_in("/memory.high"))
                                 : limit_in("/memory.limit_in_bytes");
    if (limit >= u64{1} << 62) return bytes;  // Version 1 writes no limit as a number near 2^63.
    const std::string table = read_system_file(folder + "/memory.stat");
    const u64 held = statistic(table, is_unified ? "anon" : "total_rss").value_or(0) +
                     statistic(table, is_unified ? "shmem" : "total_shmem").value_or(0);
    const u64 by_others = held - std::min(held, private_bytes(root + "/proc/self"));
    // A crowded group still gives a little, which is all that most questions need.
    return std::min(bytes, std::max(limit - std::min(limit, by_others), limit / 16));
}

// A line of /proc/self/cgroup is "0::PATH" in version 2, and "ID:CONTROLLERS:PATH" in version 1. A
// limit may stand on any ancestor of the group.
void each_group(std::string_view controller, const std::string& root,
                FunctionRef<void(const std::string&, bool)> visit) {
    const std::string memberships = read_system_file(root + "/proc/self/cgroup");
    const std::string mounts = read_system_file(root + "/proc/self/mountinfo");
    for (const std::string_view line : fields_of(memberships, '\n')) {
        const Fields fields = fields_of(line, ':');
        const bool is_unified = line.starts_with("0::");
        if (fields.size() < 3 || !(is_unified || names(fields[1], controller))) continue;
        const std::string_view path = line.substr(fields[0].size() + fields[1].size() + 2);
        for (Group& group : places_of(path, is_unified, controller, mounts)) {
            for (;; group.path.resize(group.path.rfind('/'))) {
                visit(root + group.mount + group.path, is_unified);
                if (group.path.find('/') == std::string::npos) break;
            }
        }
    }
}

}  // namespace

std::string read_system_file(const std::string& path) {
    const File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    std::array<char, 4096> chunk;
    for (ssize_t got = 0;
         file && (got = ::read(file.descriptor(), chunk.data(), chunk.size())) > 0;)
        text.append(chunk.data(), got);
    return text;
}

u64 page_bytes() { return static_cast<u64>(sysconf(_SC_PAGESIZE)); }

u64 within_control_groups(u64 bytes, const std::string& root) {
    each_group("memory", root, [&](const std::string& folder, bool is_unified) {
        bytes = left_in(folder, is_unified, bytes, root);
    });
    return bytes;
}

// Version 2 writes "QUOTA PERIOD" or "max PERIOD". Version 1 has two files, and -1 for no quota.
u64 cores_in_quota(const std::string& root) {
    u64 cores = ~u64{0};
    each_group("cpu", root, [&](const std::string& folder, bool is_unified) {
        const std::string text = is_unified ? read_system_file(folder + "/cpu.max")
                                            : read_system_file(folder + "/cpu.cfs_quota_us") + " " +
                                                  read_system_file(folder + "/cpu.cfs_period_us");
        const std::optional<u64> quota = leading_number(text);
        const u64 period =
            leading_number(std::string_view(text).substr(text.find(' ') + 1)).value_or(0);
        if (quota && period > 0)
            cores = std::min(cores, std::max<u64>((*quota + period - 1) / period, 1));
    });
    return cores;
}

std::optional<u64> available_bytes(const std::string& root) {
    constexpr std::string_view kName = "MemAvailable:";
    const std::string text = read_system_file(root + "/proc/meminfo");
    const size_t at = text.find(kName);
    if (at == std::string::npos) return {};
    const std::optional<u64> kilobytes =
        leading_number(trim(std::string_view(text).substr(at + kName.size())));
    return kilobytes ? std::optional(*kilobytes << 10) : std::nullopt;
}

u64 private_bytes_of_tree(int process) {
    constexpr size_t kMaxProcesses = 1000;
    u64 bytes = 0;
    std::vector<std::string> tree = {std::to_string(process)};
    for (size_t at = 0; at < std::min(tree.size(), kMaxProcesses); ++at) {
        bytes += private_bytes("/proc/" + tree[at]);
        const std::string children =
            read_system_file(fmt::format("/proc/{0}/task/{0}/children", tree[at]));
        for (const std::string_view child : fields_of(children, ' ')) tree.emplace_back(child);
    }
    return bytes;
}

}  // namespace whowins::os
