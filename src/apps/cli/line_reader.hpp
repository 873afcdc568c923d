#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/budget.hpp"

namespace whowins::apps::cli {

inline constexpr size_t kMaxLineBytes = 1 << 20;

// The lines of standard input: with a prompt, editing and history on a terminal, and plain
// elsewhere.
class LineReader {
public:
    explicit LineReader(Budget& budget);
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;
    ~LineReader();

    // Whether what is typed shows on the screen.
    bool is_terminal() const { return editor_ != nullptr; }
    // Nothing at the end. Throws what the Budget does, and LimitError for too long a line.
    std::optional<std::string> next();

private:
    class Editor;

    std::optional<std::string> next_plain();

    Budget& budget_;
    std::unique_ptr<Editor> editor_;
    std::string pending_;
};

}  // namespace whowins::apps::cli
