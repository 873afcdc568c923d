#pragma once

#include <optional>
#include <string>

#include "rules/input/inputs.hpp"

namespace whowins::rules {

inline constexpr u64 kMaxValueFileBytes = u64{2} << 30;

// Reads the value of one input: a constant expression, one of the shorter forms that people
// type, or @FILE.
class ValueReader {
public:
    ValueReader(std::string name, Type type, Budget& budget)
        : name_(std::move(name)), type_(type), meter_(budget) {}

    Value read(const std::string& text);
    // Nothing unless the text is several values.
    std::optional<InputRange> read_range(const std::string& text);

private:
    Value read_typed(const std::string& text);
    Value read_tuple(std::string_view text);
    Value read_from_file(const std::string& path);
    Value read_saved(const Source& source);
    Value read_lines(const Source& source);
    Value evaluate(const std::string& place, std::u32string text);

    std::string name_;
    Type type_;
    Meter meter_;
};

}  // namespace whowins::rules
