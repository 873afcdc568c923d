#include "rules/lang/rows.hpp"

#include "base/text.hpp"

namespace whowins::rules {
namespace {

// The character that stands for a cell; 0 if none does.
char32_t character_of(const Value& cell, const Type& type) {
    if (type.is_number()) return cell.number() >= 0 && cell.number() <= 9 ? '0' + cell.number() : 0;
    if (cell.size() != 1) return 0;
    const auto c = static_cast<char32_t>(cell.numbers()[0]);
    const bool has_meaning =
        std::u32string_view(U"|,\"'\\[@").find(plain_form(c)) != std::u32string_view::npos;
    return c < ' ' || c == kBadCharacter || has_meaning ? 0 : c;
}

}  // namespace

bool has_rows(const Type& type) {
    if (type.base == Type::Base::Str) return type.lists == 1 || type.lists == 2;
    return type.lists == 2 && type.element().element().is_number();
}

std::optional<std::string> show_rows(const Value& value, const Type& type, size_t max_characters) {
    if (!has_rows(type) || value.size() < 2) return {};
    const Type row_type = type.element();
    const i64 width = value.items()[0].size();
    if (width < 2 || static_cast<u64>(value.size() * (width + 1)) > max_characters) return {};
    std::u32string text;
    for (const Value& row : value.items()) {
        if (row.size() != width) return {};
        text += text.empty() ? '"' : '|';
        for (i64 i = 0; i < width; ++i) {
            text += character_of(row.element(i, row_type), row_type.element());
            if (text.back() == 0) return {};
        }
    }
    return to_utf8(text) + '"';
}

}  // namespace whowins::rules
