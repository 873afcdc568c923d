// A value as rules, so that all that takes a game takes a value too. They hold only numbers and the
// names that the writer of forms has made.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "solve/values/notation.hpp"

namespace whowins::solve {
namespace {

constexpr size_t kLongestMoveName = 40;

}  // namespace

std::string rules_of_form(CanonicalForms& forms, Form form) {
    const std::string heading = fmt::format("# The value {}.\n", name_of(forms, form));
    if (const auto simple = forms.as_simple(form); simple && simple->number == Dyadic()) {
        return fmt::format("{}state n: int = {}\n\nmove to(smaller in 0..n-1):\n    n = smaller\n",
                           heading, simple->nimber);
    }
    std::vector<Form> positions = {form};
    std::unordered_map<Form, size_t> numbers = {{form, 0}};
    std::vector<std::string> names;
    std::vector<std::vector<size_t>> options;
    size_t moves = 0;
    for (size_t at = 0; at < positions.size(); ++at) {
        for (const int player : {0, 1}) {
            moves += forms.option_count(positions[at], player);
            if (moves > kMaxMovesOfValue) {
                throw LimitError(
                    fmt::format("the value has more moves in all than the limit of {} for a term",
                                show_count(kMaxMovesOfValue)),
                    "give the rules that it came from in its place");
            }
            options.emplace_back();
            for (u32 i = 0; i < forms.option_count(positions[at], player); ++i) {
                const Form option = forms.option(positions[at], player, i);
                if (numbers.try_emplace(option, positions.size()).second)
                    positions.push_back(option);
                options.back().push_back(numbers.at(option));
            }
        }
    }
    for (const FormText& text : write_forms(forms, positions, kLongestMoveName)) {
        names.push_back(text.is_whole() ? fmt::format("\"{}\"", text.head)
                                        : fmt::format("\"{}... {}\"", text.head, names.size()));
    }
    return fmt::format(
        "{}let values = [{}]\nlet options = {}\nstate at: int = 0\n\n"
        "move to(value in [values[i] for i in options[2 * at + turn]]):\n"
        "    at = min(i for i in options[2 * at + turn] if values[i] == value)\n",
        heading, fmt::join(names, ", "), options);
}

}  // namespace whowins::solve
