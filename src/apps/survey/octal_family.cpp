// Octal codes of one length, as numbers: the digits after the point in base 8, and above them one
// bit for a 4 before the point. Shorter codes are those that end in zeros.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "apps/survey/family.hpp"
#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::apps::survey {
namespace {

constexpr size_t kMaxCodeDigits = 20;
constexpr const char* kAnyDigit = "xX?*";

[[noreturn]] void refuse_codes(const std::string& codes, const std::string& cause) {
    throw InputError(
        fmt::format("{} is no family of octal games: {}", quote("octal:" + codes), cause),
        "write octal:3 for all codes of up to 3 digits, a pattern such as octal:0.1xx, or a range "
        "such as octal:0.1..0.377");
}

// The codes that have the bits `fixed`, and any of the bits `open`.
struct Codes {
    size_t digits = 0;
    u64 fixed = 0;
    u64 open = 0;
};

void need_short(size_t digits) {
    if (digits <= kMaxCodeDigits) return;
    throw LimitError(
        fmt::format("the codes of a survey are past the limit of {} digits", kMaxCodeDigits),
        "'whowins law' takes one longer code");
}

Codes read_pattern(const std::string& pattern, const std::string& codes) {
    const size_t point = pattern.find('.');
    if (point == std::string::npos) refuse_codes(codes, quote(pattern) + " has no point");
    const std::string lead = pattern.substr(0, point);
    const auto is_any = [](char c) {
        return std::string_view(kAnyDigit).find(c) != std::string::npos;
    };
    Codes read{pattern.size() - point - 1, lead == "4", lead.size() == 1 && is_any(lead[0])};
    if (!lead.empty() && lead != "0" && read.fixed + read.open == 0)
        refuse_codes(codes, "the digit before the point is 0, 4, or x for both");
    need_short(read.digits);
    for (const char digit : pattern.substr(point + 1)) {
        if (!is_any(digit) && (digit < '0' || digit > '7'))
            refuse_codes(codes, "the digits after the point go from 0 to 7, and x is any of them");
        read.fixed = read.fixed << 3 | (is_any(digit) ? 0 : digit - '0');
        read.open = read.open << 3 | (is_any(digit) ? 7 : 0);
    }
    return read;
}

std::string name_of_code(u64 code, size_t digits) {
    std::string after = fmt::format("{:0{}o}", code & ((u64{1} << 3 * digits) - 1), digits);
    after.resize(std::max<size_t>(after.find_last_not_of('0') + 1, 1));
    return fmt::format("octal:{}.{}", code >> 3 * digits == 0 ? 0 : 4, after);
}

// The code 0 allows no move, and is no game.
GameFamily codes_matching(Codes codes) {
    const auto step = [open = codes.open](u64 bits) { return (bits - open) & open; };
    const bool has_zero = codes.fixed == 0;
    return {{"octal"},
            (i128{1} << std::popcount(codes.open)) - (has_zero ? 1 : 0),
            [=, bits = has_zero ? step(0) : 0]() mutable {
                return name_of_code(codes.fixed | std::exchange(bits, step(bits)), codes.digits);
            }};
}

GameFamily codes_between(const Codes& low, const Codes& high, const std::string& codes) {
    if ((low.open | high.open) != 0) refuse_codes(codes, "the ends of a range have no x");
    const size_t digits = std::max(low.digits, high.digits);
    const u64 first = std::max<u64>(low.fixed << 3 * (digits - low.digits), 1);
    const u64 last = high.fixed << 3 * (digits - high.digits);
    return {{"octal"}, i128{last} - first + 1, [digits, code = first]() mutable {
                return name_of_code(code++, digits);
            }};
}

GameFamily read_codes(const std::string& codes) {
    const std::string length = codes.starts_with("1..") ? codes.substr(3) : codes;
    if (!length.empty() && std::ranges::all_of(length, is_digit)) {
        if (length.size() > 2) refuse_codes(codes, "a code has a point");
        const size_t digits = std::stoul(length);
        return codes_matching(read_pattern("x." + std::string(digits, 'x'), codes));
    }
    if (codes.empty()) refuse_codes(codes, "it is empty");
    if (codes.find(',') != std::string::npos)
        refuse_codes(codes, "it is a list; survey its parts one by one, into the same --db");
    const size_t dots = codes.find("..");
    if (dots == std::string::npos) return codes_matching(read_pattern(codes, codes));
    return codes_between(read_pattern(codes.substr(0, dots), codes),
                         read_pattern(codes.substr(dots + 2), codes), codes);
}

}  // namespace

GameFamily octal_family(const std::string& codes) {
    GameFamily family = read_codes(codes);
    if (family.size <= 0) refuse_codes(codes, "it has no code that allows a move");
    return family;
}

}  // namespace whowins::apps::survey
