#include "os/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::os {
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

// A new file that is to take the place of another. Until it is whole it has no name, so nothing is
// left of it however the process ends. On a file system without O_TMPFILE it has one from the
// start.
class Draft {
public:
    explicit Draft(const std::string& path) : shown_(path), target_(path) {
        if (path.empty()) unwritable(path, "the name is empty");
        struct stat old{};
        const bool exists = stat(path.c_str(), &old) == 0;
        if (!exists && errno != ENOENT) unwritable(path);
        if (exists) {
            if (!S_ISREG(old.st_mode)) unwritable(path, "it is not a plain file");
            // A link goes on pointing at the file.
            std::array<char, PATH_MAX> real{};
            if (access(path.c_str(), W_OK) != 0 || realpath(path.c_str(), real.data()) == nullptr)
                unwritable(path);
            target_ = real.data();
        }
        folder_ = target_.substr(0, target_.rfind('/') + 1) + ".";
        file_ = File(::open(folder_.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
        if (!file_ || access(handle().c_str(), F_OK) != 0) {
            take_name([&](const char* name) {
                const int made = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
                if (made >= 0) file_ = File(made);
                return made >= 0;
            });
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
    // The bytes reach the disk before the name does, which takes a sync of the folder.
    void commit() {
        if (fsync(file_.descriptor()) != 0) unwritable(shown_);
        if (name_.empty()) {
            take_name([&](const char* name) {
                return linkat(AT_FDCWD, handle().c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
            });
        }
        if (::rename(name_.c_str(), target_.c_str()) != 0) unwritable(shown_);
        name_.clear();
        if (const File folder(::open(folder_.c_str(), O_RDONLY | O_CLOEXEC)); folder)
            fsync(folder.descriptor());
    }

private:
    std::string handle() const { return fmt::format("/proc/self/fd/{}", file_.descriptor()); }

    void take_name(FunctionRef<bool(const char*)> create) {
        for (int attempt = 0; name_.empty(); ++attempt) {
            const std::string name =
                fmt::format("{}/whowins-{}-{}.part", folder_, getpid(), attempt);
            if (create(name.c_str())) {
                name_ = name;
            } else if (errno != EEXIST) {
                unwritable(shown_);
            }
        }
    }

    std::string shown_;
    std::string target_;
    std::string folder_;
    std::string name_;
    File file_;
};

// While it lives, a write past `ulimit -f` is a plain error, whatever the program that we are a
// part of does about SIGXFSZ. The signal goes to the thread that writes, and is taken back here.
class SizeSignalHeld {
public:
    SizeSignalHeld() {
        sigemptyset(&signal_);
        sigaddset(&signal_, SIGXFSZ);
        pthread_sigmask(SIG_BLOCK, &signal_, &before_);
    }
    SizeSignalHeld(const SizeSignalHeld&) = delete;
    SizeSignalHeld& operator=(const SizeSignalHeld&) = delete;
    ~SizeSignalHeld() {
        const int error = errno;
        const timespec at_once{};
        if (error == EFBIG) sigtimedwait(&signal_, nullptr, &at_once);
        pthread_sigmask(SIG_SETMASK, &before_, nullptr);
        errno = error;
    }

private:
    sigset_t signal_{};
    sigset_t before_{};
};

}  // namespace

File::~File() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

bool File::write(std::string_view bytes) const {
    const SizeSignalHeld held;
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

std::string system_reason() { return std::generic_category().message(errno); }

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
        if (got < 0 && errno != EINTR && errno != EAGAIN) unreadable(name);
        if (got > 0) size += got;
        check_size(size);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace whowins::os

namespace whowins {

using namespace os;

void replace_file(const std::string& path, std::initializer_list<std::string_view> pieces) {
    Draft draft(path);
    for (const std::string_view piece : pieces) draft.write(piece);
    draft.commit();
}

void need_replaceable(const std::string& path) { const Draft draft(path); }

// A holder removes the lock's file before it lets go, so a lock counts only if it still has its
// name.
std::shared_ptr<void> lock_file(const std::string& path) {
    std::error_code error;
    File file;
    const std::string name =
        std::filesystem::weakly_canonical(path, error).string() + ".whowins.lock";
    if (error) unwritable(path, error.message());
    for (bool is_named = false; !is_named;) {
        file = File(::open(name.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666));
        if (!file) unwritable(path);
        // A file system that has no locks fails in another way, and the work goes on without one.
        if (flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            throw InputError(fmt::format("{} is in use by another run", quote(path)),
                             "wait for that run to end, or name another file");
        }
        struct stat held{};
        struct stat named{};
        is_named = fstat(file.descriptor(), &held) == 0 && stat(name.c_str(), &named) == 0 &&
                   held.st_ino == named.st_ino;
    }
    return {new File(std::move(file)), [name](const File* open) {
                ::unlink(name.c_str());
                delete open;
            }};
}

Buffer<char> read_file(const std::string& path, u64 max_bytes, Budget& budget) {
    // Without O_NONBLOCK, opening a FIFO would wait for a writer past every limit.
    const File file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : ::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (!file) unreadable(path);
    return read_file(file, path, max_bytes, budget);
}

}  // namespace whowins
