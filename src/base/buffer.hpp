// A growing array of plain data for the engines' big tables. Unlike a std::vector, a large one
// grows without a copy, costs memory only where it is touched, and asks for huge pages.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace whowins {

// The new bytes are zero. Throws std::bad_alloc, and then leaves the block as it was.
void* grow_block(void* block, size_t old_bytes, size_t new_bytes);
void free_block(void* block, size_t bytes);

template <class T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    // All zero.
    explicit Buffer(size_t size) { resize(size); }
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        Buffer(std::move(other)).swap(*this);
        return *this;
    }
    ~Buffer() { free_block(data_, capacity_ * sizeof(T)); }

    T* data() { return data_; }
    const T* data() const { return data_; }
    T* begin() { return data_; }
    T* end() { return data_ + size_; }
    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T& operator[](size_t index) { return data_[index]; }
    const T& operator[](size_t index) const { return data_[index]; }
    T& back() { return data_[size_ - 1]; }

    // Elements never written are zero; those cut off by an earlier resize keep their values.
    void resize(size_t size) {
        if (size > capacity_) {
            const size_t capacity = std::max(size, capacity_ + capacity_ / 2);
            data_ = static_cast<T*>(grow_block(data_, capacity_ * sizeof(T), capacity * sizeof(T)));
            capacity_ = capacity;
        }
        size_ = size;
    }
    void push_back(T item) {
        resize(size_ + 1);
        back() = item;
    }
    void pop_back() { --size_; }
    // It assumes that `items` lies outside the buffer.
    void append(const T* items, size_t count) {
        resize(size_ + count);
        if (count > 0) std::memcpy(end() - count, items, count * sizeof(T));
    }

private:
    void swap(Buffer& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    T* data_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

}  // namespace whowins
