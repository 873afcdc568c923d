#include "base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 22;
constexpr size_t kPipeBytes = size_t{1} << 16;
constexpr int kWaitMilliseconds = 50;

[[noreturn]] void unreadable(const std::string& name) {
    const std::string reason = system_reason();
    throw InputError(fmt::format("cannot read {}: {}", quote(name), reason));
}

[[noreturn]] void unwritable(const std::string& name, const std::string& reason = system_reason()) {
    throw InputError(fmt::format("cannot write {}: {}", quote(name), reason));
}

// A new file beside another, which is removed at the end unless it has taken that one's place.
class Draft {
public:
    explicit Draft(const std::string& path) : shown_(path), target_(path) {
        struct stat old{};
        const bool exists = stat(path.c_str(), &old) == 0;
        if (exists) {
            if (!S_ISREG(old.st_mode)) unwritable(path, "it is not a plain file");
            // A link goes on pointing at the file.
            std::array<char, PATH_MAX> real{};
            if (access(path.c_str(), W_OK) != 0 || realpath(path.c_str(), real.data()) == nullptr)
                unwritable(path);
            target_ = real.data();
        }
        for (int attempt = 0; !file_; ++attempt) {
            name_ = fmt::format("{}.{}-{}.part", target_, getpid(), attempt);
            file_ = File(::open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
            if (!file_ && errno != EEXIST) unwritable(path);
        }
        if (exists) fchmod(file_.descriptor(), old.st_mode & 0777);
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (!name_.empty()) ::unlink(name_.c_str());
    }

    void write(std::string_view bytes) const {
        if (!file_.write(bytes)) unwritable(shown_);
    }
    // The bytes reach the disk before the name does.
    void commit() {
        if (fsync(file_.descriptor()) != 0 || ::rename(name_.c_str(), target_.c_str()) != 0)
            unwritable(shown_);
        name_.clear();
    }

private:
    std::string shown_;
    std::string target_;
    std::string name_;
    File file_;
};

}  // namespace

void replace_file(const std::string& path, std::initializer_list<std::string_view> pieces) {
    Draft draft(path);
    for (const std::string_view piece : pieces) draft.write(piece);
    draft.commit();
}

void need_replaceable(const std::string& path) { const Draft draft(path); }

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

bool File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

std::string system_reason() { return std::generic_category().message(errno); }

Buffer<char> read_file(const std::string& path, u64 max_bytes, Budget& budget) {
    const File file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file) unreadable(path);
    return read_file(file, path, max_bytes, budget);
}

Buffer<char> read_file(const File& file, const std::string& name, u64 max_bytes, Budget& budget) {
    const auto check_size = [&](u64 size) {
        if (size <= max_bytes) return;
        throw LimitError(
            fmt::format("{} is larger than the limit of {}", quote(name), show_bytes(max_bytes)),
            "check that it is the file you meant");
    };
    struct stat status{};
    if (fstat(file.descriptor(), &status) != 0) unreadable(name);
    const u64 expected = S_ISREG(status.st_mode) ? status.st_size : 0;
    check_size(expected);
    if (expected > kChunkBytes) budget.need_room(expected);
    Buffer<char> bytes(expected + 1);
    size_t size = 0;
    for (;; budget.check()) {
        pollfd waiting{file.descriptor(), POLLIN, 0};
        if (expected == 0 && ::poll(&waiting, 1, kWaitMilliseconds) <= 0) continue;
        if (size == bytes.size()) bytes.resize(size + kPipeBytes);
        const ssize_t got =
            ::read(file.descriptor(), &bytes[size], std::min(bytes.size() - size, kChunkBytes));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) unreadable(name);
        if (got > 0) size += got;
        check_size(size);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace whowins
