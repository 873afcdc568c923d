#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/buffer.hpp"
#include "base/integers.hpp"

namespace whowins {

class Budget;

// The whole of a file, or of standard input for "-". Throws InputError or LimitError.
Buffer<char> read_file(const std::string& path, u64 max_bytes, Budget& budget);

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
// Throws InputError if another process holds the lock.
std::shared_ptr<void> lock_file(const std::string& path);

inline std::string_view view_of(const Buffer<char>& bytes) { return {bytes.data(), bytes.size()}; }

}  // namespace whowins
