#include "rules/input/nested_numbers.hpp"

#include <charconv>

#include "base/text.hpp"
#include "rules/input/plain_numbers.hpp"

namespace whowins::rules {
namespace {

class NestedReader {
public:
    NestedReader(std::string_view text, Meter& meter) : rest_(trim(text)), meter_(meter) {}

    bool at_end() const { return rest_.empty(); }

    std::optional<Value> value(const Type& type) {
        meter_.spend();
        if (type == kInt) return number();
        if (!type.is_list() && !type.is_tuple()) return {};
        const bool is_round = type.is_tuple() && take('(');
        if (!is_round && !take('[')) return {};
        const size_t width = type.is_tuple() ? type.fields().size() : 0;
        Buffer<i64> numbers;
        std::vector<Value> items;
        size_t size = 0;
        for (bool has_comma = true; !take(is_round ? ')' : ']'); has_comma = take(',')) {
            if (!has_comma || (width != 0 && size == width)) return {};
            std::optional<Value> item = value(type.element(static_cast<i64>(size++)));
            if (!item) return {};
            need_length(size);
            if (type.holds_numbers()) {
                numbers.push_back(item->number());
            } else {
                items.push_back(std::move(*item));
            }
        }
        // `(1)` is no tuple.
        if (size < width || (is_round && width == 1)) return {};
        return type.holds_numbers() ? Value(std::move(numbers)) : Value(std::move(items));
    }

private:
    bool take(char c) {
        if (!rest_.starts_with(c)) return false;
        rest_ = trim(rest_.substr(1));
        return true;
    }

    std::optional<Value> number() {
        i64 found = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), found);
        if (error != std::errc()) return {};
        rest_ = trim(rest_.substr(end - rest_.data()));
        return Value(found);
    }

    std::string_view rest_;
    Meter& meter_;
};

}  // namespace

std::optional<Value> read_nested_numbers(std::string_view text, const Type& type, Meter& meter) {
    NestedReader reader(text, meter);
    std::optional<Value> value = reader.value(type);
    return reader.at_end() ? value : std::nullopt;
}

}  // namespace whowins::rules
