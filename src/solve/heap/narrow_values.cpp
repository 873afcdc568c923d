#include "solve/heap/narrow_values.hpp"

namespace whowins::solve {
namespace {

// Asking the system for the memory in use takes longer than a small table does.
constexpr size_t kLargeBytes = size_t{1} << 20;

}  // namespace

NarrowValues::NarrowValues(std::string_view bytes, int width)
    : size_(static_cast<i64>(bytes.size()) / width), width_(width) {
    cells_.append(bytes.data(), bytes.size());
}

void NarrowValues::reserve(i64 count, Budget& budget) {
    const size_t bytes = count * width_;
    if (bytes <= cells_.size()) return;
    if (bytes - cells_.size() >= kLargeBytes) budget.need_room(bytes - cells_.size());
    cells_.resize(bytes);
}

void NarrowValues::widen_for(u32 value, Budget& budget) {
    const int width = value > UINT16_MAX ? 4 : value > UINT8_MAX ? 2 : 1;
    if (width <= width_) return;
    NarrowValues wider;
    wider.width_ = width;
    wider.reserve(static_cast<i64>(cells_.size()) / width_, budget);
    for (i64 index = 0; index < size_; ++index) {
        if (width == 2) {
            wider.append(static_cast<std::uint16_t>((*this)[index]));
        } else {
            wider.append((*this)[index]);
        }
    }
    *this = std::move(wider);
}

}  // namespace whowins::solve
