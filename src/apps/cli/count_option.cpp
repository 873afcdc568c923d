#include "apps/cli/count_option.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "whowins/rules.hpp"

namespace whowins::apps::cli {

u64 parse_count(const std::string& text, const char* option, i64 least, i64 most) {
    const auto refusal = [&] {
        return InputError(
            fmt::format("{} does not take {}", option, quote(text)),
            fmt::format("give a whole number from {} to {}", least, show_count(most)));
    };

    i64 count = 0;
    try {
        count = read_number(text);
    } catch (const Error&) {
        throw refusal();
    }
    if (count < least || count > most) throw refusal();
    return count;
}

}  // namespace whowins::apps::cli
