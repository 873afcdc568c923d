// Values as a certificate spells them. Unlike show(), this loses nothing: two values of one type
// are equal exactly when their texts are. A text is ASCII, and has no colon.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rules/lang/value.hpp"

namespace whowins::verify {

void append_value(std::string& text, const Value& value, const Type& type);
std::string value_text(const Value& value, const Type& type);

// Nothing unless the text is what value_text() gives for a value of the type.
std::optional<Value> read_value(std::string_view text, const Type& type);
std::optional<i64> read_number(std::string_view text);

}  // namespace whowins::verify
