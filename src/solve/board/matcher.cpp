#include "solve/board/matcher.hpp"

#include <algorithm>

namespace whowins::solve::board {

Matcher::Matcher(const std::vector<Cube>& cubes, const Packing& packing, WorkLimit& allowance) {
    words_ = (cubes.size() + 63) / 64;
    if (words_ > 2) words_ = (words_ + 3) / 4 * 4;
    if (words_ == 0) return;
    std::vector<u64> all(words_);
    for (size_t i = 0; i < cubes.size(); ++i) all[i / 64] |= u64{1} << i % 64;

    // For each cell that some cube reads, a row for each code: the cubes that allow it.
    std::vector<std::vector<u64>> allowing(packing.fields.size());
    for (size_t i = 0; i < cubes.size(); ++i) {
        for (const auto& [cell, codes] : cubes[i]) {
            const u32 most = packing.fields[cell].mask;
            allowance.spend(1 + most / 8);
            for (u32 code = allowing[cell].size() / words_; code <= most; ++code)
                allowing[cell].insert(allowing[cell].end(), all.begin(), all.end());
            for (u32 code = 0; code <= most; ++code) {
                if (!codes[code]) allowing[cell][code * words_ + i / 64] &= ~(u64{1} << i % 64);
            }
        }
    }

    for (const Chunk& chunk : packing.chunks) {
        if (std::all_of(allowing.begin() + chunk.first_cell, allowing.begin() + chunk.end_cell,
                        [](const std::vector<u64>& rows) { return rows.empty(); })) {
            continue;
        }
        lookups_.push_back({chunk.field, static_cast<u32>(rows_.size() / words_)});
        for (u32 row = 0; row <= chunk.field.mask; ++row) {
            allowance.spend(2 + words_ / 2);
            rows_.insert(rows_.end(), all.begin(), all.end());
            u64* const bits = &rows_[rows_.size() - words_];
            for (int cell = chunk.first_cell; cell < chunk.end_cell; ++cell) {
                if (allowing[cell].empty()) continue;
                const u64* allowed = &allowing[cell][packing.code_in(chunk, cell, row) * words_];
                for (u32 i = 0; i < words_; ++i) bits[i] &= allowed[i];
            }
        }
    }
    if (lookups_.empty()) {
        lookups_.push_back({{}, 0});
        rows_ = all;
    }
}

const u64* Matcher::row_of(const Chunk& chunk, u32 value) const {
    for (const auto& [field, first_row] : lookups_) {
        if (field.word == chunk.field.word && field.bits() == chunk.field.bits())
            return &rows_[size_t{first_row + value} * words_];
    }
    return nullptr;
}

}  // namespace whowins::solve::board
