#include "rules/lang/value.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

void show_text(const Value& value, size_t limit, std::string& out) {
    out += '"';
    for (const i64 code : value.numbers()) {
        if (out.size() > limit) {
            out += "...";
            break;
        }
        const auto c = static_cast<char32_t>(code);
        if (c == '"' || c == '\\' || c == '\n' || c == '\t') out += '\\';
        const char32_t shown = c == '\n' ? U'n' : c == '\t' ? U't' : c < ' ' ? kBadCharacter : c;
        out += to_utf8({&shown, 1});
    }
    out += '"';
}

void show_into(const Value& value, Type type, size_t limit, std::string& out) {
    if (type == kInt) {
        out += std::to_string(value.number());
    } else if (type == kBool) {
        out += value.number() != 0 ? "true" : "false";
    } else if (type == kStr) {
        show_text(value, limit, out);
    } else {
        out += type == kSet ? '{' : type.is_tuple() ? '(' : '[';
        for (i64 i = 0; i < value.size(); ++i) {
            if (i > 0) out += ',';
            if (out.size() > limit) {
                out += "...";
                break;
            }
            show_into(value.element(i, type), type.element(i), limit, out);
        }
        if (type.is_tuple() && value.size() == 1) out += ',';
        out += type == kSet ? '}' : type.is_tuple() ? ')' : ']';
    }
}

}  // namespace

struct Value::Packed {
    std::shared_ptr<const void> file;
    std::string_view letters;
    Value flat;
    i64 width = 0;
    std::once_flag unpacking;
};

Value::Packed& Value::pack(i64 size) {
    size_ = size;
    cells_ = std::make_shared<Cells>();
    cells_->is_packed = true;
    cells_->packed = std::make_shared<Packed>();
    return *cells_->packed;
}

Value Value::of_letters(std::string_view letters, std::shared_ptr<const void> file) {
    assert(!letters.empty());
    Value text;
    Packed& packed = text.pack(std::ssize(letters));
    packed.file = std::move(file);
    packed.letters = letters;
    return text;
}

Value Value::of_rows(Buffer<i64> numbers, i64 width) {
    assert(!numbers.empty() && numbers.size() % width == 0);
    Value rows;
    Packed& packed = rows.pack(static_cast<i64>(numbers.size()) / width);
    packed.flat = Value(std::move(numbers));
    packed.width = width;
    return rows;
}

Value::Packing Value::packing() const {
    if (size_ == 0 || !cells_->is_packed.load(std::memory_order_acquire)) return {};
    const Packed& packed = *cells_->packed;
    if (packed.width == 0) return {packed.letters.data() + number_};
    return {nullptr, packed.flat.numbers().data() + number_ * packed.width, packed.width};
}

void Value::unpack() const {
    Packed& packed = *cells_->packed;
    std::call_once(packed.unpacking, [&] {
        cells_->numbers.resize(packed.letters.size());
        std::ranges::copy(packed.letters, cells_->numbers.begin());
        cells_->items.reserve(packed.width > 0 ? packed.flat.size() / packed.width : 0);
        for (i64 at = 0; at < packed.flat.size(); at += packed.width)
            cells_->items.push_back(packed.flat.window(at, at + packed.width));
        cells_->is_packed.store(false, std::memory_order_release);
    });
}

Value::Value(Buffer<i64> numbers) : size_(static_cast<i64>(numbers.size())) {
    if (size_ == 0) return;
    cells_ = std::make_shared<Cells>();
    cells_->numbers = std::move(numbers);
}

Value::Value(std::vector<Value> items) : size_(static_cast<i64>(items.size())) {
    if (size_ == 0) return;
    cells_ = std::make_shared<Cells>();
    cells_->items = std::move(items);
}

Value Value::of_numbers(std::span<const i64> numbers) {
    Buffer<i64> copy;
    copy.append(numbers.data(), numbers.size());
    return Value(std::move(copy));
}

std::string Value::text() const {
    return to_utf8(std::u32string(numbers().begin(), numbers().end()));
}

Value Value::of_text(std::u32string_view text) {
    Buffer<i64> codes(text.size());
    std::copy(text.begin(), text.end(), codes.begin());
    return Value(std::move(codes));
}

Value Value::set_of(Buffer<i64> numbers) {
    if (!std::is_sorted(numbers.begin(), numbers.end())) std::sort(numbers.begin(), numbers.end());
    numbers.resize(std::unique(numbers.begin(), numbers.end()) - numbers.begin());
    return Value(std::move(numbers));
}

Value Value::window(i64 begin, i64 end) const {
    assert(begin >= end || (begin >= 0 && end <= size()));
    if (begin >= end) return {};
    Value part = *this;
    part.number_ += begin;
    part.size_ = end - begin;
    return part;
}

Value Value::element(i64 index, const Type& type) const {
    if (type == kStr) return window(index, index + 1);
    if (cells_->packed && cells_->packed->width > 0) {
        const i64 width = cells_->packed->width;
        return cells_->packed->flat.window((number_ + index) * width,
                                           (number_ + index + 1) * width);
    }
    return unpacked().items.empty() ? Value(numbers()[index]) : items()[index];
}

void Value::make_unshared() {
    if (!is_shared() && !cells_->packed) return;
    *this = unpacked().items.empty() ? of_numbers(numbers())
                                     : Value(std::vector<Value>(items().begin(), items().end()));
}

i64& Value::number_at(i64 index) {
    make_unshared();
    return cells_->numbers[number_ + index];
}

Value& Value::item_at(i64 index) {
    make_unshared();
    return cells_->items[number_ + index];
}

void Value::append(const Value& more) {
    if (size_ == 0) {
        *this = more;
        return;
    }
    make_unshared();
    if (cells_->items.empty()) {
        cells_->numbers.resize(number_ + size_);
        cells_->numbers.append(more.numbers().data(), more.size_);
    } else {
        cells_->items.resize(number_ + size_);
        cells_->items.insert(cells_->items.end(), more.items().begin(), more.items().end());
    }
    size_ += more.size_;
}

std::strong_ordering operator<=>(const Value& a, const Value& b) {
    if (a.size_ == 0 && b.size_ == 0) return a.number_ <=> b.number_;
    if (a.size_ == 0 || b.size_ == 0) return a.size_ <=> b.size_;
    if (a.cells_ == b.cells_ && a.number_ == b.number_) return a.size_ <=> b.size_;
    if (a.items().empty()) {
        const std::span<const i64> x = a.numbers();
        const std::span<const i64> y = b.numbers();
        return std::lexicographical_compare_three_way(x.begin(), x.end(), y.begin(), y.end());
    }
    for (i64 i = 0; i < a.size_ && i < b.size_; ++i) {
        if (a.repeats_at(i) && b.repeats_at(i)) continue;
        if (const auto order = a.items()[i] <=> b.items()[i]; order != 0) return order;
    }
    return a.size_ <=> b.size_;
}

std::string show(const Value& value, Type type, size_t max_characters) {
    std::string text;
    show_into(value, type, max_characters, text);
    return text;
}

}  // namespace whowins::rules
