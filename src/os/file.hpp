// Files as descriptors. The functions of base/file.hpp are built on these.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/file.hpp"
#include "base/layers.hpp"

namespace whowins::os {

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

Buffer<char> read_file(const File& file, const std::string& name, u64 max_bytes, Budget& budget);

}  // namespace whowins::os
