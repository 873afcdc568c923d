#include "base/buffer.hpp"

#include <cstdlib>
#include <new>

namespace whowins {

void* grow_block(void* block, size_t old_bytes, size_t new_bytes) {
    char* const grown = static_cast<char*>(std::realloc(block, new_bytes));
    if (grown == nullptr) throw std::bad_alloc();
    std::memset(grown + old_bytes, 0, new_bytes - old_bytes);
    return grown;
}

void free_block(void* block, size_t) { std::free(block); }

}  // namespace whowins
