#include "verify/value_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "rules/lang/limits.hpp"

namespace whowins::verify {
namespace {

constexpr i64 kLastCharacter = 0x10FFFF;

const char* brackets_of(const Type& type) {
    return type == kSet ? "{}" : type.is_tuple() ? "()" : "[]";
}

// It nests as deeply as the type does, which the language limits. It accepts some texts that are
// never written, such as "007", and read_value() then refuses those.
class ValueParser {
public:
    explicit ValueParser(std::string_view text) : rest_(text) {}

    std::optional<Value> value(const Type& type) {
        if (type == kBool) return take("true") || !take("false") ? Value(1) : Value(0);
        if (type == kStr) return text();
        if (type != kInt) return collection(type);
        const std::optional<i64> found = number(10);
        return found ? std::optional(Value(*found)) : std::nullopt;
    }

private:
    bool take(std::string_view mark) {
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(mark.size());
        return true;
    }

    std::optional<i64> number(int base) {
        i64 found = 0;
        const auto [end, error] =
            std::from_chars(rest_.data(), rest_.data() + rest_.size(), found, base);
        if (error != std::errc()) return {};
        rest_.remove_prefix(end - rest_.data());
        return found;
    }

    std::optional<Value> text() {
        if (!take("\"")) return {};
        Buffer<i64> codes;
        while (!take("\"")) {
            if (rest_.empty() || codes.size() == kMaxLength) return {};
            if (!take("\\u{")) {
                codes.push_back(static_cast<u8>(rest_[0]));
                rest_.remove_prefix(1);
                continue;
            }
            const i64 code = number(16).value_or(-1);
            if (code < 0 || code > kLastCharacter || !take("}")) return {};
            codes.push_back(code);
        }
        return Value(std::move(codes));
    }

    std::optional<Value> collection(const Type& type) {
        const std::string_view brackets = brackets_of(type);
        if (!take(brackets.substr(0, 1))) return {};
        const i64 most = type.is_tuple() ? std::ssize(type.fields()) : kMaxLength;
        Buffer<i64> numbers;
        std::vector<Value> items;
        i64 size = 0;
        for (; !take(brackets.substr(1)); ++size) {
            if (size == most || (size > 0 && !take(","))) return {};
            std::optional<Value> item = value(type.element(size));
            if (!item) return {};
            if (type.holds_numbers()) {
                numbers.push_back(item->number());
            } else {
                items.push_back(std::move(*item));
            }
        }
        if (type.is_tuple() && size < most) return {};
        if (type == kSet) return Value::set_of(std::move(numbers));
        if (type == kBag) std::sort(numbers.begin(), numbers.end());
        return type.holds_numbers() ? Value(std::move(numbers)) : Value(std::move(items));
    }

    std::string_view rest_;
};

}  // namespace

void append_value(std::string& text, const Value& value, const Type& type) {
    if (type == kInt) {
        text += std::to_string(value.number());
    } else if (type == kBool) {
        text += value.number() != 0 ? "true" : "false";
    } else if (type == kStr) {
        text += '"';
        for (const i64 code : value.numbers()) {
            if (code >= ' ' && code <= '~' && code != '"' && code != '\\' && code != ':') {
                text += static_cast<char>(code);
            } else {
                text += fmt::format("\\u{{{:x}}}", code);
            }
        }
        text += '"';
    } else {
        text += brackets_of(type)[0];
        for (i64 i = 0; i < value.size(); ++i) {
            if (i > 0) text += ',';
            append_value(text, value.element(i, type), type.element(i));
        }
        text += brackets_of(type)[1];
    }
}

std::string value_text(const Value& value, const Type& type) {
    std::string text;
    append_value(text, value, type);
    return text;
}

std::optional<Value> read_value(std::string_view text, const Type& type) {
    std::optional<Value> value = ValueParser(text).value(type);
    return value && value_text(*value, type) == text ? value : std::nullopt;
}

std::optional<i64> read_number(std::string_view text) {
    const std::optional<Value> value = read_value(text, kInt);
    return value ? std::optional(value->number()) : std::nullopt;
}

}  // namespace whowins::verify
