#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "base/buffer.hpp"
#include "base/integers.hpp"

namespace whowins {

class Budget;

// Owns a file descriptor.
class File {
public:
    explicit File(int descriptor = -1) : descriptor_(descriptor) {}
    File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    File& operator=(File&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~File();

    explicit operator bool() const { return descriptor_ >= 0; }
    int descriptor() const { return descriptor_; }

    // False, with errno set, unless all of it was written.
    bool write(std::string_view bytes) const;

private:
    int descriptor_;
};

// The words for errno.
std::string system_reason();

// The whole of a file, or of standard input for "-". Throws InputError or LimitError.
Buffer<char> read_file(const std::string& path, u64 max_bytes, Budget& budget);
Buffer<char> read_file(const File& file, const std::string& name, u64 max_bytes, Budget& budget);

// Writes the pieces, one after another, beside the file, and then gives them its name. So the file
// is the old one or the new one, whole, whatever happens meanwhile. Throws InputError.
void replace_file(const std::string& path, std::initializer_list<std::string_view> pieces);
inline void replace_file(const std::string& path, std::string_view bytes) {
    replace_file(path, {bytes});
}
// Throws the InputError that replace_file() would if the folder is missing or closed to us.
void need_replaceable(const std::string& path);

// Keeps other processes, on other machines too, from a file that is replaced now and then. The lock
// is on a file beside it, whose name ends in ".whowins.lock". It ends with its process at the
// latest.
class FileLock {
public:
    // Throws InputError if another one holds it.
    explicit FileLock(const std::string& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    std::string name_;
    File file_;
};

inline std::string_view view_of(const Buffer<char>& bytes) { return {bytes.data(), bytes.size()}; }

}  // namespace whowins
