// A value of the rules language. It does not know its type; the typed tree does.
//
// A collection is a window on shared cells, so copies and slices cost O(1); it is copied when
// it is changed while shared. A str holds its code points, a set or a bag its members in ascending
// order, and a tuple its fields, like a list.
#pragma once

#include <atomic>
#include <compare>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "base/integers.hpp"
#include "rules/lang/type.hpp"

namespace whowins::rules {

class Value {
public:
    // Zero, and also the empty collection of any type.
    Value() = default;
    explicit Value(i64 number) : number_(number) {}
    explicit Value(Buffer<i64> numbers);
    explicit Value(std::vector<Value> items);
    static Value of_numbers(std::span<const i64> numbers);
    static Value of_text(std::u32string_view text);
    // Sorts them and drops repeats.
    static Value set_of(Buffer<i64> numbers);

    // These two keep a long input as it was read. Its cells are made when they are first asked for.
    // A str whose ASCII letters lie in `file`.
    static Value of_letters(std::string_view letters, std::shared_ptr<const void> file);
    // A list of tuples or lists, each of `width` numbers.
    static Value of_rows(Buffer<i64> numbers, i64 width);
    struct Packing {
        const char* letters = nullptr;
        const i64* numbers = nullptr;  // Row by row.
        i64 width = 0;
    };
    // Empty unless it is still kept so.
    Packing packing() const;

    i64 number() const { return number_; }
    i64 size() const { return size_; }
    // Of a str, in UTF-8.
    std::string text() const;
    // The elements. One of the two is empty, as Type::holds_numbers() says.
    std::span<const i64> numbers() const;
    std::span<const Value> items() const;

    // Whether changing an element would copy the rest.
    bool is_shared() const { return cells_.use_count() > 1; }

    Value window(i64 begin, i64 end) const;
    Value element(i64 index, const Type& type) const;
    i64& number_at(i64 index);
    Value& item_at(i64 index);
    // Costs the length of `more`, on average, unless the cells are shared.
    void append(const Value& more);

    // Whether that item is the one before it again, as in [row] * n. Comparisons skip those.
    bool repeats_at(i64 index) const;
    // Numbers by size, collections as in a dictionary.
    friend std::strong_ordering operator<=>(const Value& a, const Value& b);
    friend bool operator==(const Value& a, const Value& b) {
        return a.size_ == b.size_ && (a <=> b) == 0;
    }

private:
    struct Cells;
    struct Packed;
    Packed& pack(i64 size);
    const Cells& unpacked() const;
    void unpack() const;
    void make_unshared();

    i64 number_ = 0;  // In a collection, the index of the first cell in the window.
    i64 size_ = 0;
    std::shared_ptr<Cells> cells_;  // Null unless size_ > 0.
};

struct Value::Cells {
    Buffer<i64> numbers;
    std::vector<Value> items;
    std::atomic<bool> is_packed = false;  // Then those two are not yet made.
    std::shared_ptr<Packed> packed;
};

inline const Value::Cells& Value::unpacked() const {
    if (cells_->is_packed.load(std::memory_order_acquire)) [[unlikely]]
        unpack();
    return *cells_;
}

inline std::span<const i64> Value::numbers() const {
    if (size_ == 0 || unpacked().numbers.empty()) return {};
    return {cells_->numbers.data() + number_, static_cast<size_t>(size_)};
}

inline std::span<const Value> Value::items() const {
    if (size_ == 0 || unpacked().items.empty()) return {};
    return {cells_->items.data() + number_, static_cast<size_t>(size_)};
}

inline bool Value::repeats_at(i64 index) const {
    if (index == 0) return false;
    const Value& row = items()[index];
    const Value& before = items()[index - 1];
    return row.cells_ == before.cells_ && row.number_ == before.number_ &&
           row.size_ == before.size_;
}

// As it would be typed. Past about `max_characters`, the rest is left out and marked with "...".
std::string show(const Value& value, Type type, size_t max_characters = std::string::npos);

}  // namespace whowins::rules
