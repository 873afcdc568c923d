// The JSON requests of docs/http-api.md, with no server around them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "whowins/errors.hpp"
#include "whowins/limits.hpp"
#include "whowins/text.hpp"

#pragma GCC visibility push(default)
namespace whowins {

inline constexpr std::size_t kMaxRequestBytes = std::size_t{1} << 20;

// Whether there is a request of this name, such as "solve".
bool is_task(std::string_view task);

// Does what the body asks, and prints the reply in whole lines of JSON, from one thread at a time.
// The last is a result or an error. The body's `seconds` can only shorten the limit. Throws
// Cancelled.
void answer_request(std::string_view task, std::string_view body, Limits limits,
                    const Print& print);

// Reads a request without doing its work, and gives its `seconds`. Throws InputError.
std::optional<double> check_request(std::string_view task, std::string_view body);

// These are whole lines too.
std::string catalog_line();
std::string error_line(std::string_view kind, const Error& error);

}  // namespace whowins
#pragma GCC visibility pop
