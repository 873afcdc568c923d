#include "rules/catalog/families.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <vector>

#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::rules {
namespace {

constexpr size_t kMaxDigits = 1000;
constexpr const char* kHeap = "state n: int\nrequire n >= 0\n";

// Nothing if there are no amounts.
std::string move_for(const char* name, const std::vector<size_t>& amounts, const char* more_choices,
                     const char* guard, const char* body) {
    if (amounts.empty()) return {};
    return fmt::format("\nmove {}(k in {{{}}}{}){}:\n    {}\n", name, fmt::join(amounts, ", "),
                       more_choices, guard, body);
}

std::string octal_rules(const std::string& code) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("{} is no octal code: {}", quote(code), cause),
                         "write, for example, octal:0.137, octal:.77 or octal:4.07");
    };
    const size_t point = code.find('.');
    if (point == std::string::npos) refuse(code.empty() ? "it is empty" : "it has no point");
    const std::string lead = code.substr(0, point);
    const std::string digits = code.substr(point + 1);
    if (!lead.empty() && lead != "0" && lead != "4")
        refuse("the digit before the point is 0, or 4 to cut a heap without taking from it");
    if (digits.find_first_not_of("01234567") != std::string::npos)
        refuse("the digits after the point go from 0 to 7");
    if (digits.size() > kMaxDigits)
        refuse(fmt::format("it is past the limit of {} digits", kMaxDigits));
    // What a move may take if it leaves no heap, one or two.
    std::array<std::vector<size_t>, 3> amounts;
    if (lead == "4") amounts[2].push_back(0);
    for (size_t place = 0; place < digits.size(); ++place) {
        for (size_t heaps = 0; heaps < amounts.size(); ++heaps) {
            if (((digits[place] - '0') >> heaps & 1) != 0) amounts[heaps].push_back(place + 1);
        }
    }
    if (amounts == decltype(amounts){}) refuse("it allows no move");
    return fmt::format("# The octal game {}.{}. Whoever cannot move loses.\n",
                       lead.empty() ? "0" : lead, digits) +
           kHeap + move_for("clear", amounts[0], "", " if k == n", "n = 0") +
           move_for("shrink", amounts[1], "", " if k < n", "n -= k") +
           move_for("divide", amounts[2], ", left in 1..(n - k) // 2", "",
                    "split left, n - k - left");
}

std::string subtraction_rules(const std::vector<i64>& amounts) {
    const bool is_range =
        amounts.size() > 2 && amounts.back() - amounts.front() + 1 == std::ssize(amounts);
    return fmt::format(
        "# A subtraction game. Whoever cannot move loses.\n{}\nmove take(k in {}) if k <= n:\n    "
        "n -= k\n",
        kHeap,
        is_range ? fmt::format("{}..{}", amounts.front(), amounts.back())
                 : fmt::format("{{{}}}", fmt::join(amounts, ", ")));
}

}  // namespace

std::string plain_word(std::string_view text) {
    std::u32string characters = from_utf8(text);
    std::ranges::transform(characters, characters.begin(), plain_form);
    return std::string(trim(to_utf8(characters)));
}

std::vector<i64> subtraction_amounts(const std::string& list) {
    const auto refuse = [&](const std::string& cause) {
        throw InputError(fmt::format("{} is no subtraction set: {}", quote(list), cause),
                         "write, for example, subtract:1,3,4 or subtract:1..5,10");
    };
    const auto amount = [&](std::string_view word) {
        i64 number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error == std::errc::result_out_of_range)
            refuse(quote(word) + " does not fit in 64 bits");
        if (error != std::errc() || end != word.data() + word.size())
            refuse(quote(word) + " is not a whole number");
        if (number < 1) refuse(fmt::format("a move takes at least 1, not {}", number));
        return number;
    };
    std::string_view rest = list;
    if (rest.size() >= 2 && ((rest.front() == '{' && rest.back() == '}') ||
                             (rest.front() == '[' && rest.back() == ']')))
        rest = rest.substr(1, rest.size() - 2);
    std::set<i64> amounts;
    while (!rest.empty()) {
        const std::string_view word = rest.substr(0, rest.find_first_of(",; \t"));
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        if (word.empty()) continue;
        const size_t dots = word.find("..");
        const i64 first = amount(word.substr(0, dots));
        const i64 last = dots == std::string_view::npos ? first : amount(word.substr(dots + 2));
        if (last < first) refuse(quote(word) + " is an empty range");
        for (i64 offset = 0; offset <= last - first && amounts.size() <= kMaxSubtractionSteps;
             ++offset)
            amounts.insert(first + offset);
        if (amounts.size() > kMaxSubtractionSteps)
            refuse(fmt::format("it is past the limit of {} numbers",
                               show_count(kMaxSubtractionSteps)));
    }
    if (amounts.empty()) refuse("it is empty");
    return {amounts.begin(), amounts.end()};
}

std::optional<std::string> rules_of_family(std::string_view word) {
    const size_t colon = word.find(':');
    if (colon == std::string_view::npos) return {};
    if (word.substr(0, colon) == "octal") return octal_rules(plain_word(word.substr(colon + 1)));
    if (word.substr(0, colon) == "subtract")
        return subtraction_rules(subtraction_amounts(plain_word(word.substr(colon + 1))));
    return {};
}

}  // namespace whowins::rules
