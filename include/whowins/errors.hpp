// What can go wrong, as the user hears of it: a place, a cause and a way out.
#pragma once

#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace whowins {

struct Place {
    std::string file;
    int line = 0;
    int column = 0;
    std::string excerpt;  // The line, or the part of a long line around the column.
    std::string indent;   // Blanks as wide as the excerpt up to the column.
};

class Error : public std::exception {
public:
    explicit Error(std::string cause, std::string hint = {}, std::optional<Place> place = {})
        : cause_(std::move(cause)), hint_(std::move(hint)), place_(std::move(place)) {}

    const char* what() const noexcept override { return cause_.c_str(); }
    const std::string& hint() const { return hint_; }
    const std::optional<Place>& place() const { return place_; }
    const std::vector<std::string>& notes() const { return notes_; }
    void set_place(Place place) { place_ = std::move(place); }
    void add_note(std::string note) { notes_.push_back(std::move(note)); }

    // The whole message, of one or more lines, each ended.
    std::string report() const;

private:
    std::string cause_;
    std::string hint_;
    std::optional<Place> place_;
    std::vector<std::string> notes_;
};

// Wrong rules, inputs or usage.
class InputError : public Error {
public:
    using Error::Error;
};

// Rules that fail when they are run, as by a division by zero.
class PlayError : public InputError {
public:
    using InputError::InputError;
};

// The answer is unknown: a limit of time, memory or size was reached.
class LimitError : public Error {
public:
    using Error::Error;

    // The cause without the words that call the answer unknown, for where an answer stands all the
    // same.
    std::string_view limit() const {
        constexpr std::string_view kUnknown = "the answer is unknown: ";
        const std::string_view cause = what();
        return cause.substr(cause.starts_with(kUnknown) ? kUnknown.size() : 0);
    }
};

// The limit on memory, which a method that needs less may still meet.
class MemoryError : public LimitError {
public:
    using LimitError::LimitError;
};

// The limit on the length of a list, a set or a str.
class LengthError : public LimitError {
public:
    using LimitError::LimitError;
};

// The caller asked to stop.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

}  // namespace whowins
#pragma GCC visibility pop
