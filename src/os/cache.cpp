#include "os/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <thread>
#include <vector>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "os/memory_limits.hpp"
#include "os/private_folder.hpp"

namespace whowins::os {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFolderName = "native-1";
constexpr u64 kMaxEntryBytes = u64{256} << 20;
// A workshop this old was left by a process that was killed, whatever the lock says.
constexpr std::chrono::hours kAbandonedAfter{1};
// The lock is held alone only for a moment, unless its holder was suspended just then.
constexpr double kSecondsForLock = 3;

std::string entry_name(const std::string& key) {
    return fmt::format("{:016x}.so", hash_bytes(key));
}

std::string trailer(const std::string& key, std::string_view object) {
    const u64 checksum = hash_bytes(object);
    std::string bytes = key;
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(checksum >> shift);
    return bytes;
}

std::vector<fs::path> files_in(const std::string& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); at != fs::directory_iterator();
         at.increment(error))
        paths.push_back(at->path());
    return paths;
}

[[noreturn]] void refuse_cache(const std::string& path) {
    const std::string reason = system_reason();
    throw NativeUnavailable(
        fmt::format("cannot write to the cache at {} ({}); set WHOWINS_CACHE to another folder",
                    quote(path), reason));
}

}  // namespace

std::string default_cache_folder() {
    const auto variable = [](const char* name) -> std::string {
        const char* value = std::getenv(name);
        return value != nullptr ? value : "";
    };
    if (std::string folder = variable("WHOWINS_CACHE"); !folder.empty()) return folder;
    // By the XDG specification, a relative path there is to be ignored.
    if (const std::string base = variable("XDG_CACHE_HOME"); base.starts_with('/'))
        return base + "/whowins";
    const std::string home = variable("HOME");
    return home.empty() ? "" : home + "/.cache/whowins";
}

Cache::Cache(const std::string& root, u64 max_bytes) : max_bytes_(max_bytes) {
    if (root.empty())
        throw NativeUnavailable("there is no folder for the cache; set WHOWINS_CACHE");
    PrivateFolder folder = make_private_folder(fmt::format("{}/{}", root, kFolderName));
    if (!folder.exposed_at.empty()) {
        throw NativeUnavailable(
            fmt::format("others can write to {}, so no code is loaded from the cache there; close "
                        "it with 'chmod go-w', or set WHOWINS_CACHE to another folder",
                        quote(folder.exposed_at)));
    }
    if (!folder.file) refuse_cache(root);
    path_ = std::move(folder.path);
    folder_ = std::move(folder.file);
}

File Cache::find(const std::string& key, Budget& budget) const {
    const std::string name = entry_name(key);
    File entry(
        openat(folder_.descriptor(), name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat status{};
    if (!entry || !is_ours_alone(entry) || fstat(entry.descriptor(), &status) != 0 ||
        !S_ISREG(status.st_mode) || static_cast<u64>(status.st_size) > kMaxEntryBytes) {
        return File();
    }
    const Buffer<char> stored = read_file(entry, name, kMaxEntryBytes, budget);
    const std::string_view bytes = view_of(stored);
    const size_t trailer_size = key.size() + sizeof(u64);
    if (bytes.size() <= trailer_size ||
        !bytes.ends_with(trailer(key, bytes.substr(0, bytes.size() - trailer_size)))) {
        return File();
    }
    futimens(entry.descriptor(), nullptr);
    return entry;
}

void Cache::store(const std::string& key, const std::string& object, Budget& budget) const {
    const File entry(open(object.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC));
    if (!entry) refuse_cache(path_);
    const Buffer<char> bytes = read_file(entry, object, kMaxEntryBytes, budget);
    const std::string name = entry_name(key);
    std::error_code ignored;
    // Anything else that is in the way is replaced by the rename.
    if (const fs::path old = fs::path(path_) / name; fs::is_directory(old, ignored))
        fs::remove_all(old, ignored);
    if (!entry.write(trailer(key, view_of(bytes))) || fchmod(entry.descriptor(), S_IRWXU) != 0 ||
        renameat(AT_FDCWD, object.c_str(), folder_.descriptor(), name.c_str()) != 0) {
        refuse_cache(path_);
    }
    prune(name);
}

// Other processes may prune at the same time, so any step may find its file gone.
void Cache::prune(const std::string& kept) const {
    std::error_code error;
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    for (const fs::path& path : files_in(path_)) {
        const fs::file_time_type used = fs::last_write_time(path, error);
        if (!error && path.extension() == ".so") entries.emplace_back(used, path);
    }
    std::sort(entries.rbegin(), entries.rend());
    u64 total = 0;
    for (const auto& [used, path] : entries) {
        const u64 size = fs::file_size(path, error);
        if (!error) total += size;
        if (total > max_bytes_ && path.filename() != kept) fs::remove(path, error);
    }
}

// A Cache with a workshop holds a shared lock on the folder, which ends with its process at the
// latest. On NFS only the machine that holds such a lock sees it. So a workshop is named after its
// machine, and whoever gets the lock alone knows that those of its own machine are abandoned.
Cache::Workshop::Workshop(const Cache& cache) {
    const std::string ours = fmt::format(
        "work-{:016x}-", hash_bytes(read_system_file("/proc/sys/kernel/random/boot_id")));
    path_ = fmt::format("{}/{}XXXXXX", cache.path_, ours);
    const int folder = cache.folder_.descriptor();
    const bool is_alone = flock(folder, LOCK_EX | LOCK_NB) == 0;
    std::error_code error;
    for (const fs::path& path : files_in(cache.path_)) {
        if (!path.filename().string().starts_with("work-")) continue;
        const auto begun = fs::last_write_time(path, error);
        if ((is_alone && path.filename().string().starts_with(ours)) ||
            (!error && begun < fs::file_time_type::clock::now() - kAbandonedAfter))
            fs::remove_all(path, error);
    }
    const Clock::time_point deadline = deadline_in(kSecondsForLock);
    while (flock(folder, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK && Clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (mkdtemp(path_.data()) == nullptr) refuse_cache(cache.path_);
}

Cache::Workshop::~Workshop() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void Cache::Workshop::write(const std::string& name, std::string_view bytes) const {
    const File file(open(fmt::format("{}/{}", path_, name).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC,
                         S_IRUSR | S_IWUSR));
    if (!file || !file.write(bytes)) refuse_cache(path_);
}

}  // namespace whowins::os
