#include "base/buffer.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace whowins {
namespace {

// Blocks this large come straight from the system.
constexpr size_t kMappedBytes = size_t{1} << 20;

void* mapped(void* block) {
    if (block == MAP_FAILED) throw std::bad_alloc();
    return block;
}

}  // namespace

void* grow_block(void* block, size_t old_bytes, size_t new_bytes) {
    if (old_bytes >= kMappedBytes) {
        return mapped(mremap(block, old_bytes, new_bytes, MREMAP_MAYMOVE));
    }
    void* grown = nullptr;
    if (new_bytes >= kMappedBytes) {
        grown = mapped(mmap(nullptr, new_bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
        madvise(grown, new_bytes, MADV_HUGEPAGE);
    } else {
        grown = std::calloc(new_bytes, 1);
        if (grown == nullptr) throw std::bad_alloc();
    }
    if (old_bytes > 0) std::memcpy(grown, block, old_bytes);
    std::free(block);
    return grown;
}

void free_block(void* block, size_t bytes) {
    if (bytes >= kMappedBytes) {
        munmap(block, bytes);
    } else {
        std::free(block);
    }
}

}  // namespace whowins
