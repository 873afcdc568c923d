#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace whowins::apps::cli {

// Where a command declares its own options, with no need to see the parser.
class OptionList {
public:
    virtual ~OptionList() = default;

    virtual void flag(const char* name, const std::string& help, bool& is_given) = 0;
    // `take` may throw InputError. It hears each value, if the option is given several times.
    virtual void text(const char* name, const char* value, const std::string& help,
                      std::function<void(const std::string&)> take) = 0;
    // The words that a shell offers as the value of that option.
    virtual void suggest(const char* name, std::span<const std::string_view> words) = 0;
};

// The index of the word among the names. Throws InputError, which calls the word a `what`.
size_t pick_word(const std::string& word, std::span<const std::string_view> names,
                 const char* what);

// Throws InputError unless the text is a positive time.
double parse_seconds(const std::string& text);

}  // namespace whowins::apps::cli
