#pragma once

#include <cassert>
#include <cstdint>
#include <string_view>

#include "base/budget.hpp"
#include "base/buffer.hpp"

namespace whowins::solve {

// A growing array of numbers below 2^32, each in as few bytes as the largest needs: 1, 2 or 4.
class NarrowValues {
public:
    NarrowValues() = default;
    // From what bytes() and width() gave.
    NarrowValues(std::string_view bytes, int width);

    i64 size() const { return size_; }
    int width() const { return width_; }
    std::string_view bytes() const { return {cells_.data(), static_cast<size_t>(size_ * width_)}; }

    // Calls work(cells), with a pointer to the type of this width.
    template <class Work>
    decltype(auto) visit(const Work& work) const {
        const void* cells = cells_.data();
        if (width_ == 1) return work(static_cast<const u8*>(cells));
        if (width_ == 2) return work(static_cast<const std::uint16_t*>(cells));
        return work(static_cast<const u32*>(cells));
    }
    u32 operator[](i64 index) const {
        return visit([&](const auto* cells) -> u32 { return cells[index]; });
    }

    // Makes room for this many. Both throw MemoryError, and may move the cells.
    void reserve(i64 count, Budget& budget);
    void widen_for(u32 value, Budget& budget);
    template <class Cell>
    void append(Cell value) {
        assert(sizeof(Cell) == static_cast<size_t>(width_));
        reinterpret_cast<Cell*>(cells_.data())[size_++] = value;
    }

private:
    Buffer<char> cells_;
    i64 size_ = 0;
    int width_ = 1;
};

}  // namespace whowins::solve
