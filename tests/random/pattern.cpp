#include "random/pattern.hpp"

#include "base/text.hpp"
#include "support/property.hpp"

namespace whowins::testing {

std::string spelt(std::string text, const Spellings& names, int largest) {
    for (const auto& [name, value] : names) {
        for (size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += value.size())
            text.replace(at, name.size(), value);
    }
    std::string filled;
    for (const char c : text) {
        filled += c == '?'   ? pick_number(1, largest)
                  : c == '~' ? pick_from({"win", "lose", "win", "lose", "draw"})
                             : std::string(1, c);
    }
    return filled;
}

std::string perhaps(int times, const std::vector<std::string>& patterns) {
    return one_in(times) ? spelt(pick_from(patterns)) : "";
}

std::string random_numbers(int count, int low, int high) {
    std::vector<std::string> items(count);
    for (std::string& item : items) item = pick_number(low, high);
    return "[" + join(items, ",") + "]";
}

}  // namespace whowins::testing
